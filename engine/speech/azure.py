"""Azure Speech through its SDK: assessment, continuous recognition and synthesis."""

import asyncio
import json
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any, TypeVar

from engine import courses
from engine.courses.course import Feature
from engine.errors import AuthFailed, BackendFailed, QuotaExceeded
from engine.health import Health
from engine.lexicon.words import has_han
from engine.proxy import NO_PROXY, HttpProxy, Proxy, SocksBridge
from engine.speech import assessment, audio
from engine.speech.assessment import Assessment
from engine.speech.transcripts import Transcript
from engine.store.usage import Meter
from engine.worker import in_thread

T = TypeVar("T")
SYNTHESIS_SECONDS_PER_CHARACTER = 0.15
# Audio up to this long is sent at once. The SDK's buffer must then hold all of it.
UNPACED_MS = "200000"
_PUBLIC_HOST = "wss://speech.microsoft.com"


class Azure:
    """The client of one Speech resource. The free tier allows one request at a time, so requests queue."""

    def __init__(
        self,
        key: str,
        region: str,
        host: str,
        concurrency: int,
        deadline: float,
        voice_host: str = "",
        proxy: Proxy = NO_PROXY,
    ) -> None:
        self._key = key
        self._region = region
        self._host = host
        self._deadline = deadline
        self._slots = asyncio.Semaphore(concurrency)
        # Synthesis has a host of its own, which Azure names like the other.
        self._voice_host = voice_host or host.replace(".stt.", ".tts.")
        self._proxy = proxy
        self._bridge: SocksBridge | None = None
        self._http_proxy: HttpProxy | None = None
        self.health = Health("Azure")
        self.voice_health = Health("Azure's voices")

    async def assess(self, pcm: bytes, reference: str, language: str, meter: Meter) -> Assessment:
        return await self._call(partial(self._assess, pcm, reference, language), audio.seconds(pcm), meter, "assess")

    async def transcribe(self, pcm: bytes, language: str, meter: Meter) -> Transcript:
        return await self._call(partial(self._transcribe, pcm, language), audio.seconds(pcm), meter, "transcribe")

    async def synthesise(self, text: str, voice: str, rate: str, meter: Meter, reading: Sequence[str] = ()) -> bytes:
        """`reading` holds it to those numbered syllables."""
        seconds = len(text) * SYNTHESIS_SECONDS_PER_CHARACTER
        return await self._call(
            partial(self._synthesise, _as_ssml(text, reading), voice, rate), seconds, meter, "speak"
        )

    async def _call(self, work: Callable[[float], T], seconds: float, meter: Meter, task: str) -> T:
        meter.check("azure")
        deadline = self._deadline + seconds / 2
        try:
            await asyncio.wait_for(self._slots.acquire(), self._deadline + 1)
        except TimeoutError:
            raise BackendFailed("Azure is busy with other learners.") from None
        try:
            await self._find_proxy()
            async with (self.voice_health if task == "speak" else self.health).call(deadline):
                result = await in_thread(_guarded, work, deadline)
        finally:
            self._slots.release()
        await meter.spend("azure", seconds, task=task)
        return result

    async def _find_proxy(self) -> None:
        """The SDK knows HTTP proxies only."""
        url = self._proxy.to(self._host or _PUBLIC_HOST) or self._proxy.to(self._voice_host or _PUBLIC_HOST)
        if url and url.startswith("socks"):
            self._bridge = self._bridge or SocksBridge(url)
            self._http_proxy = await self._bridge.address()
        elif url:
            self._http_proxy = HttpProxy.at(url)

    def _config(self, host: str) -> Any:
        place = {"host": host} if host else {"region": self._region}
        config = _sdk().SpeechConfig(subscription=self._key or None, **place)
        config.set_property_by_name("SPEECH-TransmitLengthBeforThrottleMs", UNPACED_MS)
        config.set_property_by_name("SPEECH-MaxBufferSizeMs", UNPACED_MS)
        config.output_format = _sdk().OutputFormat.Detailed
        if self._http_proxy and self._proxy.to(host or _PUBLIC_HOST):
            config.set_proxy(*self._http_proxy)
        return config

    def _recogniser(self, pcm: bytes, language: str) -> Any:
        stream = _sdk().audio.PushAudioInputStream()
        stream.write(pcm)
        stream.close()
        source = _sdk().audio.AudioConfig(stream=stream)
        return _sdk().SpeechRecognizer(
            self._config(self._host), source, language=courses.BY_CODE[language].speech_locale
        )

    def _assess(self, pcm: bytes, reference: str, language: str, _deadline: float) -> Assessment:
        sdk = _sdk()
        recogniser = self._recogniser(pcm, language)
        marks = sdk.PronunciationAssessmentGradingSystem.HundredMark
        units = sdk.PronunciationAssessmentGranularity.Phoneme
        settings = sdk.PronunciationAssessmentConfig(reference, marks, units, enable_miscue=True)
        if Feature.PROSODY in courses.BY_CODE[language].features:
            settings.phoneme_alphabet = "IPA"
            settings.nbest_phoneme_count = 5
            settings.enable_prosody_assessment()
        settings.apply_to(recogniser)
        result = recogniser.recognize_once()
        if result.reason == sdk.ResultReason.Canceled:
            raise _failure(result.cancellation_details.code, result.cancellation_details.error_details)
        if result.reason == sdk.ResultReason.NoMatch:
            return Assessment(reference_text=reference, status="NoMatch")
        return assessment.parse(result.json, reference)

    def _transcribe(self, pcm: bytes, language: str, deadline: float) -> Transcript:
        """Continuous, since single-shot recognition ends at the first pause."""
        recogniser = self._recogniser(pcm, language)
        done = threading.Event()
        phrases: list[Any] = []
        endings: list[Any] = []
        recogniser.recognized.connect(lambda event: phrases.append(event.result))
        recogniser.canceled.connect(lambda event: endings.append(event.cancellation_details))
        recogniser.session_stopped.connect(lambda _: done.set())
        recogniser.canceled.connect(lambda _: done.set())
        recogniser.start_continuous_recognition()
        finished = done.wait(deadline)
        recogniser.stop_continuous_recognition()
        if not finished:
            raise BackendFailed("Azure stopped answering.")
        for ending in endings:
            if ending.reason == _sdk().CancellationReason.Error:
                raise _failure(ending.code, ending.error_details)
        heard = [phrase for phrase in phrases if phrase.text.strip()]
        confidence = min((_confidence(phrase.json) for phrase in heard), default=None)
        text = courses.BY_CODE[language].joint.join(map(_as_spoken, heard))
        return Transcript(text, confidence, backend="azure")

    def _synthesise(self, markup: str, voice: str, rate: str, _deadline: float) -> bytes:
        sdk = _sdk()
        config = self._config(self._voice_host)
        config.set_speech_synthesis_output_format(sdk.SpeechSynthesisOutputFormat.Raw16Khz16BitMonoPcm)
        body = f'<voice name="{escape(voice)}"><prosody rate="{rate}">{markup}</prosody></voice>'
        ssml = (
            '<speak version="1.0" xmlns="http://www.w3.org/2001/10/synthesis"'
            f' xml:lang="{escape(voice[:5])}">{body}</speak>'
        )
        result = sdk.SpeechSynthesizer(config, audio_config=None).speak_ssml(ssml)
        if result.reason == sdk.ResultReason.Canceled:
            details = result.cancellation_details
            raise _failure(details.error_code, details.error_details, "AZURE_TTS_HOST")
        return bytes(result.audio_data)


def _as_ssml(text: str, reading: Sequence[str]) -> str:
    if not reading:
        return escape(text)
    phonemes = " - ".join(f"{syllable[:-1]} {syllable[-1]}" for syllable in reading)
    return f'<phoneme alphabet="sapi" ph="{escape(phonemes)}">{escape(text)}</phoneme>'


def _sdk() -> Any:
    import azure.cognitiveservices.speech as sdk

    return sdk


def _confidence(reply: str) -> float:
    with suppress(ValueError, LookupError, TypeError):
        return float(json.loads(reply)["NBest"][0]["Confidence"])
    return 0.0


def _as_spoken(phrase: Any) -> str:
    """Azure displays 八点 as 8:00, and keeps the words in its lexical form."""
    with suppress(ValueError, LookupError, TypeError):
        words = str(json.loads(phrase.json)["NBest"][0]["Lexical"])
        if has_han(words) and re.search("[0-9]", phrase.text):
            closing = phrase.text[-1] if phrase.text[-1] in "。！？" else ""
            return "".join(words.split()) + closing
    return str(phrase.text)


def _failure(code: Any, details: str, host_setting: str = "AZURE_SPEECH_HOST") -> BackendFailed:
    if code.name == "AuthenticationFailure":
        return AuthFailed("Azure refused the key. Check AZURE_SPEECH_KEY and AZURE_SPEECH_REGION.")
    if code.name in ("Forbidden", "TooManyRequests") or "quota" in details.lower():
        return QuotaExceeded("Azure's quota or rate limit is spent.")
    return BackendFailed(f"Azure failed ({code.name}). Check AZURE_SPEECH_REGION or {host_setting}.")


def _guarded(work: Callable[[float], T], deadline: float) -> T:
    """The SDK's own errors may quote the key, so only their type is passed on."""
    try:
        return work(deadline)
    except BackendFailed:
        raise
    except Exception as error:
        raise BackendFailed(f"The Azure SDK failed ({type(error).__name__}).") from None
