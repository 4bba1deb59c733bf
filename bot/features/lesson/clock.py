"""The lesson's clock, kept from message times, and its count of who talks how much."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from bot.kernel.services import LessonTimes

Phase = Literal["warm-up", "main", "wrap-up", "end"]
LEARNER_SHARE = {"warm-up": 0.5, "main": 0.74, "wrap-up": 0.5, "end": 0.5}
FEWEST_WORDS = 10
MOST_WORDS = 32


class Talked(NamedTuple):
    """How many words each side has said."""

    learner: int = 0
    tutor: int = 0

    @property
    def learner_share(self) -> float:
        return round(self.learner / max(1, self.learner + self.tutor), 3)


class Clock(BaseModel):
    """A lesson's running time, and its words by phase."""

    # The time of the last message.
    last: float
    seconds: float = 0
    words: dict[str, Talked] = {}

    @property
    def minute(self) -> float:
        return self.seconds / 60

    def tick(self, ts: float, times: LessonTimes) -> None:
        gap = max(0, ts - self.last)
        if gap <= times.gap * 60:
            self.seconds += gap
        self.last = max(ts, self.last)

    def phase(self, times: LessonTimes) -> Phase:
        if self.minute < times.warm_up:
            return "warm-up"
        if self.minute < times.warm_up + times.main:
            return "main"
        if self.minute < times.warm_up + times.main + times.wrap_up:
            return "wrap-up"
        return "end"

    def minutes_left(self, times: LessonTimes) -> int:
        return max(2, round(times.warm_up + times.main + times.wrap_up - self.minute))

    def through_main(self, times: LessonTimes) -> float:
        """From 0 at the start of the main phase to 1 at its end."""
        return (self.minute - times.warm_up) / times.main

    def count(self, phase: str, learner: int = 0, tutor: int = 0) -> None:
        before = self.words.get(phase, Talked())
        self.words[phase] = Talked(before.learner + learner, before.tutor + tutor)

    def room(self, phase: str) -> int:
        """How many more words keep the learner at their share of this phase. It is negative once the tutor is ahead."""
        talked = self.words.get(phase, Talked())
        return round(min(MOST_WORDS, talked.learner * (1 / LEARNER_SHARE[phase] - 1) - talked.tutor))

    def shares(self) -> dict[str, float]:
        """The learner's share of each phase, and of them all."""
        counts = {phase: talked for phase, talked in self.words.items() if phase != "end"}
        counts["all"] = Talked(
            learner=sum(talked.learner for talked in counts.values()),
            tutor=sum(talked.tutor for talked in counts.values()),
        )
        return {phase: talked.learner_share for phase, talked in counts.items()}
