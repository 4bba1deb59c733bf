"""The embedded tone scorer: was the target said, and which tone did each syllable have?"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.files import shipped
from engine.lexicon.pinyin import NEUTRAL
from engine.lexicon.sandhi import Spoken
from engine.speech import quality
from engine.speech.audio import BadAudio
from engine.speech.tones.alignment import SILENCE, Alignment, align
from engine.speech.tones.features import (
    FINAL_POINTS,
    HOP,
    ONSET_POINTS,
    VOICED,
    Array,
    Track,
    log_mel,
    syllable_points,
    tone_inputs,
    track_pitch,
    voice_level,
)
from engine.speech.tones.networks import Networks
from engine.speech.tones.verdicts import Hearing, ToneResult, ToneVerdict
from engine.wording import tr

# Tones blur into each other in a phrase, so it takes more to call one wrong there.
WRONG_BELOW_IN_WORD = 0.05
WRONG_BELOW_IN_PHRASE = 0.012
OK_FROM = 0.25
NAMED_FROM = 0.8
NEUTRAL_OK_FROM = 0.2
WORST_FIT = -2.6
WORST_SYLLABLE_FIT = -6.5
NOISY_BELOW_DB = 8
LEAST_VOICED_SHARE = 0.2
SAME_VOICE_SEMITONES = 7
CLIPPED_SYLLABLE_FRAMES = 22
MARGIN_FRAMES = 12
SPIKE_SEMITONES = 3.5


class Measured(NamedTuple):
    """A recording, aligned with its target."""

    points: Array
    # How much worse the target explains the sound than a free choice of sounds does, a frame.
    fit: float
    syllable_fits: list[float]
    snr: float


@cache
def shipped_networks() -> Networks:
    return Networks(shipped("assets") / "models" / "tones.npz")


def hear(samples: Array, target: Sequence[Spoken], usual_level: float | None = None) -> Hearing:
    target = [syllable for syllable in target if syllable.base != "r"]
    measured = measure(shipped_networks(), samples, [syllable.base for syllable in target])
    check(measured)
    probabilities = classify(shipped_networks(), measured, usual_level)
    level = float(voice_level(measured.points[None])[0])
    contours = np.array([_contour(points) - level for points in measured.points])
    tones = [judge(measured, probabilities, index, syllable) for index, syllable in enumerate(target)]
    return Hearing(tones, contours.tolist(), level)


def _contour(points: Array) -> Array:
    """A final's longest smooth, voiced stretch, for drawing. Creak and breath at its edges would show as spikes."""
    pitch, voicing, loudness, _ = points[:, ONSET_POINTS : ONSET_POINTS + FINAL_POINTS]
    clear = np.flatnonzero((voicing >= VOICED) & (loudness > loudness.max() - 25))
    stretch = max(np.split(clear, np.flatnonzero(np.abs(np.diff(pitch[clear])) > SPIKE_SEMITONES) + 1), key=len)
    if len(stretch) < 3:
        return np.full(FINAL_POINTS, np.nan)
    return np.asarray(np.interp(np.linspace(stretch[0], stretch[-1], FINAL_POINTS), stretch, pitch[stretch]))


def measure(networks: Networks, samples: Array, syllables: Sequence[str]) -> Measured:
    quality.check_level(samples)
    quality.check_clipping(samples)
    levels = quality.frame_levels(samples)
    loud = np.flatnonzero(levels > levels.max() - 40)
    samples = samples[max(0, loud[0] - MARGIN_FRAMES) * HOP : (loud[-1] + MARGIN_FRAMES) * HOP]
    track = track_pitch(samples)
    if (track.voicing >= VOICED).sum() < quality.VOICED_FRAMES:
        raise quality.only_noise()
    scores = networks.sound_scores(log_mel(samples))
    path = align(scores, track, syllables)
    if path is None:
        raise _part_missing()
    loss = scores[np.arange(len(scores)), path.states] - scores.max(axis=1)
    speech = (path.states != SILENCE) | (scores.argmax(axis=1) != SILENCE)
    fits = [float(loss[span.start : span.end].mean()) for span in path.spans]
    return Measured(syllable_points(track, path.spans), float(loss[speech].mean()), fits, _snr(track, path))


def _snr(track: Track, path: Alignment) -> float:
    """A tightly cut clip has no pause to measure the noise in."""
    pauses = track.loudness[path.states == SILENCE]
    if len(pauses) <= 10:
        return 60.0
    return float(np.percentile(track.loudness[path.states != SILENCE], 75) - np.median(pauses))


def _part_missing() -> BadAudio:
    return BadAudio("incomplete", tr("I didn't hear the whole phrase: part of it is missing or cut off."))


def check(measured: Measured) -> None:
    if measured.snr < NOISY_BELOW_DB:
        raise BadAudio("noise", tr("There is too much background noise to hear your tones. Try somewhere quieter."))
    if measured.fit < WORST_FIT:
        raise BadAudio("other_phrase", tr("That sounded like a different phrase, or another language."))
    if min(measured.syllable_fits) < WORST_SYLLABLE_FIT:
        raise _part_missing()


def classify(networks: Networks, measured: Measured, usual_level: float | None) -> Array:
    """A voice far from the learner's usual pitch is someone else's, or a cold: it is judged on its own."""
    points = measured.points[None]
    same_voice = usual_level is not None and abs(voice_level(points)[0] - usual_level) <= SAME_VOICE_SEMITONES
    return networks.tone_probabilities(tone_inputs(points, np.array([usual_level if same_voice else np.nan]))[0])


def judge(measured: Measured, probabilities: Array, index: int, target: Spoken) -> ToneResult:
    odds = probabilities[index]
    full = odds[:4] / odds[:4].sum()
    heard = int(full.argmax()) + 1
    support = float(sum(full[tone - 1] for tone in target.allowed if tone != NEUTRAL))
    wrong_below = WRONG_BELOW_IN_WORD if len(probabilities) <= 2 else WRONG_BELOW_IN_PHRASE
    verdict: ToneVerdict = "unsure"
    if support >= OK_FROM:
        verdict = "ok"
    elif support < wrong_below:
        verdict = "wrong"
    if NEUTRAL in target.allowed and verdict != "ok":
        # A neutral tone is a matter of stress, which pitch shows too poorly to accuse anyone.
        verdict = "ok" if odds[4] >= NEUTRAL_OK_FROM else "unsure"
        support = float(odds[4])
        heard = NEUTRAL
    if _voiced_share(measured, index) < LEAST_VOICED_SHARE and (verdict == "wrong" or target.tone not in (3, NEUTRAL)):
        verdict = "unsure"
    if verdict == "wrong" and _in_doubt(measured, odds, target, heard):
        verdict = "unsure"
    odds_of_heard = odds[4] if heard == NEUTRAL else full[heard - 1]
    fits_verdict = verdict == "wrong" or (verdict == "ok" and heard in target.allowed)
    named = fits_verdict and odds_of_heard >= NAMED_FROM
    return ToneResult(
        syllable=target.base,
        character=target.character,
        expected=target.tone,
        heard=heard if named else None,
        verdict=verdict,
        confidence=round(1 - support if verdict == "wrong" else support, 3),
        rule=target.rule,
        word=target.word,
    )


def _voiced_share(measured: Measured, index: int) -> float:
    return float((measured.points[index, 1, ONSET_POINTS : ONSET_POINTS + FINAL_POINTS] >= VOICED).mean())


def _in_doubt(measured: Measured, odds: Array, target: Spoken, heard: int) -> bool:
    """Alone and brief, a third tone may only fall, like a fourth, and a second may dip, like a third."""
    brief = len(measured.points) == 1 and measured.points[0, 3, 0] <= CLIPPED_SYLLABLE_FRAMES
    return bool(odds[4] > 0.7 or (brief and (target.tone, heard) in ((3, 4), (2, 3), (2, 1))))
