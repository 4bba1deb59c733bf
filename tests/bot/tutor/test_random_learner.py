"""A seeded learner who does anything at all meets no apology, dead end or empty reply, even across restarts."""

import json
import zipfile
from random import Random

import pytest

from bot.features.account.settings import SETTINGS
from bot.tutor.commands import COMMANDS
from tests.support.chat import Chat

ARGUMENTS = [
    "",
    "",
    "",
    "1",
    "3 reading",
    "all",
    "list",
    "off",
    "茶",
    "food",
    "0 0",
    "-1",
    "'; --",
    "hsk 2 in 3 months",
]
TEXTS = [
    "ni3hao3",
    "我不有书",
    "hint",
    "skip",
    "why?",
    "2",
    "b",
    "how do I say taxi?",
    "He go home.",
    "😀",
    "茶 tea\n水 water",
]
FROM_ANOTHER_ADMIN = [
    "/assign ann writing Your family",
    "/assign ann speaking Your day",
    "/assign ann unit Lesson 1\n李友 Lǐ Yǒu a name\n李友喝茶。",
    "/assign ann paper 1",
    "/class tell ann: Hello",
    "/class 7A add ann",
]
PREPARED = [
    "/today",
    "/mark",
    "/read 我们都是学生。他喜欢吃火锅。",
    "/exam 2 all",
    "/sort 1",
    "/sounds",
    "/assign all words 茶",
    "/library next",
    "/read 第一章 茶\n我们都喝茶。\n第二章 水\n" + "他们都很长。\n" * 30,
]


def next_line(rng, chat, stale):
    roll = rng.random()
    if roll < 0.45 and chat.last.buttons:
        return {"button": rng.choice(list(chat.last.buttons.values()))}
    if roll < 0.55 and stale:
        return {"button": rng.choice(stale)}
    if roll < 0.7:
        return {"text": rng.choice(TEXTS)}
    if roll < 0.76:
        name = rng.choice([name for name in SETTINGS if name != "course"])
        return {"text": f"/settings {name} {rng.choice(SETTINGS[name].options).key}"}
    if roll < 0.84:
        return {"text": rng.choice(PREPARED)}
    return {"text": f"/{rng.choice(list(COMMANDS))} {rng.choice(ARGUMENTS)}"}


@pytest.mark.parametrize(("seed", "course", "words"), [(1, "zh", 0), (2, "zh", 500), (3, "en", 0)])
async def test_anything_gets_a_reply_and_a_way_on(new_app, seed, course, words):
    """`Chat` itself refuses an apology, and a reply that neither waits for an answer nor names a next step."""
    rng = Random(seed)
    chat = Chat(new_app(yidian_admins="ann"))
    chat.know_first(words, days_ago=(30, 27))
    await chat.say(f"/settings course {course}")
    lines = [{"text": f"/{name}"} for name in COMMANDS]
    stale = []
    other = Chat(new_app(yidian_admins="bob"), "bob")
    for step in range(400):
        line = lines.pop() if lines and step % 4 == 0 else next_line(rng, chat, stale)
        if step % 20 == 0:
            await other.say(rng.choice(FROM_ANOTHER_ADMIN))
        reply = await chat.send(rng.choice([3, 40, 40, 4000, 90_000]), **line)
        assert all(message["text"] or message.keys() & {"audio", "image", "file"} for message in reply.messages), line
        last = reply.messages[-1]
        has_a_way_on = reply.buttons or last["role"] in ("question", "next_step", "care")
        assert has_a_way_on, (line, reply)
        stale += reply.buttons.values()
        if step % 50 == 49:
            chat.app = new_app(yidian_admins="ann")
    assert not lines


@pytest.mark.parametrize("command", ["/exam 1 reading", "/sort 1", "/sounds", "/homework", "/continue"])
async def test_an_activity_goes_on_after_a_restart(chat, new_app, command):
    await chat.say("/help")
    await Chat(chat.app, "teacher").say("/assign ann words 茶")
    key = chat.record.sql("SELECT id FROM assignments WHERE learner = ?").fetchone()[0]
    before = await chat.say(f"{command} {key}" if command == "/homework" else command)
    chat.app = new_app()
    after = await chat.send(button=next(data for data in before.buttons.values() if data[0] != "/"))
    assert after.activity == before.activity and "earlier question" not in after


async def test_every_table_of_a_learners_is_exported_and_erased(chat):
    await chat.say("/read 我们都是学生。")
    await Chat(chat.app, "teacher").say("/assign ann words 茶")
    db = chat.app.database.reader
    names = [name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    owned = [
        name
        for name in names
        if db.execute("SELECT 1 FROM pragma_table_info(?) WHERE name = 'learner'", (name,)).fetchone()
    ]
    owner = chat.record.learner.id
    with zipfile.ZipFile((await chat.say("/export all")).media("file")[0]) as archive:
        assert {f"{name}.json" for name in owned} <= set(archive.namelist())
        assert all(json.loads(archive.read(f"{name}.json")) for name in ("assignments", "texts", "pages"))
    await chat.say("/forget")
    await chat.tap("Yes")
    assert [name for name in owned if db.execute(f"SELECT 1 FROM {name} WHERE learner = ?", (owner,)).fetchone()] == []
