"""Train the English scorer: `python -m training.english FOLDER`. See docs/speech.md."""

import argparse
import csv
from pathlib import Path

import numpy as np
import platformdirs
from faster_whisper import decode_audio
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

from engine.speech import english
from engine.speech.tones.features import Array
from engine.speech.whisper import SCORED_WIDTH, Whisper

PENALTIES = (1000, 2000, 4000, 8000)
# The few features of timing and fit would otherwise be lost among the encoder's many.
STRESS = 12


def clips(folder: Path, split: str) -> list[dict[str, str]]:
    with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["split"] == split]


def pcm_of(path: Path) -> bytes:
    return bytes((np.clip(decode_audio(str(path)), -1, 1) * 32767).astype("<i2").tobytes())


def extracted(folder: Path, rows: list[dict[str, str]], cache: Path) -> Array:
    stored = cache / f"english-{len(rows)}.npy"
    if not stored.exists():
        whisper = Whisper("small", cache)
        model = whisper.prepare()
        recordings = (pcm_of(folder / row["file"]) for row in rows)
        np.save(
            stored,
            [
                whisper.english_features(pcm, row["text"], True, model)
                for pcm, row in zip(recordings, rows, strict=True)
            ],
        )
    return np.asarray(np.load(stored))


def fitted(found: Array, scores: Array, speakers: list[str]) -> Ridge:
    """The penalty is the one that does best on training speakers that were left out."""

    def error(penalty: int) -> float:
        predicted = cross_val_predict(Ridge(penalty), found, scores, groups=speakers, cv=GroupKFold(5))
        return float(((predicted - scores) ** 2).mean())

    return Ridge(min(PENALTIES, key=error)).fit(found, scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="speechocean762, with a manifest.tsv")
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("yidian-training"))
    args = parser.parse_args()
    rows = clips(args.folder, "train")
    found = extracted(args.folder, rows, args.cache)
    scores = np.array([[float(row["accuracy"]), float(row["fluency"])] for row in rows])
    weights = {"mean": found.mean(axis=0), "spread": found.std(axis=0) + 1e-6}
    scaled = english.standardised(found, weights["mean"], weights["spread"])
    for kind in ("read", "free"):
        stress = np.where(np.arange(found.shape[1]) < 2 * SCORED_WIDTH, 1, STRESS)
        stress[-english.FIT_FEATURES :] *= kind == "read"
        model = fitted(scaled * stress, scores, [row["speaker"] for row in rows])
        weights |= {kind: model.coef_.T * stress[:, None], f"{kind}_offset": model.intercept_}
    np.savez_compressed(
        english.WEIGHTS, allow_pickle=False, **{name: np.float32(value) for name, value in weights.items()}
    )


if __name__ == "__main__":
    main()
