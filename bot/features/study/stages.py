"""The path's activity: one stage of a day, such as a text with its words, the reviews, or a closing scene."""

from typing import Any, ClassVar

from bot.features.study import unit_tasks
from bot.features.study.review import Review
from bot.features.study.unit_texts import prepare_recording
from bot.kernel.turn import Choice, Turn
from bot.meaning.wishes import Wish
from bot.messages import Button
from bot.tasks.base import Done
from bot.tasks.sequence import AnyTask, Sequence, drill_a_phrase
from engine.path import place, units
from engine.path.place import Place, Step
from engine.path.units import Unit
from engine.scheduling import reviews
from engine.spans import joined
from engine.store import events
from engine.wording import tr

# The share of a scene's steps that must need no help, for its goal to be shown, and of a test's questions.
SCENE_SHARE = 2 / 3
TEST_SHARE = 0.8
TEST = "test"
FEWEST_FOR_A_SCORE = 3
# A step is never cut short, or it would count as taken.
UNTIMED = 86_400


class Stage(Review):
    """A queue of tasks, and the steps of a unit that are taken once it is through."""

    name: ClassVar[str] = "path"

    unit: str = ""
    steps: list[str] = []
    # In a test: the id of the word that each question to come is on, those that were missed, and how many it has.
    untested: list[str] = []
    missed: list[str] = []
    questions: int = 0

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.session.plan = []
        unit = units.unit(self.unit) if self.unit in units.files() else None
        words = self.score if self.judged >= FEWEST_FOR_A_SCORE else ""
        buttons = [(tr("Continue"), "/continue")]
        if unit and TEST in self.steps:
            words = self._close_test(turn, unit, buttons)
        elif unit:
            for step in self.steps:
                turn.write(place.take, unit.id, step)
            if "scene" in self.steps:
                words = self._close_unit(turn, unit, buttons)
        turn.say(words or tr("On we go."), buttons, role="question")
        if await drill_a_phrase(turn, self.to_drill):
            turn.session.plan = [Button(tr("Continue"), "/continue")]

    def _close_unit(self, turn: Turn, unit: Unit, buttons: list[Choice]) -> str:
        assert unit.scene
        if unit.scenario:
            buttons.append((tr("A role-play for it"), f"/scenario {unit.scenario}"))
        buttons.append((tr("My path"), "/path"))
        over = tr('That was the end of "{title}".', title=unit.title.english)
        if self.right < SCENE_SHARE * len(unit.scene.steps):
            return joined(" ", [over, tr("This scene will come back, for you to play it with less help.")])
        turn.write(place.take, unit.id, place.SHOWN)
        return joined(" ", [over, tr('You have shown it: "I can {goal}."', goal=unit.goal)])

    def _close_test(self, turn: Turn, unit: Unit, buttons: list[Choice]) -> str:
        """Like placement, it only declares."""
        score = tr("{right} of {count}.", right=self.right, count=self.questions)
        if self.right < TEST_SHARE * self.questions:
            return joined(" ", [score, tr("This unit has something for you, so it stays.")])
        turn.write(place.take, unit.id, place.TESTED_OUT)
        for word in place.unmet(turn.record, unit.words):
            if word.id not in self.missed:
                turn.write(reviews.declare, word, "test")
        buttons.append((tr("Test out of the next"), "/path test"))
        return joined(" ", [score, tr("I pass over its words and patterns. Reviews will spot-check the words.")])

    async def after(self, turn: Turn, done: Done) -> None:
        if self.untested:
            item = self.untested.pop(0)
            if not done.right or done.helped:
                self.missed.append(item)
        await super().after(turn, done)

    async def on_wish(self, turn: Turn, wish: Wish) -> None:
        """A step of a unit is not thinned out, as a round is."""
        await (Sequence.on_wish(self, turn, wish) if self.unit else super().on_wish(turn, wish))

    async def on_undo(self, turn: Turn, task: dict[str, Any]) -> None:
        if TEST not in self.steps:
            await super().on_undo(turn, task)


async def begin(turn: Turn, content: str, stage: Stage) -> None:
    """`content` is the kind of stage, by which the day knows what it has had."""
    turn.write(events.append, "content_served", content=content, modality="mixed")
    await stage.open(turn)


async def take_step(turn: Turn, at: Place, most_words: int) -> None:
    """The unit's next step. A text leads straight on to its words, as many as the day has room for."""
    assert at.unit
    unit = at.unit
    step = at.steps_left[0]
    turn.prefer(unit=unit.id)
    tasks: list[AnyTask] = []
    steps = [step.name]
    match step.kind:
        case "text" | "words":
            unmet = place.unmet(turn.record, unit.parts[step.part].words)
            steps = [Step("words", step.part).name] if len(unmet) <= most_words else []
            if step.kind == "text":
                # A text that was left halfway is not presented as new again.
                turn.write(place.take, unit.id, step.name)
                tasks = await unit_tasks.text_tasks(turn, unit, step.part)
                _prepare_next_text(turn, unit, step.part)
            tasks += unit_tasks.word_tasks(turn, unit, step.part, unmet[:most_words])
        case "use":
            tasks = unit_tasks.use_tasks(turn, unit, step.part)
        case "pattern":
            tasks = unit_tasks.pattern_tasks(turn, unit, step.part, step.pattern)
        case "scene":
            tasks = unit_tasks.scene_tasks(turn, unit)
    await begin(turn, f"unit {step.kind}", Stage(tasks=tasks, unit=unit.id, steps=steps, longest=UNTIMED))


async def play_scene(turn: Turn, unit: Unit) -> None:
    tasks = unit_tasks.scene_tasks(turn, unit)
    await begin(turn, "scene again", Stage(tasks=tasks, unit=unit.id, steps=["scene"], longest=UNTIMED))


def _prepare_next_text(turn: Turn, unit: Unit, part: int) -> None:
    ids = list(units.files())
    if part + 1 < len(unit.parts):
        prepare_recording(turn, unit, part + 1)
    elif unit.id != ids[-1]:
        prepare_recording(turn, units.unit(ids[ids.index(unit.id) + 1]), 0)
