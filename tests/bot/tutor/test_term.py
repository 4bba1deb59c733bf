"""A term of a class in two groups: homework of the teacher's own, hand-ins, marks and a gradebook that is true."""

import csv
import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from tests.loopback.telegram import buttons_of, text_of
from tests.support import sounds
from tests.support.bot import ADMIN, running, telegram_settings
from tests.support.chat import Chat
from tests.support.student import finish

GROUPS = {"7A": range(100, 115), "7B": range(115, 130)}
WEEKS = 10
UNIT = "Lesson 5 by friday\n李友 Lǐ Yǒu Li You\n螺旋桨 luóxuánjiǎng propeller\n茶 chá green tea\n李友喜欢喝茶。"


def table(message):
    return list(csv.DictReader(io.StringIO(message["document"].decode("utf-8-sig"))))


async def test_a_term_of_thirty_in_two_groups(new_app, api):
    first_day = datetime.now(UTC) - timedelta(weeks=WEEKS)
    unpaced = {"yidian_messages_per_minute": 0, "yidian_rate_limiter": False}
    async with running(new_app(**telegram_settings(api) | unpaced), api) as phone:
        codes = {}
        for group, pupils in GROUPS.items():
            codes[group] = text_of(await phone.send(ADMIN, text=f"/invite 16 {group}")).split("start=")[1].split()[0]
            for pupil in pupils:
                await phone.send(pupil, text=f"/start {codes[group]}")
        for week in range(WEEKS):
            date = int((first_day + timedelta(weeks=week)).timestamp())
            group = list(GROUPS)[week % 2]
            given = await phone.send(ADMIN, text=f"/assign {group} writing Week {week}", date=date)
            assert "Set for 15 learners" in text_of(given)
            pupil = GROUPS[group][0]
            await phone.tap(pupil, "Start it")
            await phone.send(pupil, text="我不有哥哥。")
            await phone.tap(pupil, "Hand")
            assert "我不有哥哥" in text_of(await phone.tap(ADMIN, "Mark it"))
            await phone.tap(ADMIN, "B")
            await phone.send(ADMIN, text="Mind your negatives.")
            assert "Mind your negatives." in text_of(api.sent[pupil][-1:])
        await phone.send(ADMIN, text="/class tell 7B: No class on <b>Friday")
        assert ["<b>Friday" in text_of(api.sent[pupils[3]]) for pupils in GROUPS.values()] == [False, True]
        await phone.send(ADMIN, text="/assign 7A speaking Your weekend")
        await phone.send(200, text=f"/start {codes['7A']}")
        assert "Your weekend" in text_of(await phone.send(200, text="/today"))
        overview = text_of(await phone.send(ADMIN, text="/class 7A"))
        assert overview.index("User101") < overview.index("User100")
        assert "User115" not in overview
        rows = {row["learner"]: row for row in table((await phone.tap(ADMIN, "The term"))[0])}
        assert [rows[key]["homework_done"] for key in ("100", "101")] == ["5", "0"]
        assert list(rows["100"].values()).count("marked B") == 5
        pressed = {button["callback_data"] for message in api.sent[ADMIN] for button in buttons_of(message)}
        for data in (*(data for data in pressed if data.startswith("/")), "/class tell all: x", "/class 7B add 101"):
            assert "Only an admin" in text_of(await phone.send(101, data=data)), data
        (export,) = await phone.send(100, text="/export all")
        assert len(json.loads(zipfile.ZipFile(io.BytesIO(export["document"])).read("hand_ins.json"))) == 5
        await phone.send(100, text="/forget")
        await phone.tap(100, "Yes")
        assert phone.app.database.reader.execute("SELECT count(*) FROM hand_ins").fetchone() == (5,)


@pytest.fixture
async def teacher(chat):
    await chat.say("/help")
    return Chat(chat.app, "teacher")


async def results(teacher):
    await teacher.say("/assign")
    return await teacher.send(button=next(iter(teacher.last.buttons.values())))


@pytest.mark.parametrize(("days", "is_late"), [(2, False), (3, True)])
async def test_work_handed_in_after_its_day_is_shown_as_late(chat, teacher, days, is_late):
    await teacher.say("/assign ann writing Your weekend in 2 days")
    chat.wait(days=days)
    teacher.wait(days=days)
    await chat.say("/today")
    await chat.tap("Hand")
    await chat.say("我去了公园，也去了商店。")
    await chat.tap("Hand it in")
    shown = await results(teacher)
    assert "handed in" in shown
    assert ("(late)" in shown) == is_late


async def test_speaking_is_heard_marked_aloud_and_erased_with_its_learner(chat, teacher, tmp_path):
    note = await sounds.saved(tmp_path, sounds.buzz(2))
    await teacher.say("/assign ann speaking Your weekend")
    await chat.say("/today")
    await chat.tap("Hand")
    assert "to be spoken" in await chat.say("我去了公园，也去了商店。")
    await chat.send(voice=note)
    await chat.say("/stop")
    await chat.say("/continue")
    await chat.tap("Hand it in")
    assert len((await teacher.say("/mark")).media("audio")) == 1
    await teacher.tap("Do it again")
    await teacher.send(voice=note)
    assert len((await chat.say("/today")).media("audio")) == 1
    assert "to do again" in await results(teacher)
    await chat.say("/forget")
    await chat.tap("Yes")
    assert list((tmp_path / "data/recordings").glob("*/*")) == []


async def test_her_ruling_overrules_a_correction(chat, teacher):
    await teacher.say("/assign ann writing Your family")
    await chat.say("/continue")
    await chat.say("我不有哥哥。")
    await chat.tap("Hand")
    await teacher.say("/mark")
    await teacher.tap("Reject 1")
    assert "rejected it" in await chat.say("/today")
    assert chat.count("claims", "status = 'rejected'") == 1


@pytest.mark.parametrize("in_a_file", [False, True])
async def test_her_own_unit_is_taught_in_her_words(chat, teacher, tmp_path, in_a_file):
    title, *entries, text = UNIT.splitlines()
    if in_a_file:
        (tmp_path / "list.txt").write_text("\n".join(entries), encoding="utf-16")
        await teacher.send(file=tmp_path / "list.txt", caption=f"/assign all unit {title}\n{text}")
    else:
        await teacher.say(f"/assign all unit {UNIT}")
    await chat.say("/continue")
    await finish(chat)
    assert [chat.card(word).word(chat.record).gloss for word in ("螺旋桨", "茶")] == ["propeller", "green tea"]
    assert "started, 3 of 3" in await results(teacher)
    await chat.say("/continue")
    assert "李友喜欢喝茶" in await chat.tap("Read")
    assert "1 of 1 have done it" in await results(teacher)


async def test_a_text_is_finished_by_every_page_and_stays_so(chat, teacher):
    await teacher.say("/assign ann text " + "我们都是学生。\n" * 30)
    await chat.say("/continue")
    await chat.tap("Go to")
    await chat.say("3")
    assert "0 of 1" in await results(teacher)
    for label in ("Back", "Back", "Next", "Next", "Back"):
        await chat.tap(label)
    assert "1 of 1 have done it" in await results(teacher)


async def test_a_paper_is_resumed_and_is_not_finished_by_skipping(chat, teacher):
    await teacher.say("/assign ann paper 1")
    await chat.say("/continue")
    await chat.tap("Skip")
    await chat.say("/stop")
    assert "2 of " in await chat.say("/continue")
    while chat.last.activity:
        await chat.tap("Skip")
    assert "0 of 1 have done it" in await results(teacher)


async def test_a_word_that_is_only_declared_is_still_asked(chat, teacher):
    await teacher.say("/assign ann words 茶")
    await chat.say("/continue")
    await chat.tap("I know")
    assert "0 of 1 have done it" in await results(teacher)
    await chat.say("/continue")
    await finish(chat)
    assert "done, 1 of 1" in await results(teacher)


async def test_marked_work_is_not_replaced_and_a_forgotten_comment_lapses(chat, teacher, tmp_path):
    await teacher.say("/assign ann writing Your family 周五前")
    assert "due 2027-03-05: Your family\n" in teacher.last
    start = (await chat.say("/today")).buttons["Hand in: Your family"]
    await chat.send(button=start)
    (tmp_path / "essay.txt").write_text("我家有三个人。", encoding="utf-8")
    await chat.send(file=tmp_path / "essay.txt")
    await chat.tap("Hand")
    assert "我家有三个人" in await teacher.say("/mark")
    await teacher.tap("C")
    teacher.wait(days=5)
    await teacher.say("how is Bob doing?")
    reply = await chat.send(button=start)
    assert "mark is C" in reply and "Bob" not in reply and "already" in reply


async def hand_in(chat, teacher):
    await teacher.say("/assign ann writing Your family in 2 days")
    await chat.say("/continue")
    await chat.say("我有一个哥哥。")
    await chat.tap("Hand")


async def test_a_mark_goes_with_no_comment_once_she_has_turned_to_something_else(chat, teacher):
    await hand_in(chat, teacher)
    await teacher.say("/mark")
    await teacher.tap("D")
    await teacher.say("/class")
    await teacher.say("That lot need a quiz")
    told = await chat.say("/today")
    assert "mark is D" in told
    assert "quiz" not in told


async def test_a_comment_may_come_before_its_mark(chat, teacher):
    await hand_in(chat, teacher)
    await teacher.say("/mark")
    await teacher.say("Good use of the measure word.")
    await teacher.tap("A")
    assert "They add: Good use of the measure word." in await chat.say("/today")


async def test_work_that_is_asked_for_again_waits_and_is_not_late(chat, teacher):
    await hand_in(chat, teacher)
    for person in (chat, teacher):
        person.wait(days=30)
    await teacher.say("/mark")
    await teacher.tap("Do it again")
    await teacher.tap("No comment")
    await chat.say("/today")
    await chat.tap("Hand in")
    await chat.say("我有两个哥哥。")
    await chat.tap("Hand it in")
    assert "late" not in await results(teacher)


async def test_homework_that_was_done_is_withdrawn_only_after_a_question(chat, teacher):
    await hand_in(chat, teacher)
    await results(teacher)
    await teacher.tap("Withdraw")
    assert chat.count("assignments") == 1
    await teacher.tap("Yes")
    assert chat.count("assignments") == 0


async def test_a_learner_hears_of_a_new_day_and_of_a_withdrawal(chat, teacher):
    await teacher.say("/assign ann writing Your family by 2027-03-03")
    await results(teacher)
    await teacher.tap("Give 3 more")
    assert "Homework, due 2027-03-06" in await chat.say("/today")
    await results(teacher)
    await teacher.tap("Withdraw")
    assert "no longer need to do" in await chat.say("/today")


async def test_a_slip_in_her_list_is_not_taught(chat, teacher):
    told = await teacher.say("/assign ann words 苹杲 香蕉 下周五交")
    assert "due 2027-03-12: 香蕉" in told
    assert "lacks them: 苹杲" in told


async def test_homework_left_for_later_does_not_block_the_day(chat, teacher):
    await teacher.say("/assign ann writing Your family")
    await chat.say("/continue")
    await chat.tap("Later")
    assert (await chat.say("/continue")).activity != "handing in"
    await chat.say("/stop")
    chat.wait(days=1)
    assert (await chat.say("/continue")).activity == "handing in"


async def test_all_homework_can_be_reached(chat, teacher):
    for number in range(10):
        await teacher.say(f"/assign ann writing Essay {number}")
    await teacher.say("/assign")
    assert any("Essay 0" in label for label in (await teacher.tap("Earlier")).buttons)


async def test_her_second_meaning_puts_her_first_one_right(chat, teacher):
    assert 'Is "younger brother" right?' in await teacher.say("/assign ann words 哥哥 gēge younger brother")
    await chat.say("/continue")
    await finish(chat)
    for person in (chat, teacher):
        person.wait(days=1)
    assert "right?" not in await teacher.say("/assign ann words 哥哥 gēge older brother")
    assert "younger" not in await chat.say("/continue")
    assert chat.card("哥哥").word(chat.record).gloss == "older brother"


async def test_a_mark_can_be_changed(chat, teacher):
    await hand_in(chat, teacher)
    await teacher.say("/mark")
    for grade in ("D", "A"):
        await teacher.tap(grade)
        await teacher.tap("No comment")
        await teacher.say("/mark ann")
    assert "marked A" in await results(teacher)


async def test_a_draft_is_shown_as_begun_and_its_writer_is_told(chat, teacher):
    await teacher.say("/assign ann writing Your family")
    await chat.say("/continue")
    await chat.say("我有一个哥哥。")
    assert "Not handed in yet" in await chat.say("/review")
    assert "begun, and not handed in" in await results(teacher)


async def test_a_day_that_has_just_passed_is_not_next_years(chat, teacher):
    await chat.say("/start")
    assert "has passed" in await teacher.say("/assign ann writing A letter by 20 February")


async def test_a_question_is_sent_as_a_comment_only_after_a_tap(chat, teacher):
    await hand_in(chat, teacher)
    await teacher.say("/mark")
    await teacher.tap("B")
    assert "Shall I send" in await teacher.say("Did you mean two brothers?")
    assert "mark is" not in await chat.say("/today")
    assert (await teacher.tap("Send it")).activity is None
    assert "two brothers" in await chat.say("/today")
