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
    await parent.tap("Remind ann at 18:30")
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
    assert {"Remind ann at 17:00", "Remind leo at 19:30"} <= buttons.keys()
    assert len((await parent.say("how are the kids doing?")).media("image")) == 2
    assert (await parent.tap("Send it every week")).text.count("Sunday") == 2


async def test_only_an_admin_is_told_of_others(parent, chat):
    for asked in ("How is Leo doing?", "give Leo 猫 and 狗 as homework", "remind Leo at 7pm"):
        assert "leo" not in str(await chat.say(asked))


async def test_someone_setting_it_up_is_shown_the_invite(parent):
    assert "/invite" in (await parent.say("I want to set this up for my two kids")).buttons.values()
