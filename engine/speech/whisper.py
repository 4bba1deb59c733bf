"""Local Whisper, from the `whisper` extra. Its model is downloaded once, or read from a folder."""

import asyncio
import importlib.util
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from engine.errors import BackendFailed
from engine.health import Health
from engine.log import logger
from engine.speech import audio
from engine.speech.hub import PUBLIC_HUB, Hub
from engine.speech.transcripts import Transcript, mean_probability, without_loops
from engine.store.usage import Meter
from engine.worker import in_thread

SHORT_NOTE_SECONDS = 6
SHORT_WINDOW_FRAMES = 1000
TOKENS_A_SECOND = 16
NO_SPEECH = 0.6


def is_installed() -> bool:
    return importlib.util.find_spec("faster_whisper") is not None


class Whisper:
    """A recogniser on this machine. CTranslate2 gives up the interpreter while it works, so a thread is enough."""

    def __init__(self, model: str, cache_dir: Path, hub: Hub = PUBLIC_HUB) -> None:
        self._hub = hub
        self._download: threading.Thread | None = None
        self._name = model
        self._cache_dir = cache_dir
        self._model: Any = None
        self._preparing = threading.Lock()
        self._worker = ThreadPoolExecutor(1, "whisper")
        self.health = Health("Whisper")

    def prepare(self) -> Path:
        """The folder of the converted model, fetching and converting it first if need be."""
        from engine.speech.whisper_files import model_folder

        if not self._preparing.acquire(timeout=2):
            raise BackendFailed("Whisper is still downloading its model.")
        try:
            return model_folder(self._name, self._cache_dir, self._hub)
        except BackendFailed:
            raise
        except Exception as error:
            raise BackendFailed(
                f"Whisper's model could not be prepared ({type(error).__name__}). Check YIDIAN_WHISPER_MODEL."
            ) from None
        finally:
            self._preparing.release()

    def needs_download(self) -> bool:
        from engine.speech.whisper_files import needs_download

        return needs_download(self._name, self._cache_dir)

    def prepare_in_background(self) -> None:
        def prepare() -> None:
            try:
                self.prepare()
            except BackendFailed as error:
                self.health.problem = error
                logger().warning("whisper_unavailable", reason=str(error))

        if self._download is None or not self._download.is_alive():
            self._download = threading.Thread(target=prepare, daemon=True)
            self._download.start()

    async def transcribe(self, pcm: bytes, language: str, meter: Meter) -> Transcript:
        """No learner waits for a download."""
        if self._model is None and await in_thread(self.needs_download):
            self.prepare_in_background()
            raise BackendFailed("Whisper is still downloading its model.")
        folder = None
        if self._model is None and self.health.available:
            folder = await in_thread(self.prepare)
        async with self.health.call(120 + 2 * audio.seconds(pcm)):
            return await asyncio.get_running_loop().run_in_executor(self._worker, self.run, pcm, language, folder)

    def run(self, pcm: bytes, language: str, folder: Path | None) -> Transcript:
        from faster_whisper import WhisperModel

        try:
            self._model = self._model or WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=2)
            recognise = self._short if audio.seconds(pcm) <= SHORT_NOTE_SECONDS else self._long
            text, confidence = recognise(audio.as_samples(pcm), language)
        except (RuntimeError, ValueError, OSError) as error:
            raise BackendFailed(f"Whisper failed ({type(error).__name__}). Check YIDIAN_WHISPER_MODEL.") from None
        return Transcript(without_loops(text), confidence, "whisper")

    def _long(self, samples: Any, language: str) -> tuple[str, float | None]:
        options = {"beam_size": 1, "temperature": 0, "vad_filter": True, "condition_on_previous_text": False}
        segments, _ = self._model.transcribe(samples, language=language, **options)
        speech = [segment for segment in segments if segment.no_speech_prob < NO_SPEECH]
        text = "".join(segment.text for segment in speech)
        return text, mean_probability([segment.avg_logprob for segment in speech])

    def _short(self, samples: Any, language: str) -> tuple[str, float | None]:
        """The encoder is given 10 s instead of 30, which is three times as quick.

        If that makes it loop, it gets all 30.
        """
        from faster_whisper.audio import pad_or_trim
        from faster_whisper.tokenizer import Tokenizer

        model = self._model
        tokenizer = Tokenizer(model.hf_tokenizer, model.model.is_multilingual, "transcribe", language)
        padded = pad_or_trim(samples, SHORT_WINDOW_FRAMES * 160)
        encoded = model.encode(model.feature_extractor(padded)[:, :SHORT_WINDOW_FRAMES])
        prompt = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        longest = TOKENS_A_SECOND * (2 + len(samples) // audio.RATE)
        result = model.model.generate(encoded, [prompt], beam_size=1, max_length=2 * longest, return_scores=True)[0]
        text = tokenizer.decode(result.sequences_ids[0])
        if len(result.sequences_ids[0]) >= longest - len(prompt) or _says_it_twice(text):
            return self._long(samples, language)
        return text, mean_probability(result.scores)


def _says_it_twice(text: str) -> bool:
    letters = "".join(filter(str.isalnum, text.lower()))
    opening = letters[: max(2, min(12, len(letters) // 2))]
    return len(letters) > 3 and letters.count(opening) > 1
