"""The scorers on notes as learners make them: edited native clips, and real learners. See docs/benchmarks.md."""

import argparse
import asyncio
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call

from benchmarks.common import data, lexicon, share
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.sandhi import Spoken, speak
from engine.scheduling.memory import PASS
from engine.speech.audio import BadAudio
from engine.speech.tones.features import RATE
from engine.speech.tones.scorer import shipped_networks
from engine.speech.tones.verdicts import tone_grade
from tests.support.chat import make_app
from tests.support.data import CACHE
from training.recordings import add_noise, decode, manifest

RATERS_FOR_AN_ERROR = 2


def clips(name, count, syllables=range(1, 8), unheard=True):
    rows = [row for row in manifest(data(f"speech/{name}")) if len(row["pinyin"].split()) in syllables]
    rows = [row for row in rows if not (unheard and row["speaker"] in shipped_networks().trained_on)]
    rows = [row for row in rows if all(pinyin.base(one) in pinyin.PARTS for one in row["pinyin"].split())]
    for place in np.random.default_rng(ARGUMENTS.seed).permutation(len(rows))[:count]:
        yield rows[place], decode(data(f"speech/{name}") / rows[place]["file"])


def target_of(row):
    """The tones that were spoken, where the set has them, and else those that the tutor would ask for."""
    if "spoken_tones" not in row:
        syllables = row["pinyin"].split()
        words = analyse(lexicon(), row["hanzi"])
        return speak([word._replace(reading=" ".join(syllables[word.start : word.end])) for word in words])
    target = []
    for place, (one, tone) in enumerate(zip(row["pinyin"].split(), row["spoken_tones"].split(), strict=True)):
        allowed = {int(tone)} if tone.isdigit() else {1, 2, 3, 4, 5}
        target.append(Spoken("", pinyin.base(one), min(allowed), place, min(allowed), allowed))
    return target


async def heard(speech, samples, row):
    """The verdicts, as the tutor gets them. None if the note is refused."""
    pcm = (np.clip(samples / max(1, 1.25 * np.abs(samples).max()), -1, 1) * 32767).astype("<i2").tobytes()
    try:
        return (await speech.score(pcm, "", target_of(row), None, None)).tones
    except BadAudio:
        return None


def spoken_part(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.05 * np.abs(samples).max())
    return samples[max(0, loud[0] - RATE // 25) : loud[-1] + RATE // 25]


def with_pauses(rng, *pieces):
    gaps = [np.zeros(int(rng.uniform(0.25, 0.7) * RATE)) for _ in pieces]
    note = np.concatenate([np.zeros(RATE // 4), *(part for pair in zip(pieces, gaps, strict=True) for part in pair)])
    return add_noise(note, 35, 0.5, rng)


def flattened(samples):
    sound = parselmouth.Sound(samples.astype(float), RATE)
    manipulation = call(sound, "To Manipulation", 0.01, 60, 600)
    level = call(sound.to_pitch(), "Get quantile", 0, 0, 0.5, "Hertz")
    tier = call("Create PitchTier", "flat", 0, sound.duration)
    call(tier, "Add point", sound.duration / 2, level)
    call([manipulation, tier], "Replace pitch tier")
    return call(manipulation, "Get resynthesis (overlap-add)").values[0]


async def hesitant(speech, count):
    rng = np.random.default_rng(ARGUMENTS.seed)
    notes = [*clips("shtooka-words", count // 2, range(2, 4), unheard=False), *clips("common-voice", count // 2)]
    fillers = [row for row in manifest(data("speech/gcin-syllables")) if pinyin.base(row["pinyin"]) in ("e", "en", "a")]
    refused = {name: [] for name in ("as it is", "said twice", 'after "um"', "after a false start", "another phrase")}
    for (row, samples), (other, _) in zip(notes, [*notes[1:], notes[0]], strict=True):
        said = spoken_part(samples)
        filler = spoken_part(decode(data("speech/gcin-syllables") / fillers[rng.integers(len(fillers))]["file"]))
        start = said[: int(len(said) * rng.uniform(0.3, 0.6))]
        edits = [(said,), (said, said), (filler * said.std() / filler.std(), said), (start, said)]
        for name, pieces in zip(refused, edits, strict=False):
            refused[name].append(await heard(speech, with_pauses(rng, *pieces), row) is None)
        if other["pinyin"] != row["pinyin"]:
            for pieces in edits[:3]:
                refused["another phrase"].append(await heard(speech, with_pauses(rng, *pieces), other) is None)
    print("Refused:", "; ".join(f"{name} {share(found)}" for name, found in refused.items()))


async def monotones(speech, count):
    called_right = []
    passed = []
    for row, samples in clips("common-voice", count, range(2, 8)):
        changed = [tone in ("2", "3", "4") for tone in row["spoken_tones"].split()]
        if any(changed) and (tones := await heard(speech, flattened(samples), row)):
            called_right += [tone.verdict == "ok" for tone, was in zip(tones, changed, strict=True) if was]
            passed.append((tone_grade(tones) or 0) >= PASS)
    print(f"Monotones: changed tones called right {share(called_right)}; notes passed {share(passed)}")


async def lone_syllables(speech, count):
    notes = list(clips("gcin-syllables", 4 * count))
    thirds = [await heard(speech, samples, row) is None for row, samples in notes if row["spoken_tones"] == "3"]
    pairs = pairwise(notes[: count + 1])
    others = [await heard(speech, samples, row) is None for (_, samples), (row, _) in pairs]
    print(f"Lone syllables refused: right third tones {share(thirds)}; another syllable {share(others)}")


async def real_learners(speech):
    accused, caught, good_failed, faulty_failed, refused = [], [], [], [], []
    for row, samples in clips("ompal-learners", 999, range(1, 99)):
        tones = await heard(speech, samples, row)
        errors = [int(raters) >= RATERS_FOR_AN_ERROR for raters in row["raters_saying_tone_wrong"].split()]
        refused.append(tones is None)
        has_failed = tones is None or (tone_grade(tones) or PASS) < PASS
        (faulty_failed if any(errors) else good_failed).append(has_failed)
        for tone, is_an_error in zip(tones or (), errors, strict=False):
            (caught if is_an_error else accused).append(tone.verdict == "wrong")
    print(f"Learners: right tones accused {share(accused)}; errors caught {share(caught)}; refused {share(refused)}")
    print(f"  notes failed or refused: good ones {share(good_failed)}; those with an error {share(faulty_failed)}")


async def main():
    with tempfile.TemporaryDirectory() as scratch:
        app = make_app(Path(scratch))
        app.cache_dir = CACHE if ARGUMENTS.sounds else app.cache_dir
        for part in (hesitant, monotones, lone_syllables):
            if part.__name__ in ARGUMENTS.parts or not ARGUMENTS.parts:
                await part(app.speech, ARGUMENTS.count)
        if "real_learners" in ARGUMENTS.parts or not ARGUMENTS.parts:
            await real_learners(app.speech)
        await app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sounds", action="store_true", help="with the sound scorer, which needs Whisper's model")
    ARGUMENTS = parser.parse_args()
    asyncio.run(main())
