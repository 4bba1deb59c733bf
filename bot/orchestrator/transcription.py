"""Speech to text through the model's server. It lives here because the engine knows no model."""

from bot.orchestrator.endpoint import Endpoint, translated_errors
from engine.health import Health
from engine.speech import audio
from engine.speech.transcripts import Transcript, mean_probability, without_loops
from engine.store.usage import Meter


class EndpointRecogniser:
    """An OpenAI-compatible `/audio/transcriptions`."""

    TOKENS_PER_SECOND = 10

    def __init__(self, endpoint: Endpoint, model: str) -> None:
        self._endpoint, self._model = endpoint, model
        self.health = Health("The transcription endpoint")

    async def transcribe(self, pcm: bytes, language: str, meter: Meter) -> Transcript:
        meter.check("model")
        upload = ("voice.ogg", await audio.encode(pcm, "ogg"), "audio/ogg")
        transcribe = (await self._endpoint.client()).audio.transcriptions.create
        async with self.health.call(20 + audio.seconds(pcm) / 4):
            with translated_errors("YIDIAN_STT_MODEL"):
                if self._model.startswith("gpt"):
                    reply = await transcribe(model=self._model, file=upload, language=language, include=["logprobs"])
                    logs = [token.logprob for token in reply.logprobs or [] if token.logprob is not None]
                    text = reply.text
                else:
                    verbose = await transcribe(
                        model=self._model, file=upload, language=language, response_format="verbose_json"
                    )
                    logs, text = [segment.avg_logprob for segment in verbose.segments or []], verbose.text
                transcript = Transcript(without_loops(text), mean_probability(logs), "openai")
        await meter.spend("model", audio.seconds(pcm) * self.TOKENS_PER_SECOND, task="transcribe", model=self._model)
        return transcript
