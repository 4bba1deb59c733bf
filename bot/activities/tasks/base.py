"""A task is one question with its follow-ups. Rounds, drills and scenarios are made of them."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.activities import sound
from bot.activities.turn import Turn
from bot.messages import Attachment
from engine.practice.evaluation import Said


class Done(NamedTuple):
    """`right` is None for what was skipped or not judged.

    `later` tasks join the round; `drop` is a word to take out of it.
    """

    right: bool | None = None
    later: tuple[Any, ...] = ()
    drop: str = ""
    helped: bool = False


class Task(BaseModel):
    """A handler returns None while the task still waits for the learner."""

    async def ask(self, turn: Turn) -> Done | None:
        raise NotImplementedError

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        raise NotImplementedError

    async def press(self, turn: Turn, action: str) -> Done | None:
        raise NotImplementedError

    async def listen(self, turn: Turn, note: Attachment) -> Done | None:
        return await self.answer(turn, await sound.hear(turn, note, turn.preferences.course))


def picked(text: str, count: int) -> int | None:
    """An option typed as its number or letter."""
    typed = text.strip(" .)。").lower()
    return next(
        (index for index in range(count) if typed in (str(index + 1), "abcdef"[index], "１２３４５６"[index])), None
    )


def tick(turn: Turn) -> str:
    return "✓" if turn.preferences.course == "zh" else "Right."
