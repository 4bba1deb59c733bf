"""An activity that is a queue of tasks."""

from collections.abc import Set
from typing import Annotated, Any

from pydantic import Field

from bot.activities.tasks.base import Done
from bot.activities.tasks.card import CardTask
from bot.activities.tasks.choice import ChoiceTask
from bot.activities.tasks.meet import MeetTask
from bot.activities.tasks.produce import ProduceTask
from bot.activities.tasks.speak import SpeakTask
from bot.activities.tasks.teach import TeachTask
from bot.activities.turn import Activity, Turn
from bot.messages import Attachment
from engine.practice.evaluation import Said
from engine.store.record import DAY

AnyTask = Annotated[CardTask | MeetTask | SpeakTask | ChoiceTask | ProduceTask | TeachTask, Field(discriminator="task")]
ROUND_SECONDS = 11 * 60
LONGEST_PAUSE = 180
RETURNS_AFTER = 3
LAPSES_AFTER_DAYS = 7


class Sequence(Activity):
    tasks: list[AnyTask] = []
    right: int = 0
    judged: int = 0
    seconds: float = 0

    async def finish(self, turn: Turn) -> None:
        """The queue is empty. Say the closing words and end, or add tasks and call `advance`."""
        raise NotImplementedError

    def on_wake(self, turn: Turn) -> bool:
        if lapsed := turn.ts - turn.session.asked_at > LAPSES_AFTER_DAYS * DAY and not turn.incoming.notice:
            turn.say("Welcome back! It has been a while, so I put the old question away.", [("Review", "/review")])
        return lapsed

    async def open(self, turn: Turn) -> None:
        turn.begin(self)
        await self.advance(turn)

    async def advance(self, turn: Turn) -> None:
        while self.tasks:
            if await self.tasks[0].ask(turn) is None:
                return
            self.tasks.pop(0)
        await self.finish(turn)

    async def on_text(self, turn: Turn, said: Said) -> None:
        await self._handled(turn, self._spent(turn), await self.tasks[0].answer(turn, said))

    async def on_button(self, turn: Turn, action: str) -> None:
        await self._handled(turn, self._spent(turn), await self.tasks[0].press(turn, action))

    async def on_voice(self, turn: Turn, note: Attachment) -> None:
        await self._handled(turn, self._spent(turn), await self.tasks[0].listen(turn, note))

    def _spent(self, turn: Turn) -> float:
        """An interruption is not study time."""
        return min(LONGEST_PAUSE, max(0, turn.ts - turn.session.asked_at))

    async def _handled(self, turn: Turn, seconds: float, done: Done | None) -> None:
        self.seconds += seconds if done or turn.asked else 0
        if done is not None:
            self.tasks.pop(0)
            await self.after(turn, done)

    async def after(self, turn: Turn, done: Done) -> None:
        self.right += bool(done.right and not done.helped)
        self.judged += done.right is not None
        self.tasks = [task for task in self.tasks if not (isinstance(task, CardTask) and task.item == done.drop)]
        for task in done.later:
            self._insert(task)
        if self.seconds >= ROUND_SECONDS:
            self.tasks = []
        await self.advance(turn)

    def _insert(self, task: CardTask) -> None:
        """A card comes back among the other cards, and a new word's second question after the first ones."""
        cards = [other for other in self.tasks if isinstance(other, CardTask | MeetTask)]
        firsts = [other for other in cards if not (isinstance(other, CardTask) and other.first and other.extra)]
        if task.returns:
            # With no other card to put between, a missed one waits until the end, so that it is not simply copied.
            self.tasks.insert(min(RETURNS_AFTER, len(cards)) or len(self.tasks), task)
        else:
            self.tasks.insert(len(cards) if task.extra else min(RETURNS_AFTER, len(firsts)), task)

    def on_look_up(self, items: Set[str]) -> None:
        """Looking the answer up is a hint."""
        if self.tasks and isinstance(task := self.tasks[0], CardTask) and task.item in items:
            task.hints = max(task.hints, 1)

    async def on_undo(self, turn: Turn, task: dict[str, Any]) -> None:
        again = CardTask.model_validate(task | {"seen": True, "options": []})
        kept = [
            other
            for other in self.tasks
            if not (isinstance(other, CardTask) and other.item == again.item and other.returns > again.returns)
        ]
        self.tasks = [again, *kept]
        await self.advance(turn)

    @property
    def score(self) -> str:
        return f"{self.right} of {self.judged} right first time." if self.judged else ""
