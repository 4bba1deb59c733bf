"""What works, what is missing, and which setting mends it."""

import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

from bot.app import App
from bot.orchestrator import jobs
from bot.orchestrator.requests import Rejected, Request
from bot.orchestrator.tools import Toolbox
from engine import courses
from engine.content import library
from engine.errors import BackendFailed, YidianError
from engine.speech import audio
from engine.speech.whisper import Whisper
from engine.store import ledger
from engine.store.database import is_whole
from engine.store.learners import Learner
from engine.store.record import Record
from engine.store.usage import Meter

_ONE_SECOND = bytes(audio.BYTES_PER_SECOND)
Check = Callable[[App, bool], Awaitable[str]]


async def _database(app: App, online: bool) -> str:
    if not is_whole(app.database.reader):
        raise BackendFailed(f"{app.database.path} is damaged. Restore a backup.")
    return str(app.database.path)


async def _ledger(app: App, online: bool) -> str:
    path = app.data_dir / ledger.FILE_NAME
    set_aside = app.data_dir / ledger.DAMAGED_NAME
    lost = "A restore of an older backup may undo erasures made since the last one."
    if ledger.read(app.data_dir) is None:
        raise BackendFailed(f"{path} is damaged, and will be made again from the backups. {lost}")
    if set_aside.exists():
        raise BackendFailed(f"{path} was made again from the backups. {lost} Make a backup, and delete {set_aside}.")
    return str(path)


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
    if settings.admins and not any(map(str.isdecimal, settings.admins)):
        raise BackendFailed("YIDIAN_ADMINS has no Telegram id, so nobody is an admin there. The bot tells you your id.")
    closed = "" if settings.admins or settings.allowed_users else "; nobody is let in until YIDIAN_ADMINS is set"
    if online:
        channel = app.telegram()
        try:
            await channel.connect()
            return f"@{channel.bot.username}{closed}"
        finally:
            await channel.bot.shutdown()
    return f"token set, not tried{closed}"


class _CountingToolbox(Toolbox):
    calls = 0

    def run(self, name: str, arguments: str) -> str:
        self.calls += 1
        return super().run(name, arguments)


async def _model(app: App, online: bool) -> str:
    """Online, it is a whole exchange: a tool call, its result, and an answer."""
    if app.model is None:
        return "off: the built-in planner teaches (OPENAI_API_KEY or OPENAI_BASE_URL adds a model)"
    if not online:
        return f"{app.model.name}, {app.model.health.status}"
    tools = _CountingToolbox(
        Record(app.database.reader, Learner.unknown("doctor"), datetime.now(UTC), app.lexicon), ["look_up"]
    )
    messages = [{"role": "user", "content": "Call look_up on 茶, then give its meaning."}]
    request: Request[str] = Request("doctor", messages, str, tools=tools)
    try:
        await app.model.propose(request, _meter(app))
    except Rejected as error:
        raise BackendFailed(f"{app.model.name} gave no usable answer: {error} Try another OPENAI_MODEL.") from None
    notes = [f"{app.model.name}, working"]
    if not app.model.form.tools:
        notes.append("it refuses tools, and will tutor less well: another OPENAI_MODEL may take them")
    else:
        notes.append("tools work" if tools.calls else "it takes tools, but called none")
    return "; ".join([*notes, *jobs.described(app.database.reader, app.model)])


def _meter(app: App) -> Meter:
    return Meter(app.database, app.budgets, None, time.time())


async def _azure(app: App, online: bool) -> str:
    if app.speech.azure is None:
        return "off: only tones are scored (AZURE_SPEECH_KEY adds sounds and English)"
    if online:
        for course in courses.BY_CODE.values():
            await app.speech.azure.assess(_ONE_SECOND, course.first_phrase, course.code, _meter(app))
    return app.speech.azure.health.status


async def _azure_voices(app: App, online: bool) -> str:
    if app.speech.azure is None or app.settings.yidian_tts == "off":
        return "off"
    if online:
        course = courses.MANDARIN
        await app.speech.azure.synthesise(course.first_phrase, course.voice, "+0%", _meter(app))
    return app.speech.azure.voice_health.status


async def _reference_audio(app: App, online: bool) -> str:
    synthesiser = app.speech.synthesiser
    if app.settings.yidian_tts == "off" or not (synthesiser.uses_edge or app.speech.azure):
        return "off (YIDIAN_TTS)"
    if not online:
        return f"{app.settings.yidian_tts}, not tried"
    # The cache has no recording of this moment.
    made = await synthesiser.speak(f"{datetime.now(UTC):%H:%M:%S}", _meter(app))
    made.path.unlink()
    if synthesiser.health.problem:
        raise BackendFailed(f"{synthesiser.health.problem} Azure stands in; YIDIAN_TTS=azure would skip the wait.")
    return made.backend


async def _speech_to_text(app: App, online: bool) -> str:
    names = []
    for recogniser in app.speech.recognisers:
        if isinstance(recogniser, Whisper) and recogniser.needs_download():
            names.append("Whisper (its model is downloaded when first needed)")
            continue
        if online:
            await recogniser.transcribe(_ONE_SECOND, courses.MANDARIN.code, _meter(app))
        names.append(recogniser.health.name)
    return ", then ".join(names) or "off: learners type (Azure, OpenAI or the whisper extra adds it)"


CHECKS: list[Check] = [
    _database,
    _ledger,
    _dictionary,
    _content,
    _ffmpeg,
    _tone_scorer,
    _telegram,
    _model,
    _azure,
    _azure_voices,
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
