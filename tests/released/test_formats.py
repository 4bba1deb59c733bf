"""Databases as released versions wrote them, each with activities in progress. They must open for ever."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.reports.skills import skill_list
from tests.support.chat import Chat
from tests.support.student import finish


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("*.sql")), ids=lambda path: path.stem)
async def test_it_opens_whole_and_its_activities_go_on(new_app, tmp_path, dump):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/yidian.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
        attempts = db.execute("SELECT count(*) FROM attempts").fetchone()
    app = new_app()
    assert app.database.reader.execute("SELECT count(*) FROM attempts").fetchone() == attempts
    for name in ("review", "speak", "grammar", "scenario", "story"):
        chat = Chat(app, name)
        chat.wait(minutes=5)
        assert (await chat.say("/word 茶")).activity == name
        assert await finish(chat)
    review = Chat(app, "review")
    assert review.card("你好").recall
    assert any(row["state"] == "partial" for row in skill_list(review.record))
    assert "I really like" in await Chat(app, "english").say("/stop")
