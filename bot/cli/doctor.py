"""What works, what is missing, and which setting mends it."""

import time
from collections.abc import Awaitable, Callable
from typing import Any

from bot.app import App
from bot.orchestrator.endpoint import translated_errors
from engine import courses
from engine.content import library
from engine.errors import BackendFailed, YidianError
from engine.speech import audio
from engine.store.database import is_whole
from engine.store.usage import Meter

Check = Callable[[App, bool], Awaitable[str]]


async def _database(app: App, online: bool) -> str:
    if not is_whole(app.database.reader):
        raise BackendFailed(f"{app.database.path} is damaged. Restore a backup.")
    return str(app.database.path)


async def _dictionary(app: App, online: bool) -> str:
    return f"{len(app.lexicon.teaching_order)} HSK words, in {app.lexicon.path}"


async def _content(app: App, online: bool) -> str:
    app.check_content()
    scenarios = library.scenarios(app.settings.yidian_content_dir)
    return f"{len(scenarios)} scenarios, {len(library.stories())} stories, {len(library.grammar())} grammar points"


async def _ffmpeg(app: App, online: bool) -> str:
    await audio.decode(await audio.encode(bytes(audio.BYTES_PER_SECOND), "ogg"), 5)
    return "Opus encodes and decodes"


async def _tone_scorer(app: App, online: bool) -> str:
    from engine.speech.tones.scorer import shipped_networks

    return f"weights from {len(shipped_networks().trained_on)} speakers"


async def _telegram(app: App, online: bool) -> str:
    settings = app.settings
    if not settings.telegram_bot_token:
        return "off: set TELEGRAM_BOT_TOKEN to run the bot"
    closed = "" if settings.admins or settings.allowed_users else "; nobody is let in until YIDIAN_ADMINS is set"
    if online:
        channel = app.telegram()
        try:
            await channel.connect()
            return f"@{channel.bot.username}{closed}"
        finally:
            await channel.bot.shutdown()
    return f"token set, not tried{closed}"


async def _model(app: App, online: bool) -> str:
    if app.model is None:
        return "off: the built-in planner teaches (OPENAI_API_KEY or OPENAI_BASE_URL adds a model)"
    if online:
        client = await app.endpoint.client()
        async with app.model.health.call(app.settings.yidian_model_timeout):
            with translated_errors("OPENAI_MODEL"):
                await client.chat.completions.create(
                    model=app.model.name, messages=[{"role": "user", "content": "Reply with OK."}]
                )
    return f"{app.model.name}, {app.model.health.status}"


def _meter(app: App) -> Meter:
    return Meter(app.database, app.budgets, None, time.time())


async def _azure(app: App, online: bool) -> str:
    if app.speech.azure is None:
        return "off: only tones are scored (AZURE_SPEECH_KEY adds sounds and English)"
    if online:
        course = courses.MANDARIN
        await app.speech.azure.assess(bytes(audio.BYTES_PER_SECOND), course.first_phrase, course.code, _meter(app))
    return app.speech.azure.health.status


async def _reference_audio(app: App, online: bool) -> str:
    if not app.speech.synthesiser.available:
        return "off (YIDIAN_TTS)"
    if online:
        return (await app.speech.synthesiser.speak(str(int(time.time()) % 100), _meter(app))).backend
    return f"{app.settings.yidian_tts}, not tried"


async def _speech_to_text(app: App, online: bool) -> str:
    names = [recogniser.health.name for recogniser in app.speech.recognisers]
    return ", then ".join(names) or "off: learners type (Azure, OpenAI or the whisper extra adds it)"


CHECKS: list[Check] = [
    _database,
    _dictionary,
    _content,
    _ffmpeg,
    _tone_scorer,
    _telegram,
    _model,
    _azure,
    _reference_audio,
    _speech_to_text,
]


async def run_checks(app: App, online: bool) -> list[dict[str, Any]]:
    results = []
    for check in CHECKS:
        try:
            ok = True
            detail = await check(app, online)
        except (YidianError, OSError) as error:
            ok = False
            detail = str(error)
        results.append({"name": check.__name__[1:], "ok": ok, "detail": detail})
    return results
