"""All the wiring. Each part is built, and its imports paid for, when it is first asked for."""

from functools import cached_property
from typing import TYPE_CHECKING

from bot.settings import Settings
from engine.lexicon.compiled import open_lexicon
from engine.lexicon.lexicon import Lexicon
from engine.store.database import Database
from engine.store.upkeep import Retention
from engine.store.usage import Budget, Service

if TYPE_CHECKING:
    from bot.channels.telegram.channel import Telegram
    from bot.orchestrator.endpoint import Endpoint
    from bot.orchestrator.model import Model
    from bot.tutor.tutor import Tutor
    from engine.speech.azure import Azure
    from engine.speech.service import Speech
    from engine.speech.transcripts import Recogniser


class App:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.data_dir, self.cache_dir = settings.yidian_data_dir, settings.yidian_cache_dir
        self.retention = Retention(
            settings.yidian_keep_recordings_days, settings.yidian_keep_backups_days, settings.yidian_keep_caches_days
        )
        self.budgets: dict[Service, Budget] = {
            "model": Budget(settings.yidian_learner_daily_tokens, settings.yidian_daily_tokens),
            "azure": Budget(settings.yidian_learner_daily_azure_seconds, settings.yidian_daily_azure_seconds),
        }

    def start_logging(self, quiet: bool = False) -> None:
        from bot import logs

        logs.configure(
            "WARNING" if quiet and self.settings.yidian_log_level == "INFO" else self.settings.yidian_log_level,
            self.settings.secrets,
        )

    @cached_property
    def database(self) -> Database:
        return Database(self.data_dir, self.settings.yidian_synchronous)

    @cached_property
    def lexicon(self) -> Lexicon:
        return open_lexicon(self.cache_dir)

    @cached_property
    def endpoint(self) -> "Endpoint":
        from bot.orchestrator.endpoint import Endpoint

        return Endpoint(self.settings.openai_api_key.get_secret_value(), self.settings.openai_base_url)

    @cached_property
    def model(self) -> "Model | None":
        from bot.orchestrator.model import Model

        return (
            Model(self.endpoint, self.settings.openai_model, self.settings.yidian_model_timeout)
            if self.settings.has_model
            else None
        )

    @cached_property
    def speech(self) -> "Speech":
        from engine.speech.azure import Azure
        from engine.speech.service import Speech
        from engine.speech.synthesis import Synthesiser

        settings = self.settings
        place = settings.azure_speech_key.get_secret_value(), settings.azure_speech_region, settings.azure_speech_host
        azure = (
            Azure(*place, settings.yidian_azure_concurrency, settings.yidian_speech_timeout)
            if settings.has_azure
            else None
        )
        synthesiser = Synthesiser(
            settings.yidian_tts,
            azure,
            self.cache_dir / "audio",
            settings.yidian_speech_timeout,
            settings.yidian_edge_tts_url,
        )
        return Speech(azure, synthesiser, self._recognisers(azure))

    def _recognisers(self, azure: "Azure | None") -> "list[Recogniser]":
        from bot.orchestrator.transcription import EndpointRecogniser
        from engine.speech import whisper

        settings = self.settings
        # Most local model servers do not transcribe, so theirs is used only when asked for.
        transcribes = settings.yidian_stt_model or settings.yidian_stt == "openai" or not settings.openai_base_url
        found: dict[str, Recogniser | None] = {
            "azure": azure,
            "openai": EndpointRecogniser(self.endpoint, settings.yidian_stt_model or "gpt-transcribe")
            if settings.has_model and transcribes
            else None,
            "whisper": whisper.Whisper(settings.yidian_whisper_model, self.cache_dir)
            if whisper.is_installed()
            else None,
        }
        return [
            recogniser for name, recogniser in found.items() if recogniser and settings.yidian_stt in ("auto", name)
        ]

    @cached_property
    def tutor(self) -> "Tutor":
        from bot.activities.turn import LessonTimes, Services
        from bot.channels.terminal import fetch
        from bot.tutor.tutor import Tutor

        settings = self.settings
        times = LessonTimes(*(getattr(settings, f"yidian_lesson_{name}_minutes") for name in LessonTimes._fields))
        self.check_content()
        return Tutor(
            Services(
                self.database,
                self.lexicon,
                self.speech,
                self.model,
                self.budgets,
                times,
                settings.admins,
                self.data_dir,
                settings.yidian_content_dir,
                fetch,
            )
        )

    def check_content(self) -> None:
        """An operator's bad file stops the start, instead of failing a learner later."""
        from engine.content.checks import check_own_content

        if self.settings.yidian_content_dir:
            check_own_content(self.settings.yidian_content_dir)

    def telegram(self) -> "Telegram":
        from bot.channels.telegram.channel import Telegram, make_bot
        from bot.tutor.gate import Gate

        settings = self.settings
        bot = make_bot(
            settings.telegram_bot_token.get_secret_value(), settings.telegram_api_url, settings.yidian_rate_limiter
        )
        gate = Gate(self.database, settings.admins, settings.allowed_users, settings.yidian_messages_per_minute)
        return Telegram(bot, self.tutor, gate, settings.yidian_rate_limiter)

    async def close(self) -> None:
        if "endpoint" in vars(self):
            await self.endpoint.close()
        for name in ("database", "lexicon"):
            if name in vars(self):
                vars(self).pop(name).close()
