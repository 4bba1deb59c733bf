"""Local Whisper, from the `whisper` extra. Its model is downloaded once, or read from a folder."""

import asyncio
import importlib.util
import os
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from engine import courses, heap
from engine.courses.course import Feature
from engine.delivery import Delivery
from engine.errors import BackendFailed
from engine.health import Health
from engine.log import logger
from engine.speech import audio
from engine.speech.hub import PUBLIC_HUB, Hub
from engine.speech.transcripts import Transcript, mean_probability, without_loops
from engine.store.usage import Meter
from engine.worker import in_thread

T = TypeVar("T")
SHORT_NOTE_SECONDS = 24
SHORTEST_WINDOW_SECONDS = 10
# Without some silence after the last word, the decoder goes on guessing.
SILENCE_AFTER_SECONDS = 3
FRAMES_A_SECOND = 100
# More threads than this do little for one note, so further cores take further notes.
THREADS_A_NOTE = 2
# The width of the model that the English scorer was trained on.
SCORED_WIDTH = 768
TOKENS_A_SECOND = 16
MOST_TOKENS = 224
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
        self._loading = threading.Lock()
        self._at_once = max(1, (os.cpu_count() or 1) // THREADS_A_NOTE)
        self._worker = ThreadPoolExecutor(self._at_once, "whisper")
        # A note is scored just after it is transcribed, from the same encoding.
        self._encoded = lru_cache(self._at_once + 1)(self._encode)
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
        return await self._at_work(pcm, partial(self.run, pcm, language))

    async def judge_english(self, pcm: bytes, text: str, is_read: bool) -> Delivery:
        """`text` is what was to be read, or else the transcript. Another size of model gives only the timing."""
        return await self._at_work(pcm, partial(self._judge_english, pcm, text, is_read))

    async def warm_up(self) -> None:
        """Load the model and run it once, if it is there."""
        if self._model is None and not await in_thread(self.needs_download):
            await self._at_work(b"", partial(self.english_features, bytes(audio.BYTES_PER_SECOND), "a", True))

    async def _at_work(self, pcm: bytes, work: Callable[[Path | None], T]) -> T:
        """No learner waits for a download."""
        if self._model is None and await in_thread(self.needs_download):
            self.prepare_in_background()
            raise BackendFailed("Whisper is still downloading its model.")
        folder = None
        if self._model is None and self.health.available:
            folder = await in_thread(self.prepare)
        async with self.health.call(120 + 2 * audio.seconds(pcm)):
            result = await asyncio.get_running_loop().run_in_executor(self._worker, work, folder)
        self._worker.submit(heap.give_back)
        return result

    @contextmanager
    def _loaded(self, folder: Path | None) -> Iterator[None]:
        from faster_whisper import WhisperModel

        try:
            with self._loading:
                self._model = self._model or WhisperModel(
                    str(folder),
                    device="cpu",
                    compute_type="int8",
                    cpu_threads=THREADS_A_NOTE,
                    num_workers=self._at_once,
                )
            yield
        except (RuntimeError, ValueError, OSError) as error:
            raise BackendFailed(f"Whisper failed ({type(error).__name__}). Check YIDIAN_WHISPER_MODEL.") from None

    def _tokenizer(self, language: str) -> Any:
        from faster_whisper.tokenizer import Tokenizer

        return Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", language)

    def _encode(self, pcm: bytes) -> Any:
        """The encoder is given little more than the note, instead of 30 s, which is up to three times as quick."""
        from faster_whisper.audio import pad_or_trim

        window = max(SHORTEST_WINDOW_SECONDS, round(audio.seconds(pcm)) + SILENCE_AFTER_SECONDS)
        padded = pad_or_trim(audio.as_samples(pcm), window * audio.RATE)
        return self._model.encode(self._model.feature_extractor(padded)[:, : window * FRAMES_A_SECOND])

    def english_features(self, pcm: bytes, text: str, is_read: bool, folder: Path | None) -> Any:
        """Of a long note, only the opening counts. None for another size of model."""
        import numpy as np

        from engine.speech import english

        opening = pcm[: SHORT_NOTE_SECONDS * audio.RATE * 2]
        words = _words(text)[: max(1, round(len(_words(text)) * len(opening) / len(pcm)))]
        with self._loaded(folder):
            encoded = self._encoded(opening)
            frames = np.array(encoded)[0]
            chances = []
            if is_read:
                tokenizer = self._tokenizer(courses.ENGLISH.code)
                tokens = tokenizer.encode(" " + " ".join(words))
                (aligned,) = self._model.model.align(encoded, tokenizer.sot_sequence, [tokens], 2 * len(frames))
                chances = aligned.text_token_probs
        return (
            english.features(audio.as_samples(opening), frames, words, chances)
            if frames.shape[1] == SCORED_WIDTH
            else None
        )

    def _judge_english(self, pcm: bytes, text: str, is_read: bool, folder: Path | None) -> Delivery:
        from engine.speech import english

        found = self.english_features(pcm, text, is_read, folder)
        return english.delivery(pcm, len(_words(text)), *(() if found is None else english.scores(found, is_read)))

    def run(self, pcm: bytes, language: str, folder: Path | None) -> Transcript:
        with self._loaded(folder):
            recognise = self._short if audio.seconds(pcm) <= SHORT_NOTE_SECONDS else self._long
            text, confidence = recognise(pcm, language)
        text = without_loops(text)
        is_english = bool(text) and Feature.IMMERSION in courses.BY_CODE[language].features
        delivery = self._judge_english(pcm, text, False, folder) if is_english else None
        return Transcript(text, confidence, "whisper", delivery)

    def _long(self, pcm: bytes, language: str) -> tuple[str, float | None]:
        options = {"beam_size": 1, "temperature": 0, "vad_filter": True, "condition_on_previous_text": False}
        segments, _ = self._model.transcribe(audio.as_samples(pcm), language=language, **options)
        speech = [segment for segment in segments if segment.no_speech_prob < NO_SPEECH]
        text = "".join(segment.text for segment in speech)
        return text, mean_probability([segment.avg_logprob for segment in speech])

    def _short(self, pcm: bytes, language: str) -> tuple[str, float | None]:
        """If the short window makes it loop, it gets all 30 s."""
        tokenizer = self._tokenizer(language)
        prompt = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        longest = min(MOST_TOKENS, TOKENS_A_SECOND * (2 + int(audio.seconds(pcm))))
        options = {"beam_size": 1, "max_length": 2 * longest, "return_scores": True}
        (result,) = self._model.model.generate(self._encoded(pcm), [prompt], **options)
        text = tokenizer.decode(result.sequences_ids[0])
        if len(result.sequences_ids[0]) >= longest - len(prompt) or _says_it_twice(text):
            return self._long(pcm, language)
        return text, mean_probability(result.scores)


def _says_it_twice(text: str) -> bool:
    letters = "".join(filter(str.isalnum, text.lower()))
    opening = letters[: max(2, min(12, len(letters) // 2))]
    return len(letters) > 3 and letters.count(opening) > 1


def _words(text: str) -> list[str]:
    """As the scorer was trained on them: in lower case, and with no marks."""
    return re.findall(r"\w[\w']*", text.lower().replace("’", "'")) or [text]
