import pytest

from bot.tasks.produce import ProduceTask
from engine.skills import states
from tests.support.chat import Chat
from tests.support.student import finish

DIARY = "我不有书。今天天气很好。他比我很高。我有一个猫。"


def claim(sentence, quote, replacement):
    return {
        "sentence": sentence,
        "layer": "lexical",
        "quote": quote,
        "replacement": replacement,
        "why": "It fits better.",
    }


def marked(reply, kind):
    spans = [(message["text"], span) for message in reply.messages for span in message.get("spans", [])]
    return [text[span["start"] : span["end"]] for text, span in spans if span["kind"] == kind]


@pytest.fixture
def taught(new_app, model):
    chat = Chat(new_app(**model.settings, yidian_admins="ann"))
    chat.know_first(150)
    return chat


@pytest.mark.parametrize("opening", ["/write ", "correct my diary: ", "check this\n", "帮我改一下："])
async def test_the_learner_tries_first_and_two_at_a_time(chat, opening):
    reply = await chat.say(opening + DIARY)
    assert "4 sentences" in reply
    assert "only the common mistakes" in reply
    assert len(marked(reply, "bold")) == 2
    assert "没" not in reply
    reply = await chat.say("我没有书")
    assert reply.text.startswith("✓")
    assert "不有" in marked(reply, "strike")[0] or marked(reply, "strike")[0] == "不"
    reply = await chat.tap("Show the change")
    assert "Correction" in reply
    assert "猫" in await chat.tap("Next (1 more)")
    assert "had in mind" in await chat.say("我有一条猫")
    assert chat.last.activity is None
    assert chat.count("claims", "status != 'closed'") == 3


async def test_repeating_the_mistake_is_no_repair(chat):
    await chat.say("/write 他比我很高。")
    assert "✓" not in await chat.say("他比我很高")


async def test_what_is_left_unchecked_is_said(chat):
    reply = await chat.say("/write I had no time. " + "今天天气很好。" * 300 + "我不有书。")
    assert "not in Mandarin" in reply
    assert "2000 characters" in reply
    assert "I would change 1 thing" in await chat.tap("Check the rest")


async def test_a_models_suggestion_lowers_nothing_and_can_be_practised(taught, model):
    model.replies = [{"claims": [claim(1, "看书", "读书"), claim(1, "not there", "x"), claim(7, "我", "你")]}]
    before = states.with_prefix(taught.record)
    assert "Suggestion" in await taught.say("/write 我在大学看书。")
    await taught.tap("Show the change")
    await taught.tap("Practise")
    taught.wait(days=1)
    model.default = "no plan"
    assert "earlier slip" in await taught.say("/review")
    last = (await finish(taught))[-1]
    assert isinstance(last, ProduceTask)
    assert last.target.answer == "我在大学读书。"
    assert [
        skill for skill in states.with_prefix(taught.record) if skill.startswith("e_") and skill not in before
    ] == []
    assert taught.count("claims", "json_extract(body, '$.practising')") == 0


async def test_a_confirmed_suggestion_shows_no_internal_id(taught, model):
    model.replies = [{"claims": [claim(1, "看书", "读书")]}]
    await taught.say("/write 我在大学看书。")
    await taught.say("/stop")
    await taught.say("/claims")
    await taught.tap("Confirm")
    taught.wait(days=1)
    await taught.say("what mistakes do I keep making?")
    await taught.say("/review")
    await finish(taught)
    assert not any("model-" in reply for _, reply in taught.log)
    assert any("This has one mistake" in reply for _, reply in taught.log)


async def test_a_long_text_goes_to_the_model_in_parts_and_a_failed_part_is_named(taught, model):
    model.default = lambda data: {"claims": []} if len(data["sentences"]) == 10 else "no JSON"
    assert "did not check 5 sentences" in await taught.say("/write " + "今天天气很好。" * 25)


async def test_english_is_checked_in_english(chat):
    await chat.say("/settings course en")
    await chat.say("/write He go to school every day. It is far.")
    assert "Right." in await chat.say("He goes to school every day.")
