"""The sound scorer on speakers that its weights never heard. Every slip is a changed target or a splice.

The speakers left out of training are halved by a hash: `--dev` gives the margins from which thresholds are chosen.
"""

import argparse
import itertools
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.common import CACHE, data, share
from engine.lexicon import pinyin
from engine.lexicon.contrasts import Confusion, confusions
from engine.speech.audio import BadAudio
from engine.speech.sounds import scorer
from engine.speech.sounds.cutting import lower_layers
from engine.speech.sounds.encoder import pooled
from engine.speech.sounds.head import Head, Odds
from engine.speech.sounds.verdicts import SoundResult
from engine.speech.tones import scorer as tones
from engine.speech.tones.features import HOP, Array
from engine.speech.whisper_files import model_folder
from training.recordings import decode, joined_up, manifest

LONGEST_PHRASE = 7


class Clip(NamedTuple):
    speaker: str
    # Numbered pinyin.
    syllables: list[str]
    heard: tones.Heard

    @property
    def bases(self) -> list[str]:
        return list(map(pinyin.base, self.syllables))

    @property
    def full_toned(self) -> list[int]:
        return [index for index, one in enumerate(self.syllables) if pinyin.tone(one) != pinyin.NEUTRAL]


class Trial(NamedTuple):
    speaker: str
    contrast: str
    # None if the recording was refused.
    result: SoundResult | None

    @property
    def is_wrong(self) -> bool:
        return self.result is not None and self.result.verdict == "wrong"


def clips_of(name: str, rows: list[dict[str, str]]) -> Iterator[Clip]:
    for row in rows:
        with suppress(BadAudio):
            heard = tones.listen(tones.shipped_networks(), decode(data(f"speech/{name}") / row["file"]))
            yield Clip(row["speaker"], row["pinyin"].split(), heard)


def cut(clip: Clip, first: int, last: int) -> Array:
    spans = tones.held_against(clip.heard, clip.bases).spans
    return clip.heard.samples[spans[first].start * HOP : spans[last].end * HOP]


def audible(syllable: str) -> list[Confusion]:
    return [one for one in confusions(syllable) if one.contrast.audible]


class Ear:
    """The product's path from an opened recording to its verdicts, with the encoder run once a clip."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self.encoder = scorer.encoder_in(lower_layers(model_folder("small", CACHE), CACHE / "whisper/sounds"))
        self.rng = Random(1)

    def odds(self, heard: tones.Heard, frames: Array, target: list[str]) -> list[Odds] | None:
        try:
            return self.head.odds(pooled(frames, tones.fitted(heard, target).spans))
        except BadAudio:
            return None

    def verdict(self, heard: tones.Heard, frames: Array, target: list[str], index: int) -> SoundResult | None:
        odds = self.odds(heard, frames, target)
        return odds and scorer.judge(odds[index], target[index], len(target) > 2)

    def as_said_and_swapped(self, clips: list[Clip]) -> tuple[list[Trial], list[Trial]]:
        right = []
        swapped = []
        for clip in clips:
            frames = self.encoder.frames(clip.heard.samples)
            for index in clip.full_toned:
                right.append(Trial(clip.speaker, "", self.verdict(clip.heard, frames, clip.bases, index)))
                if others := audible(clip.bases[index]):
                    other = self.rng.choice(others)
                    target = [*clip.bases[:index], other.syllable, *clip.bases[index + 1 :]]
                    result = self.verdict(clip.heard, frames, target, index)
                    swapped.append(Trial(clip.speaker, other.contrast.name, result))
        return right, swapped

    def spliced(self, clips: list[Clip], donors: list[Clip], most: int) -> list[Trial]:
        """A confusable syllable in the same voice takes the place of the right one."""
        sources = defaultdict(list)
        for donor in donors:
            for index in donor.full_toned:
                sources[donor.speaker, donor.bases[index]].append((donor, index))
        possible = [
            (clip, index, other)
            for clip in clips
            for index in clip.full_toned
            for other in audible(clip.bases[index])
            if len(clip.syllables) > 1 and sources[clip.speaker, other.syllable]
        ]
        trials = []
        for clip, index, other in self.rng.sample(possible, min(most, len(possible))):
            donor, place = self.rng.choice(sources[clip.speaker, other.syllable])
            span = tones.held_against(clip.heard, clip.bases).spans[index]
            own = clip.heard.samples[span.start * HOP : span.end * HOP]
            piece = cut(donor, place, place)
            around = (clip.heard.samples[: span.start * HOP], clip.heard.samples[span.end * HOP :])
            samples = joined_up([around[0], piece * own.std() / piece.std(), around[1]])
            result = None
            with suppress(BadAudio):
                heard = tones.listen(tones.shipped_networks(), 0.7 * samples / np.abs(samples).max())
                result = self.verdict(heard, self.encoder.frames(heard.samples), clip.bases, index)
            trials.append(Trial(clip.speaker, other.contrast.name, result))
        return trials


def is_refused(clip: Clip, target: list[str]) -> bool:
    try:
        tones.fitted(clip.heard, target)
    except BadAudio:
        return True
    return False


def _by(field: str, trials: list[Trial]) -> str:
    groups = defaultdict(list)
    for trial in trials:
        groups[getattr(trial, field)].append(trial.is_wrong)
    return "; ".join(f"{name} {share(flags)}" for name, flags in sorted(groups.items()))


def report(ear: Ear, title: str, clips: list[Clip], donors: list[Clip], most: int) -> None:
    right, swapped = ear.as_said_and_swapped(clips)
    spliced = ear.spliced(clips, donors, most)
    judged = [trial.result for trial in right if trial.result]
    others = [(one, two) for one, two in itertools.pairwise(clips) if one.bases != two.bases]
    print(f"{title}, {len({clip.speaker for clip in clips})} speakers")
    print(
        "  accused",
        share(one.verdict == "wrong" for one in judged),
        "| ok",
        share(one.verdict == "ok" for one in judged),
    )
    print("  caught, target swapped", share(trial.is_wrong for trial in swapped))
    print("  and named", share(bool(trial.result and trial.result.heard) for trial in swapped))
    if spliced:
        print("  caught, spliced in", share(trial.is_wrong for trial in spliced))
    print("  near misses refused", share(trial.result is None for trial in swapped))
    print("  other words refused", share(is_refused(one, two.bases) for one, two in others))
    print("  caught, by contrast:", _by("contrast", swapped))
    print("  accused, by speaker:", _by("speaker", right))
    print("  caught, by speaker:", _by("speaker", swapped), flush=True)


def margins(ear: Ear, title: str, clips: list[Clip]) -> None:
    found = []
    for clip in clips:
        if odds := ear.odds(clip.heard, ear.encoder.frames(clip.heard.samples), clip.bases):
            found += [max(-99, scorer.margin(odds[index], clip.bases[index])) for index in clip.full_toned]
    thresholds = [f"{np.percentile(found, 100 - rate):.1f} accuses {rate}%" for rate in (1, 1.5, 2, 3)]
    print(f"{title}, {len(found)} syllables:", ", ".join(thresholds))


def _rows(head: Head, name: str, most: int) -> list[dict[str, str]]:
    rows = [row for row in manifest(data(f"speech/{name}")) if row["speaker"] not in head.trained_on]
    rows = [row for row in rows if all(pinyin.base(one) in pinyin.PARTS for one in row["pinyin"].split())]
    return Random(1).sample(rows, min(most, len(rows)))


def _is_dev(speaker: str) -> bool:
    return zlib.crc32(f"dev {speaker}".encode()) % 2 == 0


def phrases_of(clips: list[Clip]) -> Iterator[Clip]:
    """Few clips are as short as a drill, so a longer one gives its opening syllables."""
    for clip in clips:
        if len(clip.syllables) <= LONGEST_PHRASE:
            yield clip
            continue
        with suppress(BadAudio):
            samples = np.pad(cut(clip, 0, LONGEST_PHRASE - 1), 1600)
            yield Clip(clip.speaker, clip.syllables[:LONGEST_PHRASE], tones.listen(tones.shipped_networks(), samples))


def main(head: Head, most: int, dev: bool, sets: list[str]) -> None:
    ear = Ear(head)
    if "words" in sets and not dev and (rows := _rows(head, "shtooka-words", most)):
        words = [clip for clip in clips_of("shtooka-words", rows) if len(clip.syllables) <= 2]
        report(ear, "Words", words, words, most // 2)
    if "phrases" in sets:
        rows = [row for row in _rows(head, "common-voice", most) if _is_dev(row["speaker"]) == dev]
        sentences = list(clips_of("common-voice", rows))
        if dev:
            margins(ear, "Phrases", list(phrases_of(sentences)))
        else:
            report(ear, "Phrases", list(phrases_of(sentences)), sentences, most // 2)
    if "syllables" in sets:
        syllables = list(clips_of("gcin-syllables", _rows(head, "gcin-syllables", most)))
        if dev:
            margins(ear, "Lone syllables", syllables)
        else:
            report(ear, "Lone syllables, on which the words' threshold was chosen", syllables, [], 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, help="another head than the shipped one")
    parser.add_argument("--most", type=int, default=600, help="clips a set")
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--sets", nargs="+", default=["words", "phrases", "syllables"])
    args = parser.parse_args()
    main(Head(args.weights) if args.weights else scorer.shipped_head(), args.most, args.dev, args.sets)
