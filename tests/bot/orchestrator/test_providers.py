"""What real providers do, as their own documents and their users' reports describe it."""

import asyncio
import re
from pathlib import Path

import pytest
from openai.types import audio_model
from openai.types.shared import chat_model

from bot import transcription
from bot.cli.doctor import run_checks
from bot.orchestrator import model as client
from bot.orchestrator.providers import body_fields, provider_at
from bot.settings import Settings
from tests.loopback.model import PROVIDERS, STALL, Raw, Reply, ToolCall, refusal
from tests.loopback.speech import assessed, phrase, word
from tests.loopback.telegram import text_of
from tests.support import sounds
from tests.support.bot import ADMIN, ANN, running, telegram_settings, until
from tests.support.chat import Chat

QUESTION = "what is the difference between 茶 and 茶叶?"
ON_THE_RECORD = "what have I been getting wrong?"
ANSWER = "It goes back two thousand years."
PHRASE = {"phrase": "你好吗？", "english": "How are you?"}


def test_no_default_model_has_a_shutdown_notice():
    for module, default in (
        (chat_model, Settings.model_fields["openai_model"].default),
        (audio_model, transcription.DEFAULT_MODEL),
    ):
        listed, _, notices = Path(module.__file__).read_text(encoding="utf-8").partition("Deprecated values")
        assert "shutdown date" in " ".join(notices.split())
        assert f'"{default}"' in listed
        assert f'"{default}"' not in notices


async def test_a_message_goes_back_whole_after_a_tool_call(new_app, model):
    [call] = ToolCall("look_up", text="茶").message["tool_calls"]
    call["extra_content"] = {"google": {"thought_signature": "abc"}}
    model.replies = [Reply(content=None, reasoning_content="hmm", tool_calls=[call]), ANSWER]
    assert "two thousand" in await Chat(new_app(**model.settings)).say(ON_THE_RECORD)
    sent_back = model.requests[1]["messages"][2]
    assert sent_back["reasoning_content"] == "hmm"
    assert sent_back["tool_calls"] == [call]


async def test_a_refused_history_is_not_sent_again_and_costs_no_later_tools(new_app, model):
    model.objects_to = lambda body: any(one["role"] == "tool" for one in body["messages"]) and "bad history"
    model.replies = [ToolCall("look_up", text="茶"), "{}", ANSWER, ANSWER]
    chat = Chat(new_app(**model.settings))
    assert "two thousand" in await chat.say(ON_THE_RECORD)
    assert len(model.requests) == 4
    await chat.say(ON_THE_RECORD)
    assert "tools" in model.requests[-1]


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_each_provider_does_prose_schemas_and_tools_and_is_then_asked_rightly_at_once(new_app, model, provider):
    model.objects_to = PROVIDERS[provider]
    model.default = lambda data: PHRASE if isinstance(data, dict) else ANSWER
    chat = Chat(new_app(**model.settings))
    chat.know(["你好", "你", "好", "吗"])
    for _ in range(2):
        before = len(model.requests)
        assert "two thousand" in await chat.say(QUESTION)
        assert "two thousand" in await chat.say(ON_THE_RECORD)
        assert "你好吗" in await chat.say("/speak greetings")
        await chat.say("/stop")
    assert len(model.requests) - before == 3
    assert ("tools" in model.requests[-2]) == (provider not in ("openai", "openrouter"))
    assert not any("tools" in request and "response_format" in request for request in model.requests)


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        ("https://api.openai.com/v1", "openai"),
        ("https://api.deepseek.com", "deepseek"),
        ("https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen"),
    ],
)
def test_what_is_declared_for_a_provider_is_what_it_takes(url, provider):
    declared = provider_at(url)
    body = body_fields(declared, declared.form, {}) | {
        "messages": [],
        "response_format": {"type": declared.form.format},
    }
    assert not PROVIDERS[provider](body)
    assert not declared.is_local


@pytest.mark.parametrize("provider", ["deepseek", "qwen", "unnamed filter"])
async def test_one_learners_refused_prompt_rests_the_model_for_nobody(new_app, model, provider):
    model.objects_to = PROVIDERS[provider]
    model.default = ANSWER
    app = new_app(**model.settings)
    for name in "abcd":
        assert "two thousand" not in await Chat(app, name).say(f"{QUESTION} FILTERED")
    assert sum("FILTERED" in str(request) for request in model.requests) == 4
    assert "two thousand" in await Chat(app, "bob").say(QUESTION)


@pytest.mark.parametrize("status", [429, 503])
async def test_a_passing_fault_is_retried(new_app, model, status):
    model.replies = [Raw(status, {}, **{"retry-after": "0"}), ANSWER]
    assert "two thousand" in await Chat(new_app(**model.settings)).say(QUESTION)


async def test_the_deadline_is_on_silence_and_one_stall_rests_nothing(new_app, model):
    model.replies = [STALL, ANSWER * 3]
    model.seconds_a_piece = 0.1
    chat = Chat(new_app(**model.settings, yidian_model_timeout=0.7))
    assert "two thousand" not in await chat.say(QUESTION)
    assert "two thousand" in await chat.say(QUESTION)


async def test_half_a_reply_is_not_shown(new_app, model):
    model.default = Reply(None, content="It goes back two")
    assert "goes back" not in await Chat(new_app(**model.settings)).say(QUESTION)


async def test_a_slow_reply_shows_that_the_tutor_is_thinking(new_app, api, model):
    async def once_shown():
        await until(lambda: "sendMessageDraft" in dict(api.calls))
        return ANSWER

    model.default = lambda _: once_shown()
    async with running(new_app(**telegram_settings(api), **model.settings), api) as phone:
        await phone.send(ANN, text=QUESTION)
    assert "two thousand" in text_of(api.sent[ANN])


async def test_a_learner_goes_before_a_story_that_is_being_prepared(new_app, model):
    app = new_app(**model.settings)
    chat = Chat(app)
    chat.know_first(300)
    chat.waits_for_background = False
    model.replies = ["no story", "no story", STALL]
    await chat.say("/story")
    await until(lambda: len(model.requests) == 3)
    model.default = lambda data: STALL if isinstance(data, dict) else ANSWER
    assert "two thousand" in await asyncio.wait_for(chat.say(QUESTION), 20)
    await until(lambda: len(model.requests) == 5)
    assert (await asyncio.wait_for(chat.say("/story"), 20)).activity == "story"
    assert len(model.requests) == 5


async def test_tools_are_tried_again_after_a_while(new_app, model, monkeypatch):
    model.refuses = {"tools"}
    model.default = ANSWER
    chat = Chat(new_app(**model.settings))
    await chat.say(ON_THE_RECORD)
    model.refuses = set()
    monkeypatch.setattr(client, "FORM_KEPT_SECONDS", 0)
    await chat.say(ON_THE_RECORD)
    assert "tools" in model.requests[-1]


async def test_the_operators_options_go_into_each_request(new_app, model):
    model.default = ANSWER
    await Chat(new_app(**model.settings, yidian_model_options='{"top_k": 3, "max_tokens": 99}')).say(QUESTION)
    assert (model.requests[0]["top_k"], model.requests[0]["max_tokens"]) == (3, 99)
    with pytest.raises(ValueError, match="JSON object"):
        new_app(yidian_model_options="enable_thinking=false")


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (Reply("length", content="", reasoning_content="let me think"), "thinking.*YIDIAN_MODEL_OPTIONS"),
        (Raw(403, {"error": {"code": "unsupported_country_region_territory", "message": "no"}}), "country or region"),
        (refusal("API key not valid. Please pass a valid API key."), "refused the key"),
        (Raw(402, {"error": {"message": "Insufficient Balance"}}), "no balance"),
    ],
)
async def test_a_failure_is_paid_for_once_and_named(new_app, model, reply, advice):
    model.default = reply
    app = new_app(**model.settings)
    await Chat(app).say(QUESTION)
    assert len(model.requests) == 1
    assert re.search(advice, app.model.health.status)


async def test_admins_are_told_once(new_app, api, model):
    model.default = Raw(401, {"error": {"message": "bad key"}})
    app = new_app(**telegram_settings(api), **model.settings)
    async with running(app, api) as phone:
        for _ in range(2):
            await phone.send(ANN, text=QUESTION)
            app.model.health._rests_until = 0
        await until(phone.settled)
    assert len(model.requests) == 2
    assert text_of(api.sent[ADMIN]).count("OPENAI_API_KEY") == 1
    assert "OPENAI_API_KEY" not in text_of(api.sent[ANN])


@pytest.mark.parametrize(("name", "field"), [("gpt-transcribe", "languages[]"), ("gpt-4o-transcribe", "language")])
async def test_a_transcriber_gets_the_language_in_its_own_form(new_app, model, tmp_path, name, field):
    chat = Chat(new_app(**model.settings, yidian_stt="openai", yidian_stt_model=name))
    await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))
    assert model.requests[0]["fields"] & {"language", "languages[]"} == {field}


async def test_the_doctor_makes_a_lessons_calls(new_app, model, azure, edge):
    model.replies = [ToolCall("look_up", text="茶"), "Tea."]
    azure.phrases = [assessed(word("你好", 90)) | phrase("你好")]
    app = new_app(
        **model.settings, **azure.as_azure, **edge.as_edge, yidian_stt="auto", yidian_stt_model="gpt-transcribe"
    )
    app.speech.recognisers = app.speech.recognisers[:2]
    checks = {check["name"]: check for check in await run_checks(app, online=True)}
    assert all(check["ok"] for check in checks.values()), checks
    assert "tools work" in checks["model"]["detail"]
    assert "upload" in model.requests[-1]
    assert len(azure.contexts) == 3
    assert (len(azure.spoken), len(edge.spoken)) == (1, 1)


async def test_the_doctor_says_what_to_change(new_app, model, edge):
    model.default = ToolCall("look_up", text="茶")
    edge.failure = 403
    checks = {
        check["name"]: check for check in await run_checks(new_app(**model.settings, **edge.as_edge), online=True)
    }
    assert "OPENAI_MODEL" in checks["model"]["detail"]
    assert [name for name, check in checks.items() if not check["ok"]] == ["model", "reference_audio"]
