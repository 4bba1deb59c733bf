"""Train the sound scorer: `python -m training.syllables FOLDER`. See docs/speech.md."""

import argparse
from pathlib import Path

import numpy as np
import platformdirs
import torch
from torch import nn

from engine.lexicon import pinyin
from engine.speech.sounds.cutting import WIDTH, lower_layers
from engine.speech.sounds.encoder import BINS, Encoder
from engine.speech.sounds.head import FINALS, INITIALS, classes_of
from engine.speech.whisper_files import model_folder
from training.syllables.examples import examples

SETS = ["common-voice", "shtooka-syllables", "shtooka-words"]
ENSEMBLE = 2
EPOCHS = 9
BATCH = 128
TONES = 5


class Network(nn.Module):
    """What `Head` runs. The tone is learned too, as that sharpens the rest, and is not kept."""

    def __init__(self) -> None:
        super().__init__()
        self.bin = nn.Linear(WIDTH, 128)
        self.hidden = nn.Linear(BINS * 128, 256)
        self.initial = nn.Linear(256, len(INITIALS))
        self.final = nn.Linear(256, len(FINALS))
        self.tone = nn.Linear(256, TONES)
        self.between = nn.Sequential(nn.GELU("tanh"), nn.Dropout(0.25))

    def forward(self, features: torch.Tensor) -> list[torch.Tensor]:
        bins = self.between(self.bin(features)).flatten(1)
        hidden = self.between(self.hidden(bins))
        return [self.initial(hidden), self.final(hidden), self.tone(hidden)]


def train(features: torch.Tensor, labels: torch.Tensor) -> Network:
    """The log of each class's frequency is added only here, so that in use a rare sound is as likely as any."""
    network = Network()
    sizes = (len(INITIALS), len(FINALS), TONES)
    priors = [(labels[:, part].bincount(minlength=size) + 1).log() for part, size in enumerate(sizes)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = EPOCHS * -(-len(labels) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.002, total_steps=steps)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(labels)).split(BATCH):
            alignment = torch.randint(features.shape[1], batch.shape)
            logits = network(features[batch, alignment].float())
            losses = [
                nn.functional.cross_entropy(logits[part] + priors[part], labels[batch, part]) for part in range(3)
            ]
            optimiser.zero_grad()
            torch.autograd.backward(losses[0] + losses[1] + 0.3 * losses[2])
            optimiser.step()
            schedule.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder a set, each with a manifest.tsv")
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--whisper", default="small", help="small, or a folder that holds it")
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("yidian-training"))
    parser.add_argument("--out", type=Path, default=Path("assets/models/sounds.npz"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    encoder = Encoder(lower_layers(model_folder(args.whisper, args.cache), args.cache / "lower-layers"))
    groups = [group for name in args.sets for group in examples(args.folder / name, encoder, args.seed, args.cache)]
    syllables = [syllable for group in groups for syllable in group.syllables]
    labels = torch.tensor([[*classes_of(pinyin.base(one)), (pinyin.tone(one) or TONES) - 1] for one in syllables])
    features = torch.from_numpy(np.concatenate([group.features for group in groups]))
    sample = features[::10].float().flatten(0, 2)
    weights = {"mean": sample.mean(0).half(), "spread": sample.std(0).half()}
    features.sub_(weights["mean"]).div_(weights["spread"])
    for number in range(ENSEMBLE):
        learned = train(features, labels).state_dict()
        weights |= {f"{number}.{name}": value.half() for name, value in learned.items() if "tone" not in name}
    stored = {name: value.numpy() for name, value in weights.items()}
    np.savez_compressed(args.out, speakers=sorted({group.speaker for group in groups}), **stored)
    print(f"Trained on {len(syllables)} syllables.")


if __name__ == "__main__":
    main()
