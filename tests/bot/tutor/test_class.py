"""A teacher and a class through Telegram: invites, homework, reports and rights."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from bot.tutor import commands
from bot.tutor.notices import weekly_reports
from engine.store import learners
from tests.loopback.telegram import buttons_of, text_of
from tests.support.bot import ADMIN, ANN, BOB, running, telegram_settings
from tests.support.chat import Chat
from tests.support.student import finish

PUPILS = range(100, 130)


async def test_a_week_of_a_class_of_thirty(new_app, api):
    async with running(new_app(**telegram_settings(api)), api) as phone:
        code = text_of(await phone.send(ADMIN, text="/invite 30")).split("start=")[1].split()[0]
        for pupil in PUPILS:
            assert "can see your progress" in text_of(await phone.send(pupil, text=f"/start {code}"))
        assert "has been used" in text_of(await phone.send(999, text=f"/start {code}"))
        await phone.send(PUPILS[-1], text="/settings course en")
        given = await phone.send(ADMIN, text="/assign all words 茶, 水 by tomorrow")
        assert "Set for 29 learners" in text_of(given) and "another course: 1" in text_of(given)
        monday = datetime.now(UTC) - timedelta(days=6)
        for day in range(7):
            for pupil in PUPILS[day:20:7]:
                date = int((monday + timedelta(days=day)).timestamp())
                await phone.send(pupil, text="/review", date=date)
                for label in ("Got it", "Got it", "Don't know"):
                    await phone.tap(pupil, label)
        assert "Homework" in text_of(await phone.send(PUPILS[20], text="/today")).splitlines()[1]
        for label in ("Continue", "Got it", "Got it", "tea", "water"):
            await phone.tap(PUPILS[20], label)
        results = text_of(await phone.tap(ADMIN, "Who has done it"))
        assert "1 of 29 have done it" in results and "done, 2 of 2 words right" in results
        overview, chart, table = await phone.send(ADMIN, text="/class 1")
        assert "User129" in overview["text"] and "Words missed most: 你好 (20)" in overview["text"]
        assert chart["photo"].startswith(b"\x89PNG")
        rows = list(csv.DictReader(io.StringIO(table["document"].decode("utf-8-sig"))))
        assert sorted(row["words_total"] for row in rows) == [""] + ["300"] * 29
        await phone.send(ADMIN, text=f"/report {PUPILS[0]}")
        pressed = {button["callback_data"] for message in api.sent[ADMIN] for button in buttons_of(message)}
        typed = {f"/{name} all" for name, command in commands.COMMANDS.items() if command.admin}
        for data in pressed | typed:
            assert "Only an admin" in text_of(await phone.send(PUPILS[25], data=data)), data


async def test_a_report_is_one_message_in_either_language_and_can_come_weekly(phone):
    await phone.send(ANN, text="/settings name 小明")
    report, _ = await phone.send(ADMIN, text=f"/report {ANN} zh")
    assert report["caption"].startswith("小明") and "Studied" not in report["caption"]
    assert "Studied on 0 of 7 days" in (await phone.tap(ADMIN, "In English"))[0]["caption"]
    await phone.tap(ADMIN, "Send it every week")
    reader = phone.app.database.reader
    saturday = datetime(2027, 3, 6, 19, tzinfo=UTC)
    due = [weekly_reports(reader, {str(ADMIN)}, saturday + timedelta(days)) for days in (0, 1)]
    assert [len(notices) for notices in due] == [0, 1]
    assert weekly_reports(reader, set(), saturday + timedelta(1)) == []
    assert (await phone.app.tutor.take_turn(due[1][0])).reply.messages[0].image


@pytest.mark.parametrize(
    ("work", "how_well"),
    [
        ("grammar mei-you", "tries right"),
        ("scenario cafe by friday", "steps unaided"),
        ("text 我们都是学生。", "page 1 of 1"),
    ],
)
async def test_homework_of_each_kind_leads_the_day_and_its_result_is_seen(chat, work, how_well):
    teacher = Chat(chat.app, "teacher")
    await chat.say("/help")
    results = (await teacher.say(f"/assign ann {work}")).buttons["Who has done it"]
    assert "not yet" in await teacher.send(button=results)
    await chat.say("/continue", seconds=60)
    await finish(chat)
    if "Read" in chat.last.buttons:
        await chat.tap("Read")
    assert how_well in await teacher.send(button=results)
    assert "1 of 1 have done it" in teacher.last and "Homework" not in await chat.say("/today")


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        ("ann words qqq, zzz", "lacks them: qqq, zzz"),
        ("ann words 茶 by someday", "could not read that date"),
        ("nobody words 茶", "No learner is called"),
        ("ann scenario moon", "no such scene"),
        ("ann paper 9", "level from 1 to 6"),
    ],
)
async def test_homework_that_cannot_be_set_says_why(chat, work, cause):
    await chat.say("/help")
    assert cause in await Chat(chat.app, "teacher").say(f"/assign {work}")
    assert chat.count("assignments") == 0


async def test_identical_claims_get_one_ruling_and_a_comment(phone):
    for pupil in (ANN, BOB):
        await phone.send(pupil, text="/write 我不有书。")
        await phone.tap(pupil, "Show the change")
        await phone.send(pupil, text="/why")
        await phone.tap(pupil, "I disagree")
    assert "The same 2 times" in text_of(await phone.send(ADMIN, text="/claims"))
    await phone.tap(ADMIN, "Add a comment")
    await phone.tap(ADMIN, "Confirm")
    assert "No claims are waiting" in text_of(await phone.send(ADMIN, text="See page 12."))
    assert all("They add: See page 12." in text_of(phone.api.sent[pupil]) for pupil in (ANN, BOB))


@pytest.mark.parametrize("alerts", [False, True])
async def test_admins_hear_of_distress_only_by_a_setting_and_the_pupil_is_told(new_app, api, alerts):
    async with running(new_app(**telegram_settings(api), yidian_distress_alerts=alerts), api) as phone:
        await phone.send(ANN, text="/english")
        reply = text_of(await phone.send(ANN, text="My classmates hit me every day"))
        assert ("letting the adult" in reply) == ("sign of distress" in text_of(api.sent[ADMIN])) == alerts
        assert "classmates" not in text_of(api.sent[ADMIN])


async def test_a_chinese_phone_is_offered_chinese_and_lessons_stay_in_english(phone):
    update = phone.api.update(ANN, text="/start")
    update["message"]["from"]["language_code"] = "zh-hans"
    await phone.send(ANN, **{name: update["message"][name] for name in ("from", "text")})
    assert "一点" in text_of(await phone.send(ANN, data="/start interface zh"))
    assert learners.find(phone.app.database.reader, str(ANN)).preferences.interface == "zh"
    await phone.send(ANN, text="/settings course en")
    assert "小明" in text_of(await phone.send(ANN, text="/settings name 小明"))
    assert "/english" in text_of(await phone.send(ANN, text="怎么上课？"))
    assert text_of(await phone.send(ANN, text="/english")).isascii()
    assert text_of(await phone.send(ANN, text="I like my school very much.")).isascii()
    assert not text_of(await phone.send(ANN, text="/help")).isascii()
    assert "One strength" in text_of(await phone.send(ANN, text="/stop"))
    assert "Which" not in text_of(await phone.send(ANN, text="/settings timezone"))
    assert "New word" in text_of(await phone.send(ANN, text="/review"))
    assert (await phone.send(ANN, text="/progress"))[0]["photo"]


async def test_a_first_greeting_in_chinese_gets_help_in_chinese(chat):
    await chat.say("/settings course en")
    assert "/start interface zh" in (await chat.say("你好")).buttons.values()
    assert not chat.last.text.isascii()
