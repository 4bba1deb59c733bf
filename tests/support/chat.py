"""A learner at the terminal channel, on a set clock. Every reply is checked against the rules for replies."""

import json
from datetime import UTC, datetime, timedelta
from functools import cache

from bot.app import App
from bot.channels.terminal import answer_line
from bot.features.study.review import Review
from bot.kernel.session import Session
from bot.settings import Settings
from bot.tasks.teach import TeachTask
from bot.tutor.commands import load_activity
from bot.tutor.tutor import APOLOGY
from bot.views.next_step import PREFIX
from engine.lexicon.compiled import open_lexicon
from engine.scheduling import cards, reviews
from engine.store import learners
from engine.store.record import Record
from tests.support.data import CACHE

START = datetime(2027, 3, 1, 9, tzinfo=UTC)


class OnlyGiven(Settings):
    """Neither the environment nor a developer's .env can point a test at a real service."""

    @classmethod
    def settings_customise_sources(cls, settings_cls, init_settings, **_):
        return (init_settings,)


@cache
def shared_lexicon():
    """It is only ever read, so the apps of one run share it and its caches, and none may close it."""
    lexicon = open_lexicon(CACHE)
    lexicon.close = lambda: None
    return lexicon


def make_app(folder, **settings):
    defaults = {
        "yidian_data_dir": folder / "data",
        "yidian_cache_dir": CACHE,
        "yidian_tts": "off",
        "yidian_stt": "off",
        "yidian_synchronous": "NORMAL",
        "telegram_api_url": "http://127.0.0.1:9",
    }
    app = App(OnlyGiven(**defaults | settings))
    app.lexicon = shared_lexicon()
    app.cache_dir = folder / "cache"
    app.start_logging(quiet=True)
    return app


class Answer:
    def __init__(self, raw):
        self.messages, self.activity = raw["messages"], raw["activity"]
        self.text = "\n".join(message["text"] for message in self.messages)
        self.buttons = {button["label"]: button["data"] for message in self.messages for button in message["buttons"]}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text} {list(self.buttons)}"

    def media(self, kind):
        return [message[kind] for message in self.messages if kind in message]


class Chat:
    waits_for_background = True

    def __init__(self, app, name="ann"):
        self.app, self.name, self.now, self.last, self.log = app, name, START, None, []

    def wait(self, **time):
        self.now += timedelta(**time)

    async def send(self, seconds=6, **line):
        self.wait(seconds=seconds)
        self.last = Answer(
            await answer_line(self.app.tutor, self.name, json.dumps(line | {"at": self.now.isoformat()}, default=str))
        )
        self.log.append((line, self.last))
        assert APOLOGY not in self.last, line
        assert 1 <= len(self.last.messages) <= 4, self.last
        waits = self.last.activity is not None or self.last.messages[-1]["role"] in ("question", "care")
        assert self.last.text.rpartition("\n")[2].startswith(PREFIX) != waits, self.last
        if self.waits_for_background:
            await self.app.tutor.services.background.finish()
        assert all(len(data.encode()) <= 64 for data in self.last.buttons.values())
        return self.last

    async def say(self, text, seconds=6):
        return await self.send(seconds, text=text)

    async def tap(self, label, seconds=6):
        return await self.send(
            seconds, button=next(data for name, data in self.last.buttons.items() if name.startswith(label))
        )

    @property
    def record(self):
        with self.app.database.transaction() as db:
            return Record(
                self.app.database.reader, learners.ensure(db, self.name, self.now), self.now, self.app.lexicon
            )

    @property
    def activity(self):
        stored = Session.model_validate_json(self.record.learner.session).activity
        return load_activity(stored) if stored else None

    @property
    def task(self):
        return self.activity.tasks[0]

    def card(self, hanzi):
        return cards.get(self.record, self.app.lexicon.get(hanzi).id)

    def count(self, table, where="1"):
        return self.record.sql(f"SELECT count(*) FROM {table} WHERE learner = ? AND {where}").fetchone()[0]

    def know(self, words, days_ago=(30, 27, 1)):
        """Give the learner a history of good recalls."""
        learner, lexicon = self.record.learner, self.app.lexicon
        with self.app.database.transaction() as db:
            for word in words:
                for days in days_ago:
                    reviews.grade(
                        Record(db, learner, self.now - timedelta(days=days), lexicon),
                        lexicon.get(word) if isinstance(word, str) else word,
                        4,
                    )

    def know_first(self, count, **more):
        self.know(map(self.app.lexicon.by_id, self.app.lexicon.teaching_order[:count]), **more)

    async def put(self, *tasks):
        """Start a round of exactly these tasks."""

        session = Session(
            activity=Review(tasks=[TeachTask(text="", skills=[], waits=True), *tasks]).stored(),
            asked_at=self.now.timestamp(),
        )
        learner = self.record.learner
        with self.app.database.transaction() as db:
            learners.save_session(db, learner, session.model_dump_json(), None)
        return await self.say("go")
