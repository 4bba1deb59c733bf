"""A learner in each state of the chat, and what the tutor then makes of a message."""

import csv
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from bot.features.talk.chat import Chat as Conversation
from bot.kernel.session import Session
from bot.meaning.meanings import Meaning
from bot.meaning.understand import understand
from bot.messages import Message
from bot.tasks.card import CardTask
from bot.tasks.meet import MeetTask
from bot.tasks.produce import ProduceTask
from bot.tasks.speak import SpeakTask
from engine.courses.judging import Target
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Line
from engine.scheduling import reviews
from engine.store import learners
from tests.support.chat import Answer, Chat

_ENGLISH = "/settings course en"
# What leads to each state that has no target of its own.
_LEADING_TO = {
    "idle": ["/word 喜欢"],
    "story": ["/story"],
    "paper": ["/exam 1 reading"],
    "placement": ["/placement"],
    "sorting": ["/sort 1"],
    "repair": ["/write 我不有书。"],
    "role-play": ["/scenario cafe"],
    "reader": ["/read"],
    "set-up": ["/start", "/start course zh"],
    "asked for days": ["/break"],
    "asked for a word": ["/word"],
    "asked for a text": ["/write"],
    "lesson": [_ENGLISH, "/english"],
    "english idle": [_ENGLISH],
    "english role-play": [_ENGLISH, "/scenario en-extension"],
}
_USUAL_TARGETS = {
    "meet": "猫",
    "meaning": "图书馆",
    "word": "苹果",
    "speak": "你好",
    "drill": "我想买一件衣服。",
    "scene": "我要一杯茶。",
    "chat": "你喜欢吃什么？",
}
ENGLISH_STATES = [state for state, lines in _LEADING_TO.items() if _ENGLISH in lines]
MANDARIN_STATES = [state for state in (*_USUAL_TARGETS, *_LEADING_TO) if state not in ENGLISH_STATES]
STATES = [*MANDARIN_STATES, *ENGLISH_STATES]
_learners = count()


class Fate(NamedTuple):
    meaning: Meaning
    is_graded: bool
    reply: Answer


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def _task(chat, state, target):
    word = word_or_chunk(chat.app.lexicon, target, "something")
    if state in ("drill", "scene"):
        return ProduceTask(
            cue="Say it.", target=Target(answer=target), partner="你要什么？" if state == "scene" else ""
        )
    if state == "speak":
        return SpeakTask.of(word)
    record = chat.record
    with chat.app.database.transaction() as db:
        reviews.add(record.on(db), word)
    return MeetTask.of(word, False) if state == "meet" else CardTask(item=word.id, kind=state)


async def seated(app, state, target=""):
    """A new learner in that state."""
    chat = Chat(app, f"learner{next(_learners)}")
    target = target or _USUAL_TARGETS.get(state)
    if state in _LEADING_TO:
        for line in _LEADING_TO[state]:
            await chat.say(line)
    elif state == "chat":
        talk = Conversation(topic="", exchanges=8, targets=[], line=Line(target, "In English."))
        session = Session(activity=talk.stored(), prompt=Message(text=target), asked_at=chat.now.timestamp())
        learner = chat.record.learner
        with app.database.transaction() as db:
            learners.save_session(db, learner, session.model_dump_json(), chat.now)
    else:
        await chat.put(_task(chat, state, target))
    return chat


def _grades(chat):
    """A text that was sent to be checked, and a wish to see the answer, are no answers."""
    is_an_answer = "contract NOT LIKE '%writing%' AND answer != ''"
    return chat.count("events", "type = 'review'") + chat.count("attempts", is_an_answer)


async def fate_of(chat, text):
    meanings = []

    def watched(*arguments):
        meanings.append(understand(*arguments))
        return meanings[-1]

    before = _grades(chat)
    with patch("bot.tutor.routing.understand", watched):
        reply = await chat.say(text)
    (meaning,) = meanings
    return Fate(meaning, _grades(chat) > before, reply)
