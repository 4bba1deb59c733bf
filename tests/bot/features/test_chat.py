import pytest

from tests.support.chat import Chat


def says(text, **claim):
    claims = [{"layer": "lexical", "why": "It fits better.", **claim}] if claim else []
    return {"line": {"text": text, "english": "In English."}, "claims": claims}


@pytest.fixture
def taught(new_app, model):
    chat = Chat(new_app(**model.settings))
    chat.know_first(300)
    return chat


async def test_without_a_model_the_nearest_scene_is_offered(chat):
    await chat.say("/chat taking a taxi")
    assert chat.last.buttons.popitem()[1] == "/scenario list"
    assert list(chat.last.buttons.values()) == ["/scenario taxi"]


async def test_a_chat_has_targets_glosses_an_end_and_two_corrections(taught, model):
    model.replies = [
        says("你喜欢吃火锅吗？"),
        says("是吗？"),
        says("是吗？"),
        says("很好。", quote="看", replacement="读"),
    ]
    model.default = says("你今天想吃什么？")
    reply = await taught.say("/chat food")
    assert "火锅 huǒguō" in reply
    target = taught.activity.targets[0]
    replies = [
        await taught.say(text)
        for text in ["我不有钱。", "他比我很高。", "我看书。", f"我喜欢{target}。", *["好。"] * 4]
    ]
    assert [bool(one.activity) for one in replies] == [True] * 7 + [False]
    assert [one.text.count("Correction") for one in replies] == [0] * 7 + [2]
    assert "1 of the 3 words" in taught.last
    assert "1 more" in taught.last
    assert taught.count("claims") == 2
    await taught.tap("Add the new words")
    assert taught.card("火锅")


async def test_a_hard_line_goes_back_and_a_dead_model_ends_the_chat(taught, model):
    model.replies = [says("政府宣布经济改革取得显著成效。"), says("你好吗？")]
    assert "你好吗" in await taught.say("/chat")
    assert "not known" in model.requests[1]["messages"][-1]["content"]
    assert "还有呢" in await taught.say("我很好。")
    assert "stopped answering" in await taught.say("我喝茶。")


async def test_a_question_in_a_chat_takes_no_turn(taught, model):
    model.replies = [says("你好吗？")]
    await taught.say("/chat")
    assert "出租车" in await taught.say("how do i say taxi")
    assert "In English." in await taught.tap("Translate")
    assert taught.activity.turns == 0
