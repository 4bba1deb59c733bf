"""The speech back ends together, each with its fall-back."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import BackendFailed, ToolMissing
from engine.lexicon.sandhi import Spoken
from engine.speech import audio
from engine.speech.assessment import Assessment
from engine.speech.audio import BadAudio
from engine.speech.azure import Azure
from engine.speech.synthesis import Synthesiser
from engine.speech.tones.verdicts import Hearing, ToneResult
from engine.speech.transcripts import Recogniser, Transcript
from engine.store.usage import Meter
from engine.worker import in_worker

PHRASE_SECONDS, NOTE_SECONDS = 30, 180


class Scored(NamedTuple):
    """Either part may be missing: Azure may be absent or down, and English has no tones."""

    assessment: Assessment | None
    hearing: Hearing | None
    azure_problem: BackendFailed | None = None

    @property
    def tones(self) -> list[ToneResult]:
        return self.hearing.tones if self.hearing else []


def _hear(pcm: bytes, target: Sequence[Spoken], usual_level: float | None) -> Hearing:
    from engine.speech.tones import scorer

    return scorer.hear(audio.as_samples(pcm), target, usual_level)


def _check_voice(pcm: bytes) -> None:
    from engine.speech import quality

    quality.check_voice(pcm)


class Speech:
    def __init__(self, azure: Azure | None, synthesiser: Synthesiser, recognisers: Sequence[Recogniser]) -> None:
        self.azure, self.synthesiser, self.recognisers = azure, synthesiser, recognisers

    @property
    def can_transcribe(self) -> bool:
        return any(recogniser.health.available for recogniser in self.recognisers)

    @property
    def can_assess(self) -> bool:
        return self.azure is not None and self.azure.health.available

    async def score(
        self, pcm: bytes, reference: str, target: Sequence[Spoken], usual_level: float | None, meter: Meter
    ) -> Scored:
        """`target` is empty for English. Raises BadAudio for a recording that should move no grade."""
        hearing, doubt = None, None
        try:
            if target:
                hearing = await in_worker(_hear, pcm, target, usual_level)
            else:
                await in_worker(_check_voice, pcm)
        except BadAudio as error:
            # Azure can say which words were left out, where the tone scorer only knows that some were.
            if error.cause not in ("other_phrase", "incomplete") or not self.azure:
                raise
            doubt = error
        try:
            assessment = (
                await self.azure.assess(pcm, reference, "zh" if target else "en", meter) if self.azure else None
            )
        except BackendFailed as problem:
            if doubt:
                raise doubt from None
            return Scored(None, hearing, problem)
        return Scored(assessment, hearing)

    async def transcribe(self, pcm: bytes, language: str, meter: Meter) -> Transcript:
        """The text is empty when nothing was said."""
        try:
            await in_worker(_check_voice, pcm)
        except BadAudio:
            return Transcript("", None, "level-check")
        problem: BackendFailed = ToolMissing(
            "No speech to text is set up: add Azure, an endpoint, or the whisper extra."
        )
        for recogniser in self.recognisers:
            try:
                transcript = await recogniser.transcribe(pcm, language, meter)
            except BackendFailed as error:
                problem = error
            else:
                return transcript if any(map(str.isalnum, transcript.text)) else transcript._replace(text="")
        raise problem
