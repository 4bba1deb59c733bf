"""A seeded learner who taps Continue until the day is over, and gets one answer in ten wrong."""

from dataclasses import dataclass
from random import Random

from engine.decks.importing import declare_all
from engine.lexicon.words import only_han
from engine.store import events
from tests.support.student import give, right_answer

MISTAKES = 0.1
SECONDS = (4, 22)
# Reading a word's card, or making or saying a sentence, takes twice as long as a question.
SLOW_TASKS = ("produce", "meet", "speak")
SECONDS_A_CHARACTER = 0.6
MOST_STAGES = 40


@dataclass
class DayLived:
    seconds: float = 0
    # Of those, the ones spent on whole sentences and texts.
    connected: float = 0
    review_inputs: int = 0
    reviews: int = 0
    # Tasks on a whole sentence that was heard and not shown, and messages with any audio.
    heard: int = 0
    played: int = 0


class Follower:
    def __init__(self, chat, seed):
        self.chat = chat
        self.rng = Random(seed)
        self.days = []
        # The opening of each text that was presented as new.
        self.texts = []

    async def come_knowing(self, level):
        lexicon = self.chat.app.lexicon
        words = [word for one in range(1, level + 1) for word in lexicon.level(one)]
        await declare_all(self.chat.app.database, self.chat.record, words, "placement")

    async def live_a_day(self, opening=""):
        chat = self.chat
        began = chat.now
        day = DayLived()
        logged = len(chat.log)
        if opening:
            await chat.say(opening)
        await chat.say("/today")
        for _ in range(MOST_STAGES):
            way_on = next((label for label in ("Continue", "Not today") if label in chat.last.buttons), None)
            if way_on is None:
                break
            await chat.tap(way_on, seconds=2)
            await self._through_the_stage(day)
        else:
            raise AssertionError("The day does not end.")
        day.played = sum(len(answer.media("audio")) for _, answer in chat.log[logged:])
        self.days.append(day)
        chat.now = began
        chat.wait(days=1)
        return day

    async def _through_the_stage(self, day):
        chat = self.chat
        if chat.last.activity == "read":
            await chat.say("/stop")
            await chat.say("/today")
        if not chat.last.activity:
            return
        record = chat.record
        served = events.latest(record, "content_served", 1)[0].data
        is_a_text = served["content"] in ("unit text", "story")
        text = max((message["text"] for message in chat.last.messages), key=lambda text: len(only_han(text)))
        reading = SECONDS_A_CHARACTER * len(only_han(text)) if is_a_text else 0
        if is_a_text:
            self.texts.append(served.get("source") or text)
        reviewed = set()
        day.seconds += 2
        while chat.last.activity:
            task = chat.task
            seconds = reading + self.rng.uniform(*SECONDS) * (2 if task.task in SLOW_TASKS else 1)
            reading = 0
            day.seconds += seconds
            day.connected += seconds * (task.task in ("choice", "produce") or _is_a_sentence(task))
            day.heard += _is_heard(task) and bool(chat.last.media("audio"))
            if served["content"] == "reviews":
                day.review_inputs += 1
                reviewed.update(getattr(task, "words", None) or [task.item])
            await give(chat, self._answer_to(task, record), seconds)
        day.reviews += len(reviewed)

    def _answer_to(self, task, record):
        if self.rng.random() >= MISTAKES or task.task not in ("card", "choice", "produce"):
            return right_answer(task, record)
        if task.task == "choice":
            return {"action": f"pick {(task.right + 1) % len(task.labels)}"}
        return {"action": "blank"} if task.task == "card" else {"text": task.target.answer[1:-1] or "不"}


def _is_heard(task):
    if task.task == "produce":
        return bool(task.dictated_by) and not task.rung
    return task.task == "choice" and task.mode == "line" and bool(task.audio)


def _is_a_sentence(task):
    return task.task == "card" and task.kind in ("sentence", "order")
