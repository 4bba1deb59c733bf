"""An activity that is a queue of tasks."""

import re
from collections.abc import Callable, Set
from typing import Annotated

from pydantic import Field

from bot.kernel.session import LONGEST_PAUSE
from bot.kernel.turn import Activity, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.meaning.wishes import Wish
from bot.tasks.base import Done
from bot.tasks.card import CardTask
from bot.tasks.choice import ChoiceTask
from bot.tasks.means import means_of
from bot.tasks.meet import MeetTask
from bot.tasks.produce import ProduceTask
from bot.tasks.speak import SpeakTask
from bot.tasks.teach import TeachTask
from engine.lexicon.search import word_or_chunk
from engine.practice.ladder import Rung
from engine.store.record import DAY
from engine.wording import tr, tr_count

AnyTask = Annotated[CardTask | MeetTask | SpeakTask | ChoiceTask | ProduceTask | TeachTask, Field(discriminator="task")]
ROUND_SECONDS = 11 * 60
RETURNS_AFTER = 3
LAPSES_AFTER_DAYS = 7


class Sequence(Activity):
    """An activity that asks its tasks one after another."""

    tasks: list[AnyTask] = []
    # Answers that were right first time, of those that were judged.
    right: int = 0
    judged: int = 0
    # The study time so far.
    seconds: float = 0
    # It ends by itself after this much.
    longest: float = ROUND_SECONDS
    # A phrase of a scene that was played aloud, which comes back as a drill.
    to_drill: str = ""

    async def finish(self, turn: Turn) -> None:
        """The queue is empty. Say the closing words and end, or add tasks and call `advance`."""
        raise NotImplementedError

    def on_wake(self, turn: Turn) -> bool:
        lapsed = turn.ts - turn.session.asked_at > LAPSES_AFTER_DAYS * DAY and not turn.incoming.notice
        if lapsed:
            note = tr("Welcome back! It has been a while, so I put the old question away.")
            turn.say(note, [(tr("Continue"), "/continue")])
        return lapsed

    async def open(self, turn: Turn) -> None:
        """What was asked for by name is set even on a quiet day, if nothing else would be left of it."""
        self.tasks = [task for task in self.tasks if task.can_be_done(turn)] or self.tasks
        turn.begin(self)
        await self.advance(turn)

    async def advance(self, turn: Turn) -> None:
        while self.tasks:
            if await self.tasks[0].ask(turn) is None:
                return
            self.tasks.pop(0)
        await self.finish(turn)

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        self.note_phrase(turn, self.tasks[0], answer)
        await self._handled(turn, self._spent(turn), await self.tasks[0].answer(turn, answer.said))

    def note_phrase(self, turn: Turn, task: AnyTask, answer: Answer) -> None:
        """Keep the longest clause so far that a spoken step of a scene has called for."""
        if answer.said.spoken and isinstance(task, ProduceTask) and task.scenario:
            self.to_drill = longest_sayable(turn, [self.to_drill, task.target.answer])

    async def on_quiet(self, turn: Turn) -> None:
        """The open question is put again if it has another form."""
        first = self.tasks[0]
        self.tasks = [task for task in self.tasks if task.can_be_done(turn)]
        if not first.can_be_done(turn) or isinstance(first, CardTask | ChoiceTask):
            await self.advance(turn)

    async def on_button(self, turn: Turn, action: str) -> None:
        await self._handled(turn, self._spent(turn), await self.tasks[0].press(turn, action))

    def _spent(self, turn: Turn) -> float:
        """An interruption is not study time."""
        return min(LONGEST_PAUSE, max(0, turn.ts - turn.session.asked_at))

    async def _handled(self, turn: Turn, seconds: float, done: Done | None) -> None:
        if done or turn.asked:
            self.seconds += seconds
        if done is not None:
            self.tasks.pop(0)
            await self.after(turn, done)

    async def after(self, turn: Turn, done: Done) -> None:
        if done.right is not None:
            self.judged += 1
        if done.right and not done.helped:
            self.right += 1
        self.tasks = [task for task in self.tasks if not (isinstance(task, CardTask) and task.item == done.drop)]
        for task in done.later:
            self._insert(task)
        if self.seconds >= self.longest:
            self.tasks = []
        await self.advance(turn)

    def _insert(self, task: CardTask) -> None:
        """A card comes back among the other cards, and a new word's second question after the first ones."""
        on_words = [other for other in self.tasks if isinstance(other, CardTask | MeetTask)]
        if task.returns:
            # With no other card to put between, a missed one waits until the end, so that it is not simply copied.
            place = min(RETURNS_AFTER, len(on_words)) or len(self.tasks)
        elif task.extra:
            place = len(on_words)
        else:
            second_questions = sum(isinstance(other, CardTask) and other.first and other.extra for other in on_words)
            place = min(RETURNS_AFTER, len(on_words) - second_questions)
        self.tasks.insert(place, task)

    def on_look_up(self, items: Set[str]) -> None:
        """Looking the answer up is a hint."""
        if self.tasks and isinstance(task := self.tasks[0], CardTask) and task.item in items:
            task.hints = max(task.hints, 1)

    async def on_cards_removed(self, turn: Turn, is_gone: Callable[[str], bool]) -> None:
        first = self.tasks[0]
        self.tasks = [task for task in self.tasks if not (isinstance(task, CardTask | MeetTask) and is_gone(task.item))]
        if not self.tasks or self.tasks[0] is not first:
            await self.advance(turn)

    def open_task(self, turn: Turn) -> OpenTask:
        return self.tasks[0].open_task(turn)

    def on_help(self) -> None:
        self.tasks[0].note_help()

    async def on_request(self, turn: Turn, request: Request) -> bool:
        task = self.tasks[0]
        match request.kind:
            case "skip":
                await self._handled(turn, self._spent(turn), task.skip(turn))
            case "unknown" if task.open_task(turn).expects not in ("tap", "voice"):
                await self._handled(turn, self._spent(turn), await task.give_up(turn))
            case "time":
                turn.say(tr_count("{count} more step to go.", "About {count} more steps to go.", len(self.tasks)))
            case _:
                return False
        return True

    async def on_wish(self, turn: Turn, wish: Wish) -> None:
        """A sentence is made easier by the next rung of help."""
        task = self.tasks[0]
        if wish.difficulty == "easier" and isinstance(task, ProduceTask) and task.rung < Rung.GUIDED:
            await self.on_button(turn, "hint")

    @property
    def score(self) -> str:
        if not self.judged:
            return ""
        return tr("{right} of {judged} right first time.", right=self.right, judged=self.judged)


async def ask_in(turn: Turn, name: str, tasks: list[AnyTask]) -> None:
    """Ask these tasks in the activity of that name, which may be another feature's."""
    activity = turn.table.load_activity({"name": name, "tasks": tasks})
    assert isinstance(activity, Sequence)
    await activity.open(turn)


def longest_sayable(turn: Turn, sentences: list[str]) -> str:
    """The longest of their clauses that is short enough to be scored. Empty if none is."""
    clauses = [clause.strip() for sentence in sentences for clause in re.split(r"[^\w '’-]", sentence)]
    sayable = [one for one in clauses if one and turn.course.is_sayable(word_or_chunk(turn.lexicon, one))]
    return max(sayable, key=len, default="")


async def drill_a_phrase(turn: Turn, phrase: str) -> bool:
    """A scene is judged on its words, so its sound is looked at afterwards. Gives whether a drill began."""
    if not (phrase and means_of(turn).speaking):
        return False
    turn.say(tr("One line from that scene, for its sound:"))
    await ask_in(turn, "speak", [SpeakTask.of(word_or_chunk(turn.lexicon, phrase))])
    return True
