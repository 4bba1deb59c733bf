"""Train the tone scorer: `python -m training FOLDER`. See docs/speech.md."""

import argparse
from pathlib import Path

import numpy as np
import platformdirs
import torch

from training.recordings import is_held_out, load
from training.sounds import train_sounds
from training.tones import collect, train_tones

SETS = ["common-voice", "shtooka-syllables", "shtooka-words"]
ENSEMBLE = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder a set, each with a manifest.tsv")
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("yidian-training"))
    parser.add_argument("--out", type=Path, default=Path("assets/models/tones.npz"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rng = np.random.default_rng(args.seed)
    clips = [
        c for name in args.sets for c in load(args.folder / name, args.seed, args.cache) if not is_held_out(c.speaker)
    ]
    sounds = train_sounds(clips, rng)
    syllables = collect(sounds, clips)
    nets: dict[str, torch.nn.Module] = {
        "sounds": sounds,
        **{f"tones{i}": train_tones(syllables, rng) for i in range(ENSEMBLE)},
    }
    weights = {
        f"{name}.{key}": value.half().numpy() for name, net in nets.items() for key, value in net.state_dict().items()
    }
    np.savez_compressed(args.out, speakers=sorted({clip.speaker for clip in clips}), **weights)


if __name__ == "__main__":
    main()
