"""The tone scorer on speakers that its weights never heard. Sets whose speaker they did hear are skipped."""

import argparse
import itertools
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe

from benchmarks.common import data, share
from engine.lexicon import pinyin
from engine.lexicon.sandhi import Spoken
from engine.speech.audio import BadAudio
from engine.speech.tones import scorer
from engine.speech.tones.features import RATE, Array, voice_level
from engine.speech.tones.networks import Networks
from engine.speech.tones.scorer import Measured
from training.recordings import add_noise, decode, in_another_voice, joined_up, manifest

EARLIER_CLIPS = 10


class Trial(NamedTuple):
    row: dict[str, str]
    measured: Measured | None


Change = Callable[[Array, np.random.Generator], Array]


def in_noise(samples: Array, rng: np.random.Generator) -> Array:
    return add_noise(samples, 10, rng.choice([0, 0.5]), rng)


def slowed(samples: Array, rng: np.random.Generator) -> Array:
    """To 60% of the pace, at the same pitch."""
    raw = ["-f", "f32le", "-ar", str(RATE), "-ac", "1"]
    command = [get_ffmpeg_exe(), "-v", "error", *raw, "-i", "-", "-af", "atempo=0.6", *raw, "-"]
    return np.frombuffer(subprocess.run(command, input=samples.tobytes(), capture_output=True, check=True).stdout, "f4")


def repitched(samples: Array, rng: np.random.Generator) -> Array:
    """Into a lower or a higher voice."""
    return in_another_voice(samples, False, rng)[1].astype(np.float32)


def _trial(networks: Networks, row: dict[str, str], samples: Array) -> Trial:
    try:
        return Trial(row, scorer.fitted(scorer.listen(networks, samples), _bases(row)))
    except BadAudio:
        return Trial(row, None)


def _bases(row: dict[str, str]) -> list[str]:
    return list(map(pinyin.base, row["pinyin"].split()))


def run(networks: Networks, name: str, rows: list[dict[str, str]], change: Change | None = None) -> list[Trial]:
    rng = np.random.default_rng(1)
    trials = []
    for row in rows:
        samples = decode(data(f"speech/{name}") / row["file"])
        trials.append(_trial(networks, row, change(samples, rng) if change else samples))
    return trials


def spliced(networks: Networks, rows: list[dict[str, str]]) -> list[Trial]:
    """Three words in a row with pauses between, as a learner strings a phrase together."""
    rng = np.random.default_rng(1)
    trials = []
    for group in zip(rows[::3], rows[1::3], rows[2::3], strict=False):
        words = [np.trim_zeros(decode(data("speech/shtooka-words") / row["file"])) for row in group]
        samples = joined_up([np.pad(word, (0, rng.integers(RATE // 4))) for word in words])
        labels = {column: " ".join(row[column] for row in group) for column in ("pinyin", "spoken_tones")}
        trials.append(_trial(networks, group[0] | labels, samples))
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
        scorer.fitted(scorer.listen(networks, decode(path)), list(map(pinyin.base, syllables)))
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
        report(networks, "Words in noise at 10 dB", run(networks, "shtooka-words", words, in_noise))
        report(networks, "Words, slowed", run(networks, "shtooka-words", words, slowed))
        report(networks, "Words, re-pitched", run(networks, "shtooka-words", words, repitched))
        report(networks, "Words spliced into halting phrases", spliced(networks, words))
    phrases = [row for row in unheard(networks, "common-voice", most) if len(row["pinyin"].split()) <= 7]
    report(networks, "Phrases", run(networks, "common-voice", phrases))
    report(networks, "Phrases, slowed", run(networks, "common-voice", phrases, slowed))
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
