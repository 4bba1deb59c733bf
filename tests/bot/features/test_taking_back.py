"""No tap loses study."""

import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine.scheduling import reviews
from engine.scheduling.days import study_day


async def imported(chat, *words):
    """Gives the button that undoes it."""
    return (await chat.say("\n".join(words))).buttons["Undo this import"]


def study(chat, word):
    chat.wait(days=1)
    record = chat.record
    with chat.app.database.transaction() as db:
        reviews.grade(record.on(db), chat.app.lexicon.get(word), 4)


async def test_an_old_import_is_undone_on_a_second_tap_and_spares_what_was_studied_or_listed_since(chat):
    undo_first = await imported(chat, "苹果", "电脑", "学校")
    study(chat, "苹果")
    undo_second = await imported(chat, "电脑", "医院")
    studied = chat.card("苹果")
    chat.wait(days=20)
    await chat.send(button=undo_first)
    assert chat.card("学校")
    assert "1 card is gone. I kept 2" in await chat.tap("Yes")
    assert (chat.card("学校"), chat.card("苹果")) == (None, studied) and chat.card("电脑")
    assert "0 cards are gone" in await chat.send(button=f"{undo_first} yes")
    assert "2 cards are gone" in await chat.send(button=f"{undo_second} yes")
    assert (chat.card("电脑"), chat.card("苹果")) == (None, studied)


async def test_cancel_after_adding_says_what_happened(chat, tmp_path):
    (tmp_path / "list.txt").write_text("苹果\n电脑\n", encoding="utf-8")
    preview = await chat.send(file=tmp_path / "list.txt")
    await chat.tap("Add them")
    assert "added those words already" in await chat.send(button=preview.buttons["Cancel"])
    assert "2 cards are gone" in await chat.tap("Undo")


@pytest.mark.parametrize("action", ["reset", "remove"])
async def test_a_reset_or_a_removal_can_be_taken_back(chat, action):
    chat.know(["苹果"])
    before = chat.card("苹果")
    await chat.say(f"/card {before.item} {action} yes")
    assert chat.card("苹果") != before
    await chat.tap("Undo")
    assert chat.card("苹果") == before


@pytest.mark.parametrize("zone", ["UTC", "Asia/Shanghai", "America/Los_Angeles"])
@pytest.mark.parametrize("hours", [0, 10, 22])
async def test_an_anki_deck_counts_its_days_as_the_learner_does(chat, zone, hours):
    await chat.say(f"/settings timezone {zone}")
    chat.know(["苹果"])
    chat.wait(hours=hours)
    reply = await chat.say("/export anki")
    assert "Import any learning progress" in reply
    with zipfile.ZipFile(reply.media("file")[0]) as package, closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(package.read("collection.anki2"))
        created, settings, due = db.execute("SELECT crt, conf, due FROM col, cards").fetchone()
    assert json.loads(settings)["schedVer"] == 2
    first_day = datetime.fromtimestamp(created, ZoneInfo(zone)).toordinal()
    assert first_day + due == study_day(chat.card("苹果").recall_due, ZoneInfo(zone))
