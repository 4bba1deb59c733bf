"""The lesson's clock, kept from message times, and its count of who talks how much."""

from typing import Literal

from pydantic import BaseModel

from bot.activities.turn import LessonTimes

Phase = Literal["warm-up", "main", "wrap-up", "end"]
LEARNER_SHARE = {"warm-up": 0.5, "main": 0.74, "wrap-up": 0.5, "end": 0.5}
FEWEST_WORDS, MOST_WORDS = 12, 32


class Clock(BaseModel):
    """`words` has the learner's and the tutor's word counts for each phase."""

    last: float
    seconds: float = 0
    words: dict[str, tuple[int, int]] = {}

    @property
    def minute(self) -> float:
        return self.seconds / 60

    def tick(self, ts: float, times: LessonTimes) -> None:
        gap = max(0, ts - self.last)
        self.seconds += gap if gap <= times.gap * 60 else 0
        self.last = max(ts, self.last)

    def phase(self, times: LessonTimes) -> Phase:
        if self.minute < times.warm_up + times.main:
            return "warm-up" if self.minute < times.warm_up else "main"
        return "wrap-up" if self.minute < times.warm_up + times.main + times.wrap_up else "end"

    def through_main(self, times: LessonTimes) -> float:
        return (self.minute - times.warm_up) / times.main

    def count(self, phase: str, learner: int = 0, tutor: int = 0) -> None:
        before = self.words.get(phase, (0, 0))
        self.words[phase] = before[0] + learner, before[1] + tutor

    def tutor_may_say(self, phase: str) -> int:
        """How many words keep the learner at their share of this phase. A question always needs a few."""
        learner, tutor = self.words.get(phase, (0, 0))
        return round(max(FEWEST_WORDS, min(MOST_WORDS, learner * (1 / LEARNER_SHARE[phase] - 1) - tutor)))

    def shares(self) -> dict[str, float]:
        counts = {phase: pair for phase, pair in self.words.items() if phase != "end"}
        counts["all"] = sum(pair[0] for pair in counts.values()), sum(pair[1] for pair in counts.values())
        return {phase: round(learner / max(1, learner + tutor), 3) for phase, (learner, tutor) in counts.items()}
