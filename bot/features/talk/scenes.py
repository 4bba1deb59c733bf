"""The setting of an open role-play: from a scenario card, or set up by a model and kept for the learner."""

from random import Random
from typing import Any, Self

from pydantic import BaseModel

from bot.orchestrator import context, guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.topics import fit_words
from bot.tasks.forms import step_task
from engine.content.scenarios import LanguageScenario, filled, in_english
from engine.courses.judging import Target
from engine.ids import digest
from engine.store import cache
from engine.store.record import Record

LONGEST_INSTRUCTION = 200
MOST_LISTED = 10
# These begin the keys of a learner's own scenes, with no steps and with.
OPEN = "scene-"
SCRIPTED = "own-"


class SceneProposal(BaseModel):
    """A role-play."""

    title: str
    learner_role: str
    partner_role: str
    goal: str
    partner_aims: str
    words: list[str]


class Errand(BaseModel):
    """One thing that a card has the learner get across."""

    task: str
    hint: str
    target: Target


class Scene(BaseModel):
    """Who is who, and what each wants. It is stored, so a field may be added but never renamed."""

    id: str
    language: str
    title: str
    learner: str
    partner: str
    goal: str
    aims: str = ""
    words: list[str] = []
    # From a card: the partner's lines and the learner's errands, on its way to success.
    usual_lines: list[str] = []
    errands: list[Errand] = []
    culture: str = ""

    @classmethod
    def of(cls, card: LanguageScenario, rng: Random) -> Self:
        values = card.draw(rng)
        scene = cls(
            id=card.id,
            language=card.language,
            culture=card.culture,
            title=in_english(card.title, values),
            learner=in_english(card.learner, values),
            partner=in_english(card.partner, values),
            goal=in_english(card.goal, values),
        )
        step = card.step(card.steps[0].id)
        while step:
            task = step_task(card, step, values, "")
            scene.usual_lines.append(filled(rng.choice(step.says), values).text)
            scene.errands.append(Errand(task=in_english(step.task, values), hint=task.hint, target=task.target))
            step = card.step(step.next)
        return scene

    def described(self) -> dict[str, Any]:
        """For the model that plays the partner."""
        return {
            "your_role": self.partner,
            "your_aims": self.aims or "what someone in your role would really want",
            "learners_role": self.learner,
            "learners_goal": self.goal,
            "usual_lines": self.usual_lines,
        }


async def write_scene(planner: Planner, situation: str) -> Scene | None:
    def guard(proposal: SceneProposal) -> Scene:
        def instruction(text: str) -> str:
            return guards.fit_text(planner, text, LONGEST_INSTRUCTION, role_play=True)

        return Scene(
            id=OPEN + digest(situation.lower(), 8),
            language=planner.course.code,
            title=instruction(proposal.title),
            learner=instruction(proposal.learner_role),
            partner=instruction(proposal.partner_role),
            goal=instruction(proposal.goal),
            aims=instruction(proposal.partner_aims),
            words=[word.hanzi for word in fit_words(planner, proposal.words)],
        )

    return await planner.ask(
        "scenario", {**context.brief(planner.record), "learner_text": situation}, SceneProposal, guard
    )


def _loaded(key: str, body: str) -> Scene | LanguageScenario:
    return (Scene if key.startswith(OPEN) else LanguageScenario).model_validate_json(body)


def kept(record: Record, name: str) -> Scene | LanguageScenario | None:
    body = cache.get(record, "dialogue", name) if name.startswith((OPEN, SCRIPTED)) else None
    return _loaded(name, body) if body else None


def own(record: Record) -> list[Scene | LanguageScenario]:
    """The latest in the learner's course."""
    scenes = [
        _loaded(key, body) for key in (OPEN, SCRIPTED) for body in cache.latest(record, "dialogue", key, MOST_LISTED)
    ]
    return [scene for scene in scenes if scene.language == record.preferences.course]
