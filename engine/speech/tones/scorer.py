"""The embedded tone scorer: was the target said, and which tone did each syllable have?"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.files import shipped
from engine.lexicon.contrasts import confusions
from engine.lexicon.pinyin import NEUTRAL
from engine.lexicon.sandhi import Spoken, without_erhua
from engine.speech import quality
from engine.speech.audio import BadAudio, other_phrase
from engine.speech.tones import attempts
from engine.speech.tones.alignment import SILENCE, Alignment, align
from engine.speech.tones.features import (
    FINAL_POINTS,
    HOP,
    ONSET_POINTS,
    RATE,
    VOICED,
    Array,
    Span,
    Track,
    log_mel,
    syllable_points,
    tone_inputs,
    track_pitch,
    voice_level,
)
from engine.speech.tones.networks import Networks
from engine.speech.tones.verdicts import Hearing, Located, ToneResult, ToneVerdict
from engine.wording import tr

# Tones blur into each other in a phrase, so it takes more to call one wrong there.
WRONG_BELOW_IN_WORD = 0.05
WRONG_BELOW_IN_PHRASE = 0.012
OK_FROM = 0.25
NAMED_FROM = 0.8
NEUTRAL_OK_FROM = 0.2
WORST_FIT = -2.6
WORST_SYLLABLE_FIT = -6.5
# A phrase that is said twice has no more voice than this.
MOST_VOICED_SECONDS = 0.4
VOICED_SECONDS_A_SYLLABLE = 0.8
# A note that fits this well holds nothing else. Otherwise a part of it is taken if that fits this much better.
CLEAN_FIT = -1.0
BETTER_BY = 0.4
WORST_FIT_OF_A_PART = -2.4
SYLLABLES_OF_A_SENTENCE = 4
SYLLABLES_OF_A_LONG_SENTENCE = 8
# From the 10th to the 90th percentile of the pitch.
FLAT_SEMITONES = 1.6
FLAT_VOICED_SHARE = 0.4
FLAT_CONFIDENCE = 0.95
NOISY_BELOW_DB = 8
LEAST_VOICED_SHARE = 0.2
SAME_VOICE_SEMITONES = 7
CLIPPED_SYLLABLE_FRAMES = 22
MARGIN_FRAMES = 12
SPIKE_SEMITONES = 3.5
MOST_SLIPS = 2
SYLLABLES_TRIED = 2


class Measured(NamedTuple):
    """A recording, aligned with its target."""

    points: Array
    # How much worse the target explains the sound than a free choice of sounds does, a frame.
    fit: float
    syllable_fits: list[float]
    snr: float
    spans: Sequence[Span] = ()
    # What it was aligned with.
    syllables: Sequence[str] = ()


class Heard(NamedTuple):
    """A recording without the silence around it, before it is held against any target."""

    samples: Array
    track: Track
    # How likely each sound is at each frame.
    scores: Array
    # How many samples of the recording come before these.
    start: int

    def cut(self, frames: slice) -> "Heard":
        samples = self.samples[frames.start * HOP : frames.stop * HOP]
        track = Track(*(values[frames] for values in self.track))
        return Heard(samples, track, self.scores[frames], self.start + frames.start * HOP)


@cache
def shipped_networks() -> Networks:
    return Networks(shipped("assets") / "models" / "tones.npz")


def hear(samples: Array, target: Sequence[Spoken], usual_level: float | None = None) -> Hearing:
    hearing, located = hear_and_locate(samples, target, usual_level)
    if not located.fits:
        raise other_phrase()
    return hearing


def _voiced_seconds(heard: Heard) -> float:
    return float((heard.track.voicing >= VOICED).sum() * HOP / RATE)


def hear_and_locate(samples: Array, target: Sequence[Spoken], usual_level: float | None) -> tuple[Hearing, Located]:
    target = without_erhua(target)
    whole = listen(shipped_networks(), samples)
    heard, measured = last_attempt(whole, [syllable.base for syllable in target])
    probabilities = classify(shipped_networks(), measured, usual_level)
    level = float(voice_level(measured.points[None])[0])
    contours = np.array([_contour(points) - level for points in measured.points])
    tones = [judge(measured, probabilities, index, syllable) for index, syllable in enumerate(target)]
    is_flat = _is_a_monotone(measured, target)
    if is_flat:
        tones = list(map(_without_its_movement, tones, target))
    near_misses = [index for index, syllable in enumerate(target) if measured.syllables[index] != syllable.base]
    slips = sorted({*near_misses, *(_odd_syllables(measured) if len(target) > 1 else ())})
    spans = [tuple(span) for span in measured.spans]
    end = heard.start + len(heard.samples)
    is_among_others = _voiced_seconds(whole) > MOST_VOICED_SECONDS + VOICED_SECONDS_A_SYLLABLE * len(target)
    located = Located(heard.start, end, spans, slips, _fits_but_for_one(measured), is_among_others)
    return Hearing(tones, contours.tolist(), level, is_flat).unsure_of(slips), located


def last_attempt(heard: Heard, syllables: Sequence[str]) -> tuple[Heard, Measured]:
    """The last full attempt in a note, which is most often all of it. Raises BadAudio.

    A lone syllable that fits nowhere is given back all the same, for the sound scorer to decide on.
    """
    whole = None
    with suppress(BadAudio):
        whole = held_against(heard, syllables)
    if whole and whole.fit >= CLEAN_FIT and _fits(whole):
        check(whole)
        return heard, whole
    part = _last_part_that_fits(heard, syllables)
    if part and (whole is None or not _fits(whole) or part[1].fit > whole.fit + BETTER_BY):
        check(part[1])
        return part
    try:
        return heard, fitted(heard, syllables)
    except BadAudio as error:
        if whole is None or len(syllables) > 1 or error.cause == "noise":
            raise
        return heard, whole


def _last_part_that_fits(heard: Heard, syllables: Sequence[str]) -> tuple[Heard, Measured] | None:
    """A part must fit better than a whole note need, as among many parts one may fit by chance."""
    for ending_together in attempts.candidates(heard.track.loudness, len(syllables)):
        fitting = []
        for part in (heard.cut(frames) for frames in ending_together):
            with suppress(BadAudio):
                measured = held_against(part, syllables)
                if _fits(measured) and measured.fit >= WORST_FIT_OF_A_PART:
                    fitting.append((part, measured))
        if fitting:
            return max(fitting, key=lambda found: found[1].fit)
    return None


def _odd_syllables(measured: Measured) -> list[int]:
    return [index for index, fit in enumerate(measured.syllable_fits) if fit < WORST_SYLLABLE_FIT]


def _fits_but_for_one(measured: Measured) -> bool:
    """In a sentence, one odd syllable is named, and the rest is judged."""
    odd_allowed = len(measured.syllables) >= SYLLABLES_OF_A_SENTENCE
    return measured.fit >= WORST_FIT and len(_odd_syllables(measured)) <= odd_allowed


def _is_a_monotone(measured: Measured, target: Sequence[Spoken]) -> bool:
    """Whether the pitch hardly moved, though the tones ask it to. A third tone alone may just stay low."""
    finals = measured.points[:, :, ONSET_POINTS + 1 : ONSET_POINTS + FINAL_POINTS - 1]
    pitch = finals[:, 0][finals[:, 1] >= VOICED]
    is_level = all(1 in syllable.allowed for syllable in target) or all(3 in syllable.allowed for syllable in target)
    is_mostly_voiced = len(pitch) >= FLAT_VOICED_SHARE * finals[:, 0].size
    must_move = not is_level and any(syllable.allowed.isdisjoint({1, NEUTRAL}) for syllable in target)
    return must_move and is_mostly_voiced and float(np.ptp(np.percentile(pitch, [10, 90]))) < FLAT_SEMITONES


def _without_its_movement(tone: ToneResult, target: Spoken) -> ToneResult:
    if target.allowed & {1, NEUTRAL}:
        return tone
    return tone.model_copy(update={"verdict": "wrong", "heard": None, "confidence": FLAT_CONFIDENCE})


def fitted(heard: Heard, syllables: Sequence[str]) -> Measured:
    """A near miss is a slip, and not another phrase: it is aligned with what was probably said. Raises BadAudio."""
    measured = held_against(heard, syllables)
    for _ in range(min(len(syllables), MOST_SLIPS)):
        if _fits(measured):
            break
        measured = max([measured, *_with_one_slip(heard, measured, syllables)], key=lambda one: one.fit)
    check(measured)
    return measured


def _fits(measured: Measured) -> bool:
    return measured.fit >= WORST_FIT and min(measured.syllable_fits) >= WORST_SYLLABLE_FIT


def _with_one_slip(heard: Heard, measured: Measured, meant: Sequence[str]) -> Iterator[Measured]:
    """Only the syllables that fit worst are tried, as each try is a whole alignment."""
    for index in np.argsort(measured.syllable_fits)[:SYLLABLES_TRIED]:
        for confusion in confusions(meant[index]):
            with suppress(BadAudio):
                yield held_against(
                    heard, [*measured.syllables[:index], confusion.syllable, *measured.syllables[index + 1 :]]
                )


def _contour(points: Array) -> Array:
    """A final's longest smooth, voiced stretch, for drawing. Creak and breath at its edges would show as spikes."""
    pitch, voicing, loudness, _ = points[:, ONSET_POINTS : ONSET_POINTS + FINAL_POINTS]
    clear = np.flatnonzero((voicing >= VOICED) & (loudness > loudness.max() - 25))
    stretch = max(np.split(clear, np.flatnonzero(np.abs(np.diff(pitch[clear])) > SPIKE_SEMITONES) + 1), key=len)
    if len(stretch) < 3:
        return np.full(FINAL_POINTS, np.nan)
    return np.asarray(np.interp(np.linspace(stretch[0], stretch[-1], FINAL_POINTS), stretch, pitch[stretch]))


def listen(networks: Networks, samples: Array) -> Heard:
    quality.check_level(samples)
    quality.check_clipping(samples)
    levels = quality.frame_levels(samples)
    loud = np.flatnonzero(levels > levels.max() - 40)
    start = int(max(0, loud[0] - MARGIN_FRAMES)) * HOP
    samples = samples[start : (loud[-1] + MARGIN_FRAMES) * HOP]
    track = track_pitch(samples)
    if (track.voicing >= VOICED).sum() < quality.VOICED_FRAMES:
        raise quality.only_noise()
    return Heard(samples, track, networks.sound_scores(log_mel(samples)), start)


def measure(networks: Networks, samples: Array, syllables: Sequence[str]) -> Measured:
    return held_against(listen(networks, samples), syllables)


def held_against(heard: Heard, syllables: Sequence[str]) -> Measured:
    track = heard.track
    scores = heard.scores
    path = align(scores, track, syllables)
    if path is None:
        raise _part_missing()
    loss = scores[np.arange(len(scores)), path.states] - scores.max(axis=1)
    speech = (path.states != SILENCE) | (scores.argmax(axis=1) != SILENCE)
    return Measured(
        points=syllable_points(track, path.spans),
        fit=float(loss[speech].mean()),
        syllable_fits=[float(loss[span.start : span.end].mean()) for span in path.spans],
        snr=_snr(track, path),
        spans=path.spans,
        syllables=syllables,
    )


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
        raise other_phrase()
    if not _fits_but_for_one(measured):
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
    if verdict == "wrong" and (
        _in_doubt(measured, odds, target, heard) or _is_running_speech(measured, index, target, heard)
    ):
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


def _is_running_speech(measured: Measured, index: int, target: Spoken, heard: int) -> bool:
    """In a long sentence, teachers let a fourth tone that runs on stay high, and a third be said with its rise."""
    runs_on = measured.points[index, 3, 3] < attempts.PAUSE_FRAMES
    is_allowed = (target.tone, heard) == (3, 2) or (runs_on and (target.tone, heard) == (4, 1))
    return len(measured.points) >= SYLLABLES_OF_A_LONG_SENTENCE and bool(is_allowed)
