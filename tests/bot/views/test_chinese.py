import pytest

from bot.tasks.card import CardTask
from bot.tasks.meet import MeetTask
from bot.tasks.produce import ProduceTask
from bot.views.chinese import Display
from engine.courses.judging import Target
from tests.support.chat import Chat


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Use 得 (de) here.", "Use 得 (de) here."),
        ("得 (děi) is must, and 得 (de) is not.", "得 (děi) is must, and 得 (de) is not."),
        ("Use 得 here.", "Use 得 here."),
        ("发 (fa) is lucky.", "发 is lucky."),
        ("是 (be) links nouns.", "是 (shì) (be) links nouns."),
        ("银行 (yínxíng)", "银行 (yínháng)"),
    ],
)
def test_a_lone_character_gets_the_reading_that_is_stated_or_none(lexicon, text, shown):
    assert Display(lexicon, with_pinyin=True).inline(text) == shown


def test_a_stated_reading_is_hidden_with_the_rest(lexicon):
    assert Display(lexicon, with_pinyin=False).inline("Use 得 (de).") == "Use 得."


async def test_zhuyin_in_and_out(chat):
    await chat.say("/settings phonetics zhuyin")
    reply = await chat.say("/word 妈妈")
    assert "ㄇㄚ˙ㄇㄚ" in reply
    assert not set(reply.text) & set("āǎ")
    await chat.put(ProduceTask(cue="Say it.", target=Target(answer="我很好。")))
    assert (await chat.say("ㄨㄛˇ ㄏㄣˇ ㄏㄠˇ")).text.startswith("✓")


@pytest.mark.parametrize("typed", ["le4se4", "la1ji1"])
async def test_taiwans_reading_is_shown_and_either_is_right(chat, typed):
    await chat.say("/settings region taiwan")
    await chat.put(CardTask(item=chat.app.lexicon.get("垃圾").id, kind="word"))
    assert (await chat.say(typed)).text.startswith("✓ 垃圾 lèsè")


@pytest.mark.parametrize(
    ("hanzi", "typed"), [("谢谢", "xie4xie4"), ("西安", "xīān"), ("婴儿", "ying1er2"), ("方案", "fāngàn")]
)
async def test_right_pinyin_is_right(chat, hanzi, typed):
    await chat.put(CardTask(item=chat.app.lexicon.get(hanzi).id, kind="word"))
    assert (await chat.say(typed)).text.startswith("✓")


@pytest.mark.parametrize("hanzi", "好喝要吗")
async def test_a_new_character_with_several_readings_is_played_in_a_word(new_app, edge, hanzi):
    chat = Chat(new_app(**edge.as_edge))
    reply = await chat.put(MeetTask.of(chat.app.lexicon.get(hanzi), False))
    assert reply.media("audio")
    assert "Heard in" in reply
    assert f">{hanzi}<" not in str(edge.spoken)
    assert hanzi not in edge.spoken
