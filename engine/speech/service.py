"""The speech back ends together, each with its fall-back."""

from collections.abc import Sequence
from contextlib import suppress

from engine import courses, worker
from engine.delivery import Delivery
from engine.errors import BackendFailed, ToolMissing
from engine.health import Health
from engine.lexicon.sandhi import Spoken
from engine.speech.assessors import (
    Assessor,
    AzureAssessor,
    PitchAssessor,
    Scored,
    SoundAssessor,
    Utterance,
    check_voice,
)
from engine.speech.audio import RATE, BadAudio, other_phrase
from engine.speech.azure import Azure
from engine.speech.synthesis import Synthesiser
from engine.speech.transcripts import Recogniser, Transcript
from engine.speech.whisper import Whisper
from engine.store.usage import Meter

PHRASE_SECONDS = 30
NOTE_SECONDS = 180
# The tone scorer only knows that something is missing, where an assessment can say which words.
_DOUBTS = ("other_phrase", "incomplete")


class Speech:
    """Everything that hears or speaks."""

    def __init__(
        self,
        azure: Azure | None,
        synthesiser: Synthesiser,
        recognisers: Sequence[Recogniser],
        sounds: SoundAssessor | None = None,
        whisper: Whisper | None = None,
    ) -> None:
        self._whisper = whisper
        self._sounds = sounds
        self.azure = azure
        self.synthesiser = synthesiser
        self.recognisers = recognisers
        self.assessors: list[Assessor] = [PitchAssessor()]
        if sounds:
            self.assessors.append(sounds)
        if azure:
            self.assessors.append(AzureAssessor(azure))

    @property
    def can_transcribe(self) -> bool:
        return any(recogniser.health.available for recogniser in self.recognisers)

    @property
    def healths(self) -> list[Health]:
        of_azure = [self.azure.health, self.azure.voice_health] if self.azure else []
        return [*of_azure, self.synthesiser.health, *(recogniser.health for recogniser in self.recognisers)]

    @property
    def can_assess(self) -> bool:
        return self.azure is not None and self.azure.health.available

    async def warm_up(self) -> None:
        """Load local Whisper, if it is what will hear the next note."""
        if self._whisper and self.recognisers[:1] == [self._whisper]:
            await self._whisper.warm_up()

    async def warm_up_sounds(self) -> None:
        if self._sounds:
            await self._sounds.warm_up()

    async def score(
        self, pcm: bytes, reference: str, target: Sequence[Spoken], usual_level: float | None, meter: Meter
    ) -> Scored:
        """Ask each assessor in turn. Raises BadAudio for a recording that should move no grade."""
        utterance = Utterance(pcm, reference, target, usual_level)
        scored = Scored()
        doubt = None
        for assessor in self.assessors:
            try:
                scored = await assessor.assess(utterance, scored, meter)
            except BadAudio as error:
                if error.cause not in _DOUBTS:
                    raise
                doubt = error
        if scored.located and not scored.located.fits:
            doubt = other_phrase()
            scored = scored._replace(hearing=None, located=None, sounds=())
        if doubt and scored.assessment is None:
            raise doubt
        return scored._replace(refused=doubt is not None)

    async def judge_english(self, pcm: bytes, text: str, is_read: bool) -> Delivery:
        """By the embedded scorer, or without it by the timing alone. Raises BadAudio."""
        if self._whisper:
            with suppress(BackendFailed):
                return await self._whisper.judge_english(pcm, text, is_read)
        return await worker.MEDIA.run(_timed, pcm, len(text.split()))

    async def judge_free_english(self, pcm: bytes, transcript: str, meter: Meter, may_spend: bool) -> Delivery:
        """With Azure, by its unscripted assessment, and never by the embedded scorer, whose scale differs."""
        if self.azure is None:
            return await self.judge_english(pcm, transcript, is_read=False)
        timed = await worker.MEDIA.run(_timed, pcm, len(transcript.split()))
        if may_spend:
            with suppress(BackendFailed):
                overall = (
                    await self.azure.assess(pcm[: PHRASE_SECONDS * RATE * 2], "", courses.ENGLISH.code, meter)
                ).overall
                scores = {"clarity": overall.accuracy_score, "fluency": overall.fluency_score}
                return timed.model_copy(update={name: round(score) for name, score in scores.items() if score})
        return timed

    async def transcribe(self, pcm: bytes, language: str, meter: Meter, may_download: bool = False) -> Transcript:
        """By the first recogniser that works. The text is empty when nothing was said."""
        try:
            await worker.MEDIA.run(check_voice, pcm)
        except BadAudio:
            return Transcript(text="", confidence=None, backend="level-check")
        problem: BackendFailed = ToolMissing(
            "No speech to text is set up: add Azure, an endpoint, or the whisper extra."
        )
        for recogniser in self.recognisers:
            try:
                if may_download and isinstance(recogniser, Whisper):
                    await worker.in_thread(recogniser.prepare)
                transcript = await recogniser.transcribe(pcm, language, meter)
            except BackendFailed as error:
                problem = error
            else:
                return transcript if any(map(str.isalnum, transcript.text)) else transcript._replace(text="")
        raise problem


def _timed(pcm: bytes, words: int) -> Delivery:
    from engine.speech import english

    return english.delivery(pcm, words)
