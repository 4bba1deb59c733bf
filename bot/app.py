"""All the wiring. Each part is built and imported when it is first asked for, as most JSON commands need few."""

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
    from engine.speech.whisper import Whisper


class App:
    """The parts of one Yidian, made from its settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.data_dir = settings.yidian_data_dir
        self.cache_dir = settings.yidian_cache_dir
        self.retention = Retention(
            recordings=settings.yidian_keep_recordings_days,
            backups=settings.yidian_keep_backups_days,
            caches=settings.yidian_keep_caches_days,
        )
        self.budgets: dict[Service, Budget] = {
            "model": Budget(settings.yidian_learner_daily_tokens, settings.yidian_daily_tokens),
            "azure": Budget(settings.yidian_learner_daily_azure_seconds, settings.yidian_daily_azure_seconds),
        }

    def start_logging(self, quiet: bool = False) -> None:
        from bot import logs

        level = self.settings.yidian_log_level
        if quiet and level == "INFO":
            level = "WARNING"
        logs.configure(level, self.settings.secrets)

    @cached_property
    def database(self) -> Database:
        return Database(self.data_dir, self.settings.yidian_synchronous)

    @cached_property
    def lexicon(self) -> Lexicon:
        return open_lexicon(self.cache_dir)

    @cached_property
    def endpoint(self) -> "Endpoint":
        from bot.orchestrator.endpoint import Endpoint

        settings = self.settings
        return Endpoint(settings.openai_api_key.get_secret_value(), settings.openai_base_url, settings.proxy)

    @cached_property
    def model(self) -> "Model | None":
        from bot.orchestrator.model import Model

        settings = self.settings
        if not settings.has_model:
            return None
        return Model(
            self.endpoint,
            settings.openai_model,
            settings.yidian_model_timeout,
            settings.yidian_model_options,
            has_every_job=settings.yidian_model_jobs == "all",
        )

    @cached_property
    def speech(self) -> "Speech":
        from engine.speech.assessors import SoundAssessor
        from engine.speech.azure import Azure
        from engine.speech.service import Speech
        from engine.speech.synthesis import Synthesiser

        settings = self.settings
        azure = None
        if settings.has_azure:
            azure = Azure(
                key=settings.azure_speech_key.get_secret_value(),
                region=settings.azure_speech_region,
                host=settings.azure_speech_host,
                concurrency=settings.yidian_azure_concurrency,
                deadline=settings.yidian_speech_timeout,
                voice_host=settings.azure_tts_host,
                proxy=settings.proxy,
            )
        synthesiser = Synthesiser(
            choice=settings.yidian_tts,
            azure=azure,
            folder=self.cache_dir / "audio",
            deadline=settings.yidian_speech_timeout,
            edge_url=settings.yidian_edge_tts_url,
            lexicon=self.lexicon,
            proxy=settings.proxy,
        )
        sounds = SoundAssessor(self._whisper, self.cache_dir) if self._whisper else None
        return Speech(azure, synthesiser, self._recognisers(azure), sounds, self.wanted_whisper)

    @cached_property
    def _whisper(self) -> "Whisper | None":
        from engine.speech import whisper
        from engine.speech.hub import Hub

        hub = Hub(self.settings.hf_endpoint, self.settings.proxy)
        return (
            whisper.Whisper(self.settings.yidian_whisper_model, self.cache_dir, hub) if whisper.is_installed() else None
        )

    @property
    def wanted_whisper(self) -> "Whisper | None":
        """The sound scorer needs its model too, so it is wanted whichever recogniser comes first."""
        return None if self.settings.yidian_stt == "off" else self._whisper

    def _recognisers(self, azure: "Azure | None") -> "list[Recogniser]":
        from bot.transcription import DEFAULT_MODEL, EndpointRecogniser

        settings = self.settings
        # Most local model servers do not transcribe, so theirs is used only when asked for.
        transcribes = settings.yidian_stt_model or settings.yidian_stt == "openai" or not settings.openai_base_url
        found: dict[str, Recogniser] = {}
        if azure:
            found["azure"] = azure
        if settings.has_model and transcribes:
            found["openai"] = EndpointRecogniser(self.endpoint, settings.yidian_stt_model or DEFAULT_MODEL)
        if self._whisper:
            found["whisper"] = self._whisper
        return [recogniser for name, recogniser in found.items() if settings.yidian_stt in ("auto", name)]

    @cached_property
    def tutor(self) -> "Tutor":
        from bot.channels.terminal import fetch
        from bot.kernel.services import LessonTimes, Services
        from bot.tutor.tutor import Tutor

        settings = self.settings
        self.check_content()
        lesson_times = LessonTimes(
            warm_up=settings.yidian_lesson_warm_up_minutes,
            main=settings.yidian_lesson_main_minutes,
            wrap_up=settings.yidian_lesson_wrap_up_minutes,
            gap=settings.yidian_lesson_gap_minutes,
            absence=settings.yidian_lesson_absence_minutes,
        )
        services = Services(
            database=self.database,
            lexicon=self.lexicon,
            speech=self.speech,
            model=self.model,
            budgets=self.budgets,
            lesson_times=lesson_times,
            admins=settings.admins,
            data_dir=self.data_dir,
            content_dir=settings.yidian_content_dir,
            fetch=fetch,
            allowed_users=settings.allowed_users,
            tells_of_distress=settings.yidian_distress_alerts,
            helpline=settings.yidian_helpline,
        )
        return Tutor(services)

    def check_content(self) -> None:
        """An operator's bad file stops the start, instead of failing a learner later."""
        from engine.content.checks import check_own_content

        if self.settings.yidian_content_dir:
            check_own_content(self.settings.yidian_content_dir)

    def telegram(self) -> "Telegram":
        from bot.channels.telegram.channel import Telegram, make_bot
        from bot.tutor.gate import Gate

        settings = self.settings
        token = settings.telegram_bot_token.get_secret_value()
        bot = make_bot(token, settings.telegram_api_url, settings.yidian_rate_limiter, settings.proxy)
        gate = Gate(self.database, settings.admins, settings.allowed_users, settings.yidian_messages_per_minute)
        return Telegram(bot, self.tutor, gate, settings.yidian_rate_limiter)

    async def close(self) -> None:
        if "tutor" in vars(self):
            await self.tutor.services.background.cancel()
        if "endpoint" in vars(self):
            await self.endpoint.close()
        if "database" in vars(self):
            await vars(self).pop("database").finish()
        if "lexicon" in vars(self):
            vars(self).pop("lexicon").close()
