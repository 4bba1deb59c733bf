"""The ears that judge a recording of a known phrase. A new one is a class like these, and a line in `Speech`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from engine import courses, worker
from engine.errors import BackendFailed
from engine.ids import digest
from engine.lexicon.sandhi import Spoken, without_erhua
from engine.log import logger
from engine.speech import audio
from engine.speech.assessment import Assessment
from engine.speech.azure import Azure
from engine.speech.sounds.verdicts import SoundResult
from engine.speech.tones.verdicts import Hearing, Located, ToneResult
from engine.speech.whisper import Whisper
from engine.store.usage import Meter
from engine.wording import tr

PASSING_SCORE = 70


class Utterance(NamedTuple):
    """A recording, and what it should say."""

    pcm: bytes
    reference: str
    # The syllables and their tones; empty in a language without tones.
    target: Sequence[Spoken]
    # The learner's usual pitch, once it is known.
    usual_level: float | None


class Scored(NamedTuple):
    """What the assessors found. Any part may be missing: Azure may be absent or down, and English has no tones."""

    assessment: Assessment | None = None
    hearing: Hearing | None = None
    azure_problem: BackendFailed | None = None
    # The tone scorer took it for another phrase, or for part of this one.
    refused: bool = False
    located: Located | None = None
    # One for each of `tones`, or none without the sound scorer.
    sounds: Sequence[SoundResult] = ()

    def disagreement(self, reference: str) -> str:
        """Why the assessment cannot be trusted, if it cannot."""
        if self.assessment is None or not self.assessment.usable:
            return ""
        if not self.assessment.covers(reference):
            return tr("Part of the phrase came back with no score.")
        finds_fault = any(word.error_type in ("Omission", "Insertion") for word in self.assessment.words)
        if self.refused and not finds_fault and (self.assessment.grading_score or 0) >= PASSING_SCORE:
            return tr("Azure scored that well, but to my own ear it was another phrase.")
        return ""

    @property
    def tones(self) -> list[ToneResult]:
        return self.hearing.tones if self.hearing else []


class Assessor(Protocol):
    """One way of judging speech."""

    async def assess(self, utterance: Utterance, so_far: Scored, meter: Meter) -> Scored:
        """What earlier assessors found, with this one's part added. Raises BadAudio for an unusable recording."""


class PitchAssessor:
    """The embedded tone scorer. Where there are no tones, it only makes sure of a voice."""

    async def assess(self, utterance: Utterance, so_far: Scored, meter: Meter) -> Scored:
        if not utterance.target:
            await worker.MEDIA.run(check_voice, utterance.pcm)
            return so_far
        hearing, located = await worker.MEDIA.run(_hear, utterance)
        return so_far._replace(hearing=hearing, located=located)


class SoundAssessor:
    """The embedded sound scorer. It works once local Whisper's model is there, on the tone scorer's alignment."""

    def __init__(self, whisper: Whisper, cache_dir: Path) -> None:
        self._whisper = whisper
        self._cache_dir = cache_dir
        self._is_warm = False

    async def warm_up(self) -> None:
        """Have the helper load the scorer, if its model is there."""
        if not self._is_warm and not await worker.in_thread(self._whisper.needs_download):
            self._is_warm = True
            await worker.MEDIA.run(_load_sounds, await worker.in_thread(self._whisper.prepare), self._cache_dir)

    async def assess(self, utterance: Utterance, so_far: Scored, meter: Meter) -> Scored:
        if not (so_far.hearing and so_far.located) or await worker.in_thread(self._whisper.needs_download):
            return so_far
        try:
            model = await worker.in_thread(self._whisper.prepare)
            sounds = await worker.MEDIA.run(_hear_sounds, model, self._cache_dir, utterance, so_far.located)
        except (BackendFailed, OSError, RuntimeError) as problem:
            logger().warning("sound_scorer_unavailable", reason=str(problem))
            return so_far
        located = so_far.located._replace(fits=so_far.located.fits or sounds[0].is_close)
        wrong = [index for index, sound in enumerate(sounds) if sound.verdict == "wrong"]
        return so_far._replace(sounds=sounds, located=located, hearing=so_far.hearing.unsure_of(wrong))


class AzureAssessor:
    """Azure's pronunciation assessment. An outage is noted, and stops no other assessor."""

    def __init__(self, azure: Azure) -> None:
        self._azure = azure

    async def assess(self, utterance: Utterance, so_far: Scored, meter: Meter) -> Scored:
        course = courses.MANDARIN if utterance.target else courses.ENGLISH
        try:
            assessment = await self._azure.assess(utterance.pcm, utterance.reference, course.code, meter)
        except BackendFailed as problem:
            return so_far._replace(azure_problem=problem)
        return so_far._replace(assessment=assessment)


# These run in the helper process, and only it should load numpy and the networks.
def _hear(utterance: Utterance) -> tuple[Hearing, Located]:
    from engine.speech.tones import scorer

    return scorer.hear_and_locate(audio.as_samples(utterance.pcm), utterance.target, utterance.usual_level)


def load_tone_scorer() -> None:
    from engine.speech.tones import features, scorer

    scorer.shipped_networks()
    features.track_pitch(audio.as_samples(bytes(audio.BYTES_PER_SECOND)))


def _load_sounds(whisper: Path, cache_dir: Path) -> Path:
    """Gives the folder of the encoder."""
    from engine.speech.sounds import cutting, scorer

    folder = cutting.lower_layers(whisper, cache_dir / "whisper" / f"sounds-{digest(str(whisper))}")
    scorer.encoder_in(folder)
    return folder


def _hear_sounds(whisper: Path, cache_dir: Path, utterance: Utterance, located: Located) -> list[SoundResult]:
    from engine.speech.sounds import scorer

    encoder = _load_sounds(whisper, cache_dir)
    return scorer.hear(encoder, audio.as_samples(utterance.pcm), located, without_erhua(utterance.target))


def check_voice(pcm: bytes) -> None:
    from engine.speech import quality

    quality.check_voice(pcm)
