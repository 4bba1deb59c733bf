"""A parent or a teacher who does not study asks in their own words."""

import pytest

from engine.reports import assignments
from tests.support.chat import Chat


@pytest.fixture
async def parent(chat):
    await chat.say("/start")
    await Chat(chat.app, "leo").say("/start")
    return Chat(chat.app, "teacher")


@pytest.mark.parametrize("asked", ["How is Leo doing?", "Did Leo do his homework?", "/report LEO"])
async def test_a_question_that_names_a_child_gets_their_week(parent, asked):
    assert "leo: the week to" in await parent.say(asked)


async def test_one_question_in_chinese_leaves_the_menus_as_they_were(parent):
    await parent.say("/help")
    assert (await parent.say("Leo这周学得怎么样")).media("image")
    assert parent.record.preferences.interface == "en"


async def test_a_childs_reminder_is_theirs_and_takes_a_tap(parent, chat):
    await parent.say("Please remind Ann to study at half past six every evening")
    assert chat.record.preferences.reminder is None
    await parent.tap("Remind ann daily at 18:30")
    assert (chat.record.preferences.reminder, parent.record.preferences.reminder) == ("18:30", None)


async def test_a_childs_age_takes_a_tap(parent, chat):
    await parent.say("Ann is eight years old")
    await parent.tap("ann is 8")
    assert chat.record.preferences.age == 8


@pytest.mark.parametrize(
    ("asked", "words", "day"),
    [
        ("Ann's words from school this week are 猫 狗 鱼", "猫 狗 鱼", 8),
        ("Ann's words from school this week are 猫, 狗, 熊猫. Her test is on Friday", "猫 狗 熊猫", 5),
        ("Ann这周的生词：苹果、香蕉、西瓜，周五听写", "苹果 香蕉 西瓜", 5),
        ("Give Ann these words for Friday: tea, water, dog", "茶 水 狗", 5),
        ("Please give Ann the words noodles and dog for Friday", "面条儿 狗", 5),
        ("Ann's words for the 12th: 山, 火", "山 火", 12),
        ("Ann's words for Friday: 今天, 明天, 星期三", "今天 明天 星期三", 5),
        ("Ann's words: 今天 明天", "今天 明天", 8),
        ("Ann's words for Friday: ma1ma, baba, 哥哥", "妈妈 爸爸 哥哥", 5),
        ("Ann的生词，12号交：天，山", "天 山", 12),
        ("Ann的生词，明天之前：天，山", "天 山", 2),
        ("Words for Ann:\n苹果\n香蕉\n西瓜", "苹果 香蕉 西瓜", 8),
    ],
)
async def test_words_from_school_become_the_childs_homework(parent, chat, asked, words, day):
    await parent.say(asked)
    await parent.tap("Set it for ann")
    (homework,) = assignments.of_learner(chat.record)
    assert ([word.hanzi for word in homework.words], homework.due.day) == (words.split(), day)
    assert parent.count("cards") == 0


async def test_two_children_each_get_their_own(parent):
    buttons = (await parent.say("Remind Ann at 5pm and Leo at 7:30 in the evening")).buttons
    assert {"Remind ann daily at 17:00", "Remind leo daily at 19:30"} <= buttons.keys()
    assert len((await parent.say("how are the kids doing?")).media("image")) == 2
    assert (await parent.tap("Send it every week")).text.count("Sunday") == 2


async def test_only_an_admin_is_told_of_others(parent, chat):
    for asked in ("How is Leo doing?", "give Leo 猫 and 狗 as homework", "remind Leo at 7pm"):
        assert "leo" not in str(await chat.say(asked))


async def test_someone_setting_it_up_is_shown_the_invite(parent):
    assert "/invite" in (await parent.say("I want to set this up for my two kids")).buttons.values()


async def test_a_lists_own_readings_and_meanings_are_kept(parent, chat):
    shown = await parent.say("Please give Ann these words by March 10\n1. 长 zhǎng to grow\n2. 行 háng row")
    assert "长 zhǎng: to grow" in shown
    await parent.tap("Set it")
    (homework,) = assignments.of_learner(chat.record)
    assert [word.pinyin for word in homework.words] == ["zhang3", "hang2"]


@pytest.mark.parametrize("listed", ["apple 苹果，borrow 借", "apple - a fruit, borrow - to take for a while"])
async def test_an_english_list_with_meanings_keeps_every_word(parent, chat, listed):
    await chat.say("/settings course en")
    await parent.say(f"Ann's words for Friday: {listed}")
    await parent.tap("Set it")
    assert [word.hanzi for word in assignments.of_learner(chat.record)[0].words] == ["apple", "borrow"]


async def test_words_that_are_set_already_can_be_moved_and_are_not_set_twice(parent, chat):
    await parent.say("/assign ann words 猫, 狗")
    await parent.say("Ann's words 猫, 狗 are now due on Wednesday")
    await parent.tap("Another day")
    await parent.say("wednesday")
    assert [one.due.day for one in assignments.of_learner(chat.record)] == [3]


async def test_a_file_with_a_childs_name_is_their_homework(parent, chat, tmp_path):
    (tmp_path / "list.csv").write_text("猫,cat\n狗,dog\n", encoding="utf-8")
    await parent.send(file=tmp_path / "list.csv", caption="Ann's words for Friday")
    assert (len(assignments.of_learner(chat.record)[0].words), parent.count("cards")) == (2, 0)


async def test_two_childrens_lists_in_one_message_are_not_mixed(parent):
    assert "one list at a time" in await parent.say("Ann's words: 红 黄 蓝 and Leo's words: 猫 狗")
