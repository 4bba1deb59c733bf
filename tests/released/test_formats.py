"""Databases as released versions wrote them, each with activities in progress. They must open for ever."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.reports.skills import skill_list
from tests.support.chat import Chat
from tests.support.student import finish

COUNTED = ("attempts", "events", "cards", "claims", "content", "lesson_lines")


@pytest.fixture
def opened(new_app, tmp_path):
    """Opens a dump, and gives a function that finds a learner five minutes on."""

    def open_dump(name, **settings):
        (tmp_path / "data").mkdir()
        with closing(sqlite3.connect(tmp_path / "data/yidian.db")) as db:
            db.executescript((Path(__file__).parent / f"{name}.sql").read_text(encoding="utf-8"))
            before = [db.execute(f"SELECT count(*) FROM {table}").fetchone() for table in COUNTED]
        app = new_app(**settings)
        assert [app.database.reader.execute(f"SELECT count(*) FROM {table}").fetchone() for table in COUNTED] == before

        def learner(name):
            chat = Chat(app, name)
            chat.wait(minutes=5)
            return chat

        return learner

    return open_dump


async def test_format_4_opens_whole_and_its_activities_go_on(opened):
    learner = opened("format-4")
    for name in ("review", "speak", "grammar", "scenario", "story"):
        chat = learner(name)
        assert (await chat.say("/word 茶")).activity == name
        assert await finish(chat)
    review = learner("review")
    assert review.card("你好").recall
    assert any(row["state"] == "partial" for row in skill_list(review.record))
    assert "I really like" in await learner("english").say("/stop")


async def test_format_7_opens_whole_and_its_activities_go_on(opened):
    learner = opened("format-7")
    assert "4 of 20" in await learner("exam").say("B")
    assert "the change that I had in mind" in await learner("write").say("我没有书")
    assert (await learner("english").say("I played chess with my brother.")).activity == "english"
    assert "You said" in await learner("english").say("/stop")
    assert "Tiān" in await learner("reader").say("Pinyin")
    for name in ("pupil", "review"):
        chat = learner(name)
        assert (await chat.say("/word 猫")).activity == "review"
        assert await finish(chat)
    assert "No reminders until 2027-03-09" in await learner("away").say("7")
    assert "米饭" in await learner("buttons").say("Next")
    assert "page" in await learner("pasted").say("Read it")


async def test_a_chat_of_format_7_goes_on(opened, model):
    model.default = "你呢？"
    chat = opened("format-7", **model.settings)("chat")
    assert "你呢" in await chat.say("我喜欢喝茶")
    assert chat.activity.turns == 2


@pytest.mark.parametrize(("days", "meaning"), [(0, "a red fruit"), (21, "apple")])
async def test_a_question_that_format_7_awaited_is_answered_or_has_lapsed(opened, days, meaning):
    chat = opened("format-7")("awaited")
    chat.wait(days=days)
    await chat.say("a red fruit")
    assert chat.card("苹果").word(chat.record).gloss == meaning


async def test_format_8_opens_whole_and_its_activities_go_on(opened):
    learner = opened("format-8")
    for name in ("scenario", "path"):
        chat = learner(name)
        await chat.say("/word 茶")
        assert await finish(chat)
    pupil = learner("english")
    assert (await pupil.say("I played chess with my brother.")).activity == "english"
    assert "I went" in await pupil.say("/stop")
    assert pupil.record.preferences.age_is_fixed
    reader = learner("reader")
    await reader.say("/continue")
    assert "page 2 of 3" in await reader.tap("Read on")
    await reader.tap("Next")
    assert "read " not in await reader.say("/today")
    assert "1 of 20" in await reader.say("/continue")


async def test_a_chat_of_format_8_goes_on(opened, model):
    model.default = "你呢？"
    assert "你呢" in await opened("format-8", **model.settings)("chat").say("我喜欢喝茶")
