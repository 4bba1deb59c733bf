"""What is remembered between turns. It is stored, so a field may be added but never renamed."""

import json
import re
from typing import Any, Literal, cast

from pydantic import BaseModel

from bot.meaning.expecting import Expecting
from bot.meaning.meanings import Concern
from bot.meaning.wishes import Wish
from bot.messages import Button, Message
from engine.content.patterns import normalise
from engine.ids import digest
from engine.lexicon.words import HAN
from engine.store.learners import Learner

Channel = Literal["speaking", "listening"]
LONGEST_PAUSE = 180
SHOWN_KEPT = 40
SHOWN_SECONDS = 1800
MOOD_SECONDS = 6 * 3600
_SENTENCE = re.compile(f"[{HAN}][{HAN}，、]{{2,}}")


class Undo(BaseModel):
    """The answer that /undo would take back."""

    attempt: str
    what: str
    # The question, where it can be asked again.
    task: dict[str, Any] | None = None


class Worry(BaseModel):
    """The last sign of trouble. Its words are not kept."""

    digest: str
    concern: Concern
    # The learner has said that they are all right.
    is_cleared: bool = False


class Session(BaseModel):
    """One learner's place in the conversation."""

    activity: dict[str, Any] | None = None
    paused: dict[str, Any] | None = None
    # The number of the open question, which its buttons carry.
    step: int = 0
    prompt: Message | None = None
    # When a model last replied in free talk.
    model_spoke_at: float = 0
    asked_at: float = 0
    expecting: Expecting = Expecting()
    worry: Worry | None = None
    last_button: tuple[str, float] = ("", 0)
    forget_offered: int = 0
    undo: Undo | None = None
    # The last attempt that got a claim, for /why.
    corrected: str = ""
    # When each recent Chinese sentence was on the screen, by digest.
    shown: dict[str, float] = {}
    # The word that was last explained, which "it" then means.
    subject: str = ""
    # How the learner wants things for now, and when they said so.
    mood: Wish | None = None
    mood_at: float = 0
    # The steps of a plan that have not been started, as buttons.
    plan: list[Button] = []
    # The latest closing lines, by digest.
    closings: list[str] = []
    # The last study day on which an activity was answered, and the seconds that went on that.
    studied: tuple[int, float] = (0, 0)
    # The study day on which the learner said that they could not speak, or listen.
    off_on: dict[str, int] = {}
    # The study day on which each piece of homework was left for later.
    put_off: dict[str, int] = {}

    def put_off_on(self, day: int) -> dict[str, int]:
        return {assignment: day for assignment, left_on in self.put_off.items() if left_on == day}

    def seconds_on(self, day: int) -> float:
        last_day, seconds = self.studied
        return seconds if last_day == day else 0

    def note_study(self, day: int, ts: float) -> None:
        """The open question is being answered. An interruption is not study time."""
        self.studied = (day, self.seconds_on(day) + min(LONGEST_PAUSE, max(0, ts - self.asked_at)))

    def wish_at(self, ts: float) -> Wish:
        return self.mood if self.mood and ts - self.mood_at < MOOD_SECONDS else Wish()

    def note_shown(self, text: str, ts: float) -> None:
        for sentence in _SENTENCE.findall(text):
            self.shown[digest(normalise(sentence), 8)] = round(ts)
        if len(self.shown) > SHOWN_KEPT:
            self.shown = dict(sorted(self.shown.items(), key=lambda entry: entry[1])[-SHOWN_KEPT:])

    def was_shown(self, sentence: str, ts: float) -> bool:
        """Copying what is still on the screen is not independent production."""
        return ts - self.shown.get(digest(normalise(sentence), 8), -SHOWN_SECONDS) < SHOWN_SECONDS


def activity_name(learner: Learner) -> str | None:
    """What the learner is in the middle of, read without loading it."""
    activity = json.loads(learner.session).get("activity") or {}
    return cast(str | None, activity.get("name"))
