"""How a learner wants an activity to be, and a plan of several."""

from typing import Literal

from pydantic import BaseModel, Field

Size = Literal["short", "usual", "long"]
Difficulty = Literal["easier", "usual", "harder"]
Destination = Literal[
    "review", "speak", "story", "scenario", "chat", "grammar", "tones", "write", "english", "placement",
    "sounds", "read", "exam", "goal", "word", "progress", "hsk", "memory", "help", "settings", "export", "forget",
]  # fmt: skip
MOST_STEPS = 3


class Wish(BaseModel):
    """What an activity should be like, apart from its topic."""

    words: list[str] = Field(default_factory=list)
    # A strict schema may state no default, and a factory puts none in it.
    size: Size = Field(default_factory=lambda: "usual")  # type: ignore[assignment]
    difficulty: Difficulty = Field(default_factory=lambda: "usual")  # type: ignore[assignment]

    @property
    def is_usual(self) -> bool:
        return not self.words and self.size == self.difficulty == "usual"

    @property
    def harder_by(self) -> int:
        return {"easier": -1, "usual": 0, "harder": 1}[self.difficulty]

    @property
    def longer_by(self) -> int:
        return {"short": -1, "usual": 0, "long": 1}[self.size]


class PlanStep(Wish):
    """An activity or a page."""

    activity: Destination
    topic: str = Field(default_factory=str)

    @property
    def command(self) -> str:
        return f"/{self.activity} {self.topic}".strip()
