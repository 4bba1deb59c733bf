"""Speech to text through the model's server. It lives here because the engine knows no model."""

from functools import partial
from typing import Any

from bot.orchestrator.endpoint import Endpoint, translated_errors
from engine.health import Health
from engine.speech import audio
from engine.speech.transcripts import Transcript, mean_probability, without_loops
from engine.store.usage import Meter

DEFAULT_MODEL = "gpt-transcribe"


class EndpointRecogniser:
    """An OpenAI-compatible `/audio/transcriptions`."""

    TOKENS_PER_SECOND = 10

    def __init__(self, endpoint: Endpoint, model: str) -> None:
        self._endpoint = endpoint
        self._model = model
        self.health = Health("The transcription endpoint")

    async def transcribe(self, pcm: bytes, language: str, meter: Meter) -> Transcript:
        meter.check("model")
        upload = ("voice.ogg", await audio.encode(pcm, "ogg"), "audio/ogg")
        client = await self._endpoint.client()
        async with self.health.call(20 + audio.seconds(pcm) / 4):
            with translated_errors("YIDIAN_STT_MODEL"):
                transcript = await self._request(client, upload, language)
        await meter.spend("model", audio.seconds(pcm) * self.TOKENS_PER_SECOND, task="transcribe", model=self._model)
        return transcript

    async def _request(self, client: Any, upload: tuple[str, bytes, str], language: str) -> Transcript:
        """The GPT models say how sure they are by token, and Whisper by segment."""
        spoken_in = {"languages": [language]} if self._model.startswith(DEFAULT_MODEL) else {"language": language}
        create = partial(client.audio.transcriptions.create, model=self._model, file=upload, **spoken_in)
        if self._model.startswith("gpt"):
            reply = await create(include=["logprobs"])
            logs = [token.logprob for token in reply.logprobs or [] if token.logprob is not None]
        else:
            reply = await create(response_format="verbose_json")
            logs = [segment.avg_logprob for segment in reply.segments or []]
        return Transcript(without_loops(reply.text), mean_probability(logs), backend="openai")
