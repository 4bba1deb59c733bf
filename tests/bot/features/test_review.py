import pytest

from bot.orchestrator.rounds import Means, kinds_for
from bot.tasks.card import CardTask
from engine.ids import word_id
from tests.support.chat import Chat
from tests.support.student import answer_rightly, finish


def card(hanzi, kind, **more):
    return CardTask(item=word_id(hanzi), kind=kind, **more)


async def test_a_first_round_teaches_two_words_and_caps_their_grade(chat):
    opening = await chat.say("/review")
    assert "2 new words" in opening
    assert "nǐhǎo" in opening
    assert "亻" in opening
    await finish(chat)
    assert chat.card("你好").recall.grades == [2]
    assert chat.record.ts < chat.card("你好").recall_due < chat.record.ts + 86_400
    assert "More" in chat.last.buttons


async def test_a_round_keeps_to_its_size_and_mixes_questions(chat):
    chat.know_first(14, days_ago=(200, 190, 170))
    await chat.say("/review")
    met = await finish(chat)
    old = [task for task in met if task.task == "card" and not task.first]
    assert len(old) == 8
    assert len({task.kind for task in old}) >= 3
    assert sum(task.task == "meet" for task in met) == 2
    assert sum(task.task == "produce" for task in met) == 1


async def test_a_backlog_stops_new_words(chat):
    chat.know_first(100, days_ago=(60,))
    assert "new words can wait" in await chat.say("/review")
    assert not any(task.task == "meet" for task in await finish(chat))


async def test_nothing_due_still_teaches(chat):
    chat.know_first(10)
    assert "Nothing is due" in await chat.say("/review")
    assert {"card", "meet"} <= {task.task for task in await finish(chat)}


async def test_a_round_ends_by_itself(chat):
    chat.know_first(20, days_ago=(60,))
    began = (await chat.say("/review"), chat.now)[1]
    while chat.last.activity:
        chat.wait(seconds=100)
        await answer_rightly(chat)
    assert (chat.now - began).total_seconds() <= 13 * 60


@pytest.mark.parametrize(
    ("kind", "typed", "seconds", "grade"),
    [
        ("meaning", "green", 2, 4),
        ("word", "绿色", 2, 5),
        ("pinyin", "lv4se4", 10, 4),
        ("word", "綠色", 7200, 3),
        ("word", "lv3se4", 5, 2),
        ("gap", "lǜsè", 10, 4),
        ("word", "hong2se4", 5, 1),
        ("word", "idk", 5, 0),
        ("sentence", "我的车是绿色的", 10, 4),
        ("say", "lv4se4", 10, 4),
    ],
)
async def test_grades_by_kind_and_answer(chat, kind, typed, seconds, grade):
    chat.know(["绿色"], (9,))
    await chat.put(card("绿色", kind))
    await chat.say(typed, seconds)
    assert chat.card("绿色").recall.grades == [4, grade]


async def test_a_tone_slip_is_named(chat):
    await chat.put(card("绿色", "word"))
    assert "lǜ is tone 4, not 3" in await chat.say("lv3se4")


@pytest.mark.parametrize(
    ("kind", "typed"),
    [("word", "what do you mean"), ("pinyin", "绿色"), ("meaning", "colour of grass"), ("sentence", "绿色")],
)
async def test_what_is_not_an_answer_gets_no_grade(chat, kind, typed):
    await chat.put(card("绿色", kind))
    assert (await chat.say(typed)).activity == "review"
    assert chat.card("绿色") is None


async def test_dictation_plays_audio_and_is_set_only_when_it_can(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    chat.know(["他们"])
    assert "dictation" not in kinds_for(chat.record, chat.card("他们"), Means(listening=False, speaking=True))
    asked = await chat.put(card("他们", "dictation"))
    assert asked.media("audio")
    assert "他" not in asked
    assert "✓" in await chat.say("她们")


async def test_a_failed_card_returns_at_most_twice(chat):
    await chat.put(card("茶", "word"))
    for _ in range(3):
        assert chat.last.activity
        await chat.tap("Don't know")
    assert chat.last.activity is None
    assert chat.card("茶").recall.grades == [0, 0, 0]


@pytest.mark.parametrize("kind", ["meaning", "word", "pinyin"])
async def test_hints_never_hold_the_answer_and_cost_the_grade(chat, kind):
    await chat.put(card("咖啡", kind))
    for _ in range(2):
        hint = (await chat.tap("Hint")).text.split("\n\n")[0]
        assert ("coffee" if kind == "meaning" else "kāfēi") not in hint
    await answer_rightly(chat)
    assert chat.card("咖啡").recall.grades == [2]


async def test_undo_restores_the_schedule_and_asks_again(chat):
    chat.know(["茶", "水"])
    before = chat.card("茶")
    await chat.put(card("茶", "word"), card("水", "word"))
    await chat.say("cha1o")
    assert "tea" in await chat.say("/undo")
    assert chat.card("茶") == before
    assert chat.count("events", "type = 'void'") == 1
    assert len(await finish(chat)) == 2
    await chat.say("/undo")
    assert "no grade to take back" in await chat.say("/undo")


async def test_bury_and_i_know_this(chat):
    await chat.say("/review")
    await chat.tap("I know this")
    await chat.tap("Bury")
    assert (chat.card("你好").queue, chat.card("我").queue) == ("declared", "buried")
    assert not chat.card("你好").is_known(chat.record.ts)
    await chat.say("/undo")
    assert chat.card("我").queue == "new"


async def test_a_double_tap_grades_once(chat):
    await chat.put(card("茶", "meaning"), card("水", "meaning"))
    pressed = chat.last.buttons["tea"]
    await chat.send(button=pressed)
    assert "earlier question" in await chat.send(button=pressed)
    assert chat.count("events", "type = 'review'") == 1


async def test_a_look_up_leaves_the_card_waiting_and_a_restart_resumes_it(chat, new_app):
    question = (await chat.put(card("茶", "word"))).text
    looked_up = await chat.say("/word 水")
    assert "shuǐ" in looked_up
    assert looked_up.text.endswith(question)
    restarted = Chat(new_app())
    restarted.now = chat.now
    assert "✓" in await restarted.say("cha2")


async def test_added_words_are_taught_first(chat):
    assert "Added: 苹果" in await chat.say("/add apple")
    assert "Already" in await chat.say("/add 蘋果")
    assert "苹果" in await chat.say("/review")


async def test_free_text_is_routed_without_a_model(chat):
    await chat.say("test me on food words")
    assert chat.app.lexicon.by_id(chat.task.item).topic == "food"
    await chat.say("/stop")
    assert "我买了" in await chat.say("what's 了 for?")
    assert "māo" in await chat.say("how do you say cat?")


async def test_chinese_text_comes_back_with_pinyin_and_glosses(chat):
    reply = await chat.say("我___学生 <b> a_b")
    assert "我___学生 <b> a_b" in reply
    assert "学生 xuéshēng: student" in reply


async def test_script_and_pinyin_settings(chat):
    await chat.say("/settings script traditional")
    await chat.say("/settings pinyin off")
    asked = await chat.put(card("学习", "meaning"))
    assert "學習" in asked
    assert "xué" not in asked


@pytest.mark.parametrize(
    "text",
    [
        "/settings timezone Mars",
        "/settings pace 9",
        "/settings age old",
        "/settings colour red",
        "/reveiw",
        "/word zzzz",
        "/hsk 12",
    ],
)
async def test_bad_input_gets_one_clear_reply_and_changes_nothing(chat, text):
    before = chat.record.learner.preferences
    assert len((await chat.say(text)).messages) == 1
    assert chat.record.learner.preferences == before


async def test_looking_the_answer_up_counts_as_a_hint(chat):
    chat.know(["银行"])
    await chat.put(card("银行", "word"))
    await chat.say("/word bank")
    await chat.say("yin2hang2")
    assert chat.card("银行").recall.grades[-1] == 2
