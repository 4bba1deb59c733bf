"""What real providers do, as their own documents and their users' reports describe it."""

import re
from pathlib import Path

import pytest
from openai.types import audio_model
from openai.types.shared import chat_model

from bot import transcription
from bot.cli.doctor import run_checks
from bot.orchestrator import dialects
from bot.settings import Settings
from tests.loopback.model import Raw, Reply, ToolCall
from tests.loopback.speech import assessed, phrase, word
from tests.loopback.telegram import text_of
from tests.support import sounds
from tests.support.bot import ADMIN, ANN, running, telegram_settings, until
from tests.support.chat import Chat

QUESTION = "what is the history of tea in Sichuan?"
ANSWER = {"messages": ["It goes back two thousand years."]}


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
    assert "two thousand" in await Chat(new_app(**model.settings)).say(QUESTION)
    sent_back = model.requests[1]["messages"][2]
    assert sent_back["reasoning_content"] == "hmm"
    assert sent_back["tool_calls"] == [call]


async def test_a_refused_history_is_not_sent_again_and_costs_no_later_tools(new_app, model):
    model.objects_to = lambda body: any(one["role"] == "tool" for one in body["messages"]) and "bad history"
    model.replies = [ToolCall("look_up", text="茶"), ANSWER, ANSWER]
    chat = Chat(new_app(**model.settings))
    assert "two thousand" in await chat.say(QUESTION)
    assert len(model.requests) == 3
    await chat.say(QUESTION)
    assert "tools" in model.requests[-1]


@pytest.mark.parametrize(
    ("field", "value", "objection"),
    [
        ("reasoning_effort", "none", "Function tools with reasoning_effort are not supported"),
        ("enable_thinking", False, "parameter.enable_thinking must be set to false for non-streaming calls"),
        ("max_completion_tokens", 6000, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("max_tokens", 1500, "'max_tokens' is too large: this model's maximum context length is 8192"),
    ],
)
async def test_a_field_that_a_refusal_names_is_changed_and_the_tools_stay(new_app, model, field, value, objection):
    model.objects_to = lambda body: body.get(field, "absent") != value and objection
    model.default = ANSWER
    chat = Chat(new_app(**model.settings))
    for _ in range(2):
        assert "two thousand" in await chat.say(QUESTION)
    assert ["tools" in request for request in model.requests] == [True] * 3


async def test_tools_are_tried_again_after_a_while(new_app, model, monkeypatch):
    model.refuses = {"tools"}
    model.default = ANSWER
    chat = Chat(new_app(**model.settings))
    await chat.say(QUESTION)
    model.refuses = set()
    monkeypatch.setattr(dialects, "REMEMBERED_SECONDS", 0)
    await chat.say(QUESTION)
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
    model.replies = [ToolCall("look_up", text="茶"), {"meaning": "tea"}]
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
    model.default = "Sure! Tea."
    edge.failure = 403
    checks = {
        check["name"]: check for check in await run_checks(new_app(**model.settings, **edge.as_edge), online=True)
    }
    assert "OPENAI_MODEL" in checks["model"]["detail"]
    assert [name for name, check in checks.items() if not check["ok"]] == ["model", "reference_audio"]
