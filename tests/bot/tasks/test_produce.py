import pytest

from bot.tasks.choice import ChoiceTask
from bot.tasks.produce import ProduceTask
from engine.ids import grammar_id
from engine.practice import claims
from engine.practice.evaluation import Target
from tests.support.student import finish

MEI_YOU = grammar_id("mei-you")


def sentence(answer, **more):
    return ProduceTask(cue="Say it.", target=Target(answer=answer, grammar="mei-you"), skill=MEI_YOU, **more)


async def test_the_ladder_rises_a_rung_at_a_time(chat):
    await chat.put(sentence("我没有书。"))
    replies = [await chat.say(text) for text in ("我不有书", "我不有书啊", "我不有一本书", "我不有那本书")]
    assert "Look again" in replies[0]
    assert "___" in replies[1]
    assert "in order" in replies[2]
    assert "Correction" in replies[3]
    assert ["我没有书" in reply for reply in replies] == [False, False, False, True]
    assert replies[3].activity is None


async def test_guessing_skips_a_rung_and_asking_skips_them_all(chat):
    await chat.put(sentence("我没有书。"), sentence("我没有钱。"))
    await chat.say("我不有书")
    assert "in order" in await chat.say("我不有书")
    assert "我没有书" in await chat.tap("Show answer")


async def test_a_claim_comes_back_and_closes_on_unaided_use(chat):
    chat.know_first(150)
    await chat.put(sentence("我没有书。"))
    await chat.say("我不有书")
    await chat.say("我没有书")
    assert [claim.status for claim in claims.of_skill(chat.record, MEI_YOU)] == ["open"]
    chat.wait(days=1)
    assert "earlier slip" in await chat.say("/review")
    assert (await finish(chat))[-1].skill == MEI_YOU
    assert [claim.status for claim in claims.of_skill(chat.record, MEI_YOU)] == ["closed"]


@pytest.mark.parametrize(
    ("text", "expected"), [("我要茶", "✓"), ("茶茶好", "Understood. One sure way to say it: 我要一杯茶")]
)
async def test_only_a_sentence_that_is_accepted_whole_gets_a_tick(chat, text, expected):
    await chat.put(ProduceTask(cue="Order tea.", target=Target(answer="我要一杯茶", accept=["我要茶", "*茶*"])))
    assert (await chat.say(text)).text.startswith(expected)


async def test_a_good_sentence_without_the_pattern_is_not_called_wrong(chat):
    await chat.put(sentence("我没有猫"))
    assert "doesn't use the pattern" in await chat.say("今天天气很好")
    assert chat.count("claims") == 0


async def test_a_question_about_a_word_leaves_the_task_waiting(chat):
    await chat.put(sentence("我没有猫"))
    assert "to want" in await chat.say("what does xiang3 mean?")
    assert chat.task.rung == 0
    assert "Say it." in chat.last


@pytest.mark.parametrize("typed", ["ta shi laoshi", "tā shì lǎoshī", "他是老師"])
async def test_an_option_can_be_typed(chat, typed):
    options = ["他老师是。", "他是老师。"]
    await chat.put(
        ChoiceTask(mode="contrast", question="?", labels=options, typed=[[o] for o in options], right=1, explanation="")
    )
    assert "1 of 1 right" in await chat.say(typed)


async def test_prerequisites_come_first(chat):
    assert "comes first" in await chat.say("/grammar 把")
    assert chat.activity.tasks[-1].skill != grammar_id("ba-disposal")
