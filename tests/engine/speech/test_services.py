"""Azure, the model hub and proxies, as they really behave."""

import asyncio
import json

import pytest
from aiohttp import web

from bot.cli.doctor import run_checks
from bot.tasks.card import CardTask
from engine.coaching.assessed import coach
from engine.errors import BackendFailed
from engine.ids import word_id
from engine.speech import hub
from engine.speech.assessment import parse
from engine.store.usage import Meter
from tests.loopback.proxy import ProxyServer
from tests.loopback.server import Server
from tests.loopback.speech import assessed, phrase, word
from tests.support import sounds
from tests.support.bot import ANN, running, telegram_settings
from tests.support.chat import Chat


def meter(app):
    return Meter(app.database, app.budgets, None, 0)


async def test_a_note_of_nearly_three_minutes_is_transcribed(new_app, azure):
    azure.phrases = [phrase("I like trains.")]
    app = new_app(**azure.as_azure)
    heard = await app.speech.azure.transcribe(sounds.buzz(1) * 170, "en", meter(app))
    assert heard.text == "I like trains."


async def test_words_are_taken_where_azure_displays_digits(new_app, azure, tmp_path):
    azure.phrases = [phrase("8。")]
    azure.phrases[0]["NBest"][0]["Lexical"] = "八"
    chat = Chat(new_app(**azure.as_azure, yidian_stt="azure"))
    await chat.put(CardTask(item=word_id("八"), kind="word"))
    reply = await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))
    assert "I heard: 八" in reply
    assert "✓" in reply


@pytest.mark.parametrize(
    ("reference", "unexpected", "missing", "note"),
    [
        ("good morning", 0.9, 0.1, 'pause before "morning"'),
        ("good morning", 0.7, 1.0, ""),
        ("good, morning", 0.9, 0.1, ""),
        ("good, morning", 0.0, 1.0, 'Leave a short pause before "morning"'),
    ],
)
def test_a_break_is_a_confidence(reference, unexpected, missing, note):
    second = word("morning", 95)
    pause = {
        "ErrorTypes": ["None"],
        "UnexpectedBreak": {"Confidence": unexpected},
        "MissingBreak": {"Confidence": missing},
    }
    second["PronunciationAssessment"]["Feedback"] = {"Prosody": {"Break": pause}}
    coaching = coach(parse(json.dumps(assessed(word("good", 95), second)), reference))
    assert coaching.focus == ("rhythm" if note else "accuracy")
    assert note in " ".join(coaching.notes)


async def test_synthesis_has_its_own_host_and_health(new_app, azure, edge):
    edge.failure = 401
    azure.phrases = [assessed(word("你好", 90))]
    app = new_app(**azure.as_azure, azure_tts_host=f"ws://{edge.address}", yidian_tts="azure")
    with pytest.raises(BackendFailed):
        await app.speech.synthesiser.speak("你好", meter(app))
    assert edge.urls
    assert not app.speech.synthesiser.available
    assert (await app.speech.azure.assess(sounds.buzz(), "你好", "zh", meter(app))).usable


class Files(Server):
    """It goes silent halfway through its first answer."""

    content = bytes(range(256)) * 400

    def __init__(self):
        self.ranges = []

    async def handle(self, request):
        start = request.http_range.start or 0
        self.ranges.append(start)
        response = web.StreamResponse(status=206 if start else 200)
        response.content_length = len(self.content) - start
        await response.prepare(request)
        await response.write(self.content[start:] if start else self.content[:5000])
        if not start:
            await asyncio.sleep(60)
        return response


async def test_a_stalled_download_ends_and_goes_on_from_where_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "SILENCE_SECONDS", 0.2)
    monkeypatch.setattr(hub, "TRIES", 1)
    async with Files() as files:
        fetch = hub.Hub(f"http://{files.address}").fetch
        with pytest.raises(BackendFailed, match="HF_ENDPOINT"):
            await asyncio.to_thread(fetch, "openai/whisper-tiny", "config.json", tmp_path)
        await asyncio.to_thread(fetch, "openai/whisper-tiny", "config.json", tmp_path)
    assert files.ranges == [0, 5000]
    assert (tmp_path / "config.json").read_bytes() == Files.content


async def test_no_learner_waits_for_a_download(new_app, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.speech.whisper.is_installed", lambda: True)
    monkeypatch.setattr(hub, "TRIES", 1)
    async with Files() as files:
        app = new_app(yidian_stt="whisper", hf_endpoint=f"http://{files.address}")
        chat = Chat(app)
        await chat.put(CardTask(item=word_id("茶"), kind="word"))
        assert "type it" in await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))
        assert app.speech.recognisers[0].health.problem is None


def elsewhere(settings):
    """The same servers under a name that only the proxy knows."""
    return {name: str(value).replace("127.0.0.1", "far.invalid") for name, value in settings.items()}


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
async def test_every_service_goes_through_the_proxy(new_app, api, model, azure, edge, scheme):
    model.default = {"meaning": "tea"}
    azure.phrases = [assessed(word("你好", 90))]
    settings = elsewhere(telegram_settings(api) | model.settings | azure.as_azure | edge.as_edge)
    async with ProxyServer() as proxy:
        app = new_app(**settings, yidian_proxy=f"{scheme}://{proxy.address}")
        checks = await run_checks(app, online=True)
        assert all(check["ok"] for check in checks), checks
        async with running(app, api) as phone:
            await phone.send(ANN, text="/stop")
    assert model.requests
    assert set(proxy.hosts) == {"far.invalid"}


async def test_loopback_goes_direct_whatever_the_environment_says(new_app, api, model, monkeypatch):
    model.default = {"meaning": "tea"}
    async with ProxyServer() as proxy:
        monkeypatch.setenv("all_proxy", f"socks://{proxy.address}")
        app = new_app(**telegram_settings(api), **model.settings, all_proxy=f"socks://{proxy.address}")
        assert all(check["ok"] for check in await run_checks(app, online=True))
    assert proxy.hosts == []


def test_a_proxy_of_another_kind_is_named(new_app):
    with pytest.raises(ValueError, match="socks5://host:port"):
        new_app(yidian_proxy="socks4://127.0.0.1:1080")
