import pytest

from bot.tasks.produce import ProduceTask
from engine.courses.judging import Target
from engine.skills import graph, states
from tests.bot.orchestrator.test_proposals import SCENE
from tests.support import sounds
from tests.support.chat import Chat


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
    claim = {"sentence": 1, "layer": "lexical", "quote": "看", "replacement": "读", "why": "It fits better."}
    model.by_schema["ProofreadProposal"] = {"claims": [claim]}
    model.replies = ["你喜欢吃火锅吗？"]
    model.default = "你今天想吃什么？"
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


async def test_a_question_in_a_chat_takes_no_turn(taught, model):
    model.replies = ["你好吗？", "How are you?"]
    await taught.say("/chat")
    assert "出租车" in await taught.say("how do i say taxi")
    assert "How are you?" in await taught.tap("Translate")
    assert taught.activity.turns == 0


async def test_a_hard_word_is_glossed_and_a_dead_model_ends_the_chat(taught, model):
    model.replies = ["政府宣布了什么？"]
    assert "宣布 xuānbù" in await taught.say("/chat")
    assert "no usable line" in await taught.say("我很好。")
    assert "stopped answering" in await taught.say("我喝茶。")


async def test_a_scene_is_open_and_only_code_credits_it(taught, model):
    model.replies = ["你要什么？", "三块不行，四块吧。", "好，给你。[DONE]"]
    await taught.say("/scenario market")
    assert "四块吧" in await taught.say("三块一个，我都买，行不行？")
    assert [one["role"] for one in model.requests[-1]["messages"]] == ["system", "user", "assistant", "user"]
    assert "the stallholder" in model.requests[-1]["messages"][0]["content"]
    reply = await taught.say("好。")
    assert "reached your goal" in reply
    assert "[DONE]" not in reply
    assert states.get(taught.record, graph.scenario_skill("market")) == "unknown"
    model.default = "好的。"
    await taught.tap("Again")
    for errand in taught.activity.scene.errands:
        await taught.say(errand.target.answer)
    await taught.tap("Finish")
    assert states.get(taught.record, graph.scenario_skill("market")) != "unknown"


async def test_the_learners_own_scenes_are_listed_and_a_card_can_be_followed(taught, model):
    model.replies = [SCENE]
    model.default = "你好！"
    assert (await taught.say("/scenario borrowing a novel")).activity == "chat"
    assert "To get it back today." in model.requests[-1]["messages"][0]["content"]
    await taught.say("/scenario list")
    assert "Borrow a book" in await taught.tap("Borrowing a book")
    await taught.say("/scenario market")
    assert (await taught.tap("Step by step")).activity == "scenario"


@pytest.mark.parametrize(
    ("said", "passes"),
    [("桌子上有我的书。", True), ("我的书不在桌子上。", False), ("我喜欢猫。", False), ("桌子上有我的三本书。", False)],
)
async def test_with_no_model_a_scene_takes_what_does_the_job(chat, said, passes):
    target = Target(answer="我把书放在桌子上了。", grammar="ba-disposal")
    await chat.put(ProduceTask(mode="scenario", scenario="x", cue="Say where it is.", target=target))
    assert ("seems to work" in await chat.say(said)) == passes
    assert chat.count("attempts", "outcome = 'right'") == 0


async def test_a_spoken_scene_ends_with_a_drill_and_no_blame_for_a_recognisers_characters(new_app, model, tmp_path):
    chat = Chat(new_app(**model.settings, yidian_stt="openai"))
    chat.know_first(300)
    model.transcript["text"] = "我要一杯查。"
    claim = {"sentence": 1, "layer": "lexical", "quote": "查", "replacement": "茶", "why": "Tea is another word."}
    model.by_schema["ProofreadProposal"] = {"claims": [claim]}
    model.replies = ["你要什么？", "好，给你。[DONE]"]
    await chat.say("/scenario market")
    reply = await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz(2)))
    assert "Suggestion" not in reply
    assert reply.activity == "speak"
