"""The tone scorer on speakers that its weights never heard. Sets whose speaker they did hear are skipped."""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import data, share
from engine.lexicon import pinyin
from engine.lexicon.sandhi import Spoken
from engine.speech.audio import BadAudio
from engine.speech.tones import scorer
from engine.speech.tones.features import voice_level
from engine.speech.tones.networks import Networks
from engine.speech.tones.scorer import Measured
from training.recordings import add_noise, decode, manifest

EARLIER_CLIPS = 10


class Trial(NamedTuple):
    row: dict[str, str]
    measured: Measured | None


def run(networks: Networks, name: str, rows: list[dict[str, str]], snr: float | None = None) -> list[Trial]:
    trials = []
    rng = np.random.default_rng(1)
    for row in rows:
        samples = decode(data(f"speech/{name}") / row["file"])
        try:
            measured = scorer.measure(
                networks, add_noise(samples, snr, rng.choice([0, 0.5]), rng) if snr else samples, row["pinyin"].split()
            )
            scorer.check(measured)
            trials.append(Trial(row, measured))
        except BadAudio:
            trials.append(Trial(row, None))
    return trials


def target(tone: int) -> Spoken:
    return Spoken("", "", tone, 0, tone, {tone})


def judged(networks: Networks, trials: list[Trial], learn_voice: bool) -> Iterator[tuple[bool, str, list[str]]]:
    """For each full-tone syllable: was the likeliest tone right, its verdict, and those against wrong tones."""
    levels: dict[str, list[float]] = {}
    for row, measured in trials:
        if measured:
            earlier = levels.setdefault(row["speaker"], [])
            usual = float(np.median(earlier[-EARLIER_CLIPS:])) if learn_voice and len(earlier) >= 4 else None
            earlier.append(float(voice_level(measured.points[None])[0]))
            odds = scorer.classify(networks, measured, usual)
            for index, label in enumerate(row["spoken_tones"].split()):
                if label in "1234":
                    verdicts = [scorer.judge(measured, odds, index, target(tone)).verdict for tone in range(1, 5)]
                    yield odds[index, :4].argmax() + 1 == int(label), verdicts.pop(int(label) - 1), list(verdicts)


def report(networks: Networks, title: str, trials: list[Trial]) -> None:
    print(f"{title}: asked to record again {share(trial.measured is None for trial in trials)}")
    for learn_voice in (False, True):
        found = list(judged(networks, trials, learn_voice))
        print(
            f"  {'voice known' if learn_voice else 'first note '}: accuracy {share(right for right, _, _ in found)},",
            f"falsely accused {share(v == 'wrong' for _, v, _ in found)}, unsure"
            f" {share(v == 'unsure' for _, v, _ in found)},",
            f"caught {share(v == 'wrong' for _, _, others in found for v in others)}",
        )


def refused(networks: Networks, path: Path, syllables: list[str]) -> bool:
    try:
        scorer.check(scorer.measure(networks, decode(path), syllables))
    except BadAudio:
        return True
    return False


def ompal(networks: Networks) -> None:
    print("OMPAL, expected tone and verdict (* the corpus's experts marked it wrong):")
    for row, measured in run(networks, "ompal-sample", manifest(data("speech/ompal-sample"))):
        cells = ["asked to record again"]
        if measured:
            odds = scorer.classify(networks, measured, None)
            marks = zip(row["pinyin"].split(), row["spoken_tones"].split(), row["expert_tone_ok"].split(), strict=True)
            cells = [
                f"{pinyin.base(s)}{tone}{'*' * (ok == '0')}"
                f" {scorer.judge(measured, odds, i, target(int(tone))).verdict}"
                for i, (s, tone, ok) in enumerate(marks)
            ]
        print(f"  {Path(row['file']).stem} {row['group']}: {', '.join(cells)}")


def unheard(networks: Networks, name: str, most: int) -> list[dict[str, str]]:
    rows = [row for row in manifest(data(f"speech/{name}")) if row["speaker"] not in networks.trained_on]
    return [rows[i] for i in np.random.default_rng(1).permutation(len(rows))[:most]]


def main(networks: Networks, most: int) -> None:
    words = [row for row in unheard(networks, "shtooka-words", most) if len(row["pinyin"].split()) <= 2]
    if words:
        report(networks, "Words", run(networks, "shtooka-words", words))
        report(networks, "Words in noise at 10 dB", run(networks, "shtooka-words", words, 10))
    phrases = [row for row in unheard(networks, "common-voice", most) if len(row["pinyin"].split()) <= 7]
    report(networks, "Phrases", run(networks, "common-voice", phrases))
    report(networks, "gcin-syllables", run(networks, "gcin-syllables", unheard(networks, "gcin-syllables", most)))
    others = [
        (data("speech/common-voice") / a["file"], b["pinyin"].split())
        for a, b in itertools.pairwise(phrases)
        if a["pinyin"] != b["pinyin"]
    ]
    english = [
        (data("speech/speechocean762") / a["file"], b["pinyin"].split())
        for a, b in zip(manifest(data("speech/speechocean762")), phrases, strict=False)
    ]
    print(
        f"Refused: another phrase {share(refused(networks, *pair) for pair in others)}, English"
        f" {share(refused(networks, *pair) for pair in english)}"
    )
    ompal(networks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, help="another model than the shipped one")
    parser.add_argument("--most", type=int, default=5000, help="clips a set")
    args = parser.parse_args()
    main(Networks(args.weights) if args.weights else scorer.shipped_networks(), args.most)
