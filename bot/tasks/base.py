"""A task is one question with its follow-ups. Rounds, drills and scenarios are made of them."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.kernel.turn import Choice, Turn
from bot.meaning.expecting import OpenTask
from engine.courses.judging import Said
from engine.wording import tr


class Done(NamedTuple):
    """How a task ended."""

    # None for what was skipped or not judged.
    right: bool | None = None
    # Tasks that join the round.
    later: tuple[Any, ...] = ()
    # The id of a word to take out of the round.
    drop: str = ""
    helped: bool = False


class Task(BaseModel):
    """One question. Each handler gives Done, or None while the task still waits for the learner."""

    async def ask(self, turn: Turn) -> Done | None:
        raise NotImplementedError

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        raise NotImplementedError

    async def press(self, turn: Turn, action: str) -> Done | None:
        raise NotImplementedError

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("tap")

    async def give_up(self, turn: Turn) -> Done | None:
        """The learner does not know."""
        return self.skip(turn)

    def can_be_done(self, turn: Turn) -> bool:
        """False if it has no form for a learner who cannot speak, or listen, just now."""
        return True

    def note_help(self) -> None:
        """A reply has just given some of it away."""

    def skip(self, turn: Turn) -> Done:
        turn.say(tr("Skipped."))
        return Done()


def pick_choices(labels: list[str]) -> list[Choice]:
    return [(label, f"pick {index}") for index, label in enumerate(labels)]


def pressed_index(action: str) -> int:
    return int(action.removeprefix("pick "))


def picked(text: str, count: int) -> int | None:
    """An option typed as its number or letter."""
    typed = text.strip(" .)。").lower()
    for index in range(count):
        if typed in (str(index + 1), "abcdef"[index], "１２３４５６"[index]):
            return index
    return None


def tick(turn: Turn) -> str:
    """The mark of a right answer."""
    return tr(turn.course.phrases.right)
