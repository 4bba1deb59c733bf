"""Kill the real process again and again under traffic, then check that nothing was lost or stored twice."""

import asyncio
import json
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random

from benchmarks import forked_bot
from benchmarks.common import lexicon
from benchmarks.traffic import environment_for, query, seed, start
from bot.tutor.dispatcher import SET_ASIDE_AFTER
from engine.reports import assignments
from engine.store import learners
from engine.store.database import Database
from engine.store.record import Record
from tests.loopback.model import ModelServer
from tests.loopback.speech import SpeechServer
from tests.loopback.telegram import BotApi, buttons_of

REVIEWERS = range(1, 9)
ADDERS = range(11, 15)
EDITORS = range(21, 23)
WRITER = 31
PASTER = 41
LISTENER = 51
PASTE_EVERY = 10


class Traffic:
    """Reviewers give up each card, and may tap twice.

    Adders send numbered words without waiting, so that order can be checked. Editors change a page in place.
    The writer hands work in, the paster sends texts that Telegram cuts in two, and the listener has words played.
    """

    def __init__(self, api: BotApi, seed: int) -> None:
        self.api = api
        self.rng = Random(seed)
        self.going = True
        self.words = [lexicon().by_id(item).hanzi for item in lexicon().teaching_order[1000:]]
        self.added: dict[int, list[str]] = defaultdict(list)
        self.given_up: dict[int, set[str]] = defaultdict(set)
        self.last_choice: dict[int, str] = {}
        self.replies: dict[int, list[str]] = defaultdict(list)
        self.answered = asyncio.Event()
        self.pushed = 0
        self.settings_changed = 0
        self.edits: dict[int, list[int]] = defaultdict(list)
        api.on_send = self._on_send
        # Between rounds a reviewer waits for the next start.
        self.resting = list(REVIEWERS)
        self.voice_notes = 0

    def _push(self, user: int, **content: str) -> None:
        self.pushed += 1
        self.api.push(self.api.update(user, **content))

    def _on_send(self, message: dict) -> None:
        user = message["chat_id"]
        choices = [button["callback_data"] for button in buttons_of(message)]
        self.answered.set()
        self.voice_notes += message["method"] == "sendVoice"
        self.replies[user].append(message.get("text") or message.get("caption", ""))
        if message["method"] == "editMessageText":
            self.edits[user].append(int(re.search(r"Needs: (\d+)", message["text"])[1]))
        wanted = next(
            (data for action in (":blank", ":next", ":answer", "/review") for data in choices if action in data), None
        )
        # A message that is sent again gets no second answer: another /review would replace the open question.
        if not (self.going and wanted and user in REVIEWERS) or wanted == self.last_choice.get(user):
            return
        self.last_choice[user] = wanted
        if ":" not in wanted:
            return self.resting.append(user)
        self.given_up[user].add(wanted)
        for _ in range(1 + (self.rng.random() < 0.2)):
            self._push(user, data=wanted)

    def add_words(self) -> None:
        while self.resting:
            self._push(self.resting.pop(), text="/review")
        for user in EDITORS:
            self._push(user, data=f"/settings needs {self.settings_changed}")
        life = self.settings_changed
        self.settings_changed += 1
        self._push(WRITER, data=f"/homework w{life}")
        self._push(WRITER, text=f"我有{life}本书。")
        self._push(WRITER, text="Hand it in")
        self._push(LISTENER, text=f"/listen {self.words[life]}")
        if life % PASTE_EVERY == 0:
            self._push(PASTER, text="/read")
            self._push(PASTER, text="我们都是学生。\n" * 512)
            self._push(PASTER, text=f"今天是第{life}天。")
        for user in ADDERS:
            for word in self.words[len(self.added[user]) :][:3]:
                self.added[user].append(word)
                self._push(user, text=f"/add {word}")


def report(folder: Path, traffic: Traffic, kills: int) -> bool:
    stored = defaultdict(list)
    for key, body in query(
        folder,
        "SELECT key, data FROM events JOIN learners ON learners.id = learner WHERE type = 'card_added' ORDER BY"
        " events.id",
    ):
        stored[int(key)].append(json.loads(body)["text"])
    grades = dict(
        query(
            folder,
            "SELECT key + 0, count(*) FROM events JOIN learners ON learners.id = learner WHERE subject IS NOT NULL AND"
            " type = 'review' GROUP BY 1",
        )
    )
    confirmed = {user: [text for text in traffic.replies[user] if text.startswith("Added")] for user in ADDERS}
    firsts = {user: list(dict.fromkeys(text.split()[1] for text in texts)) for user, texts in confirmed.items()}

    checks = {
        "every update reached the inbox and was finished": (
            query(folder, "SELECT count(*), count(payload) FROM inbox") == [(traffic.pushed, 0)]
        ),
        "every word was added once, in order": all(stored[user] == traffic.added[user] for user in ADDERS),
        "every word was confirmed, in order": firsts == traffic.added,
        "every edit was made, in order": all(
            list(dict.fromkeys(traffic.edits[user])) == list(range(traffic.settings_changed)) for user in EDITORS
        ),
        "each piece of work was handed in once, whole": (
            sorted(text for (text,) in query(folder, "SELECT body ->> '$.parts[0].text' FROM hand_ins"))
            == sorted(f"我有{life}本书。" for life in range(kills))
        ),
        "each paste became one text, with both its parts": (
            query(folder, "SELECT count(*), min(pages) > 40 FROM texts") == [(len(range(0, kills, PASTE_EVERY)), 1)]
        ),
        "each word was played": len(set(traffic.replies[LISTENER])) >= kills and traffic.voice_notes >= kills,
        "one grade for each card given up": all(
            grades[user] == sum(":blank" in data for data in traffic.given_up[user]) for user in REVIEWERS
        ),
        "nothing was set aside": not any(
            "Sorry, something" in text for texts in traffic.replies.values() for text in texts
        ),
        "the database checks clean": (
            query(folder, "PRAGMA integrity_check") == [("ok",)] and not query(folder, "PRAGMA foreign_key_check")
        ),
    }
    repeated = sum(len(confirmed[user]) - len(firsts[user]) for user in ADDERS)
    print(
        f"{kills} kills, {traffic.pushed} updates, {sum(grades.values())} grades; {repeated} of"
        f" {sum(map(len, firsts.values()))} confirmations were sent twice"
    )
    for name, holds in checks.items():
        print("  ok    " if holds else "  FAILED", name)
    return all(checks.values())


def set_writing(folder: Path, count: int) -> None:
    now = datetime.now(UTC)
    with closing(Database(folder / "data")) as database, database.transaction() as db:
        record = Record(db, learners.ensure(db, str(WRITER), now), now, lexicon())
        for life in range(count):
            fields = {"title": "Books", "subject": "Books", "given": 0, "due": date(2000, 1, 1), "course": "zh"}
            assignments.save(record, assignments.Assignment(id=f"w{life}", kind="writing", **fields))


def own_cache(folder: Path) -> Path:
    """With the dictionary, and no audio yet."""
    (folder / "cache").mkdir()
    shutil.copy(lexicon().path, folder / "cache")
    return folder / "cache"


async def main(folder: Path, kills: int) -> bool:
    seed(folder, len(REVIEWERS), words=1000)
    set_writing(folder, kills)
    async with BotApi(checked=False) as api, ModelServer() as model, SpeechServer() as edge:
        # Every proposal is rejected, so what is prepared in the background comes to nothing.
        model.default = "{}"
        settings = model.settings | edge.as_edge | {"yidian_cache_dir": own_cache(folder)}
        settings |= {"yidian_learner_daily_tokens": 10**9, "yidian_daily_tokens": 10**9}
        traffic = Traffic(api, seed=kills)
        for _ in range(kills):
            traffic.answered.clear()
            traffic.add_words()
            forked = forked_bot.start(folder, environment_for(api, folder, **settings))
            await asyncio.wait_for(traffic.answered.wait(), 120)
            # An update that five starts in a row find unfinished is rightly taken for the cause, and set aside.
            while query(folder, f"SELECT 1 FROM inbox WHERE payload IS NOT NULL AND tries >= {SET_ASIDE_AFTER - 2}"):
                await asyncio.sleep(0.05)
            await asyncio.sleep(traffic.rng.uniform(0, 0.4))
            forked.kill()
            forked.join()
        traffic.going = False
        process = await start(api, folder, **settings)
        async with asyncio.timeout(120):
            while api.updates or query(
                folder, "SELECT 1 FROM inbox WHERE payload IS NOT NULL UNION ALL SELECT 1 FROM outbox"
            ):
                await asyncio.sleep(0.5)
        process.kill()
        await process.wait()
    return report(folder, traffic, kills)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200)))
