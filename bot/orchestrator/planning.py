"""What a learner's message asks to have done, as a model reads it. Only a tap changes a setting."""

import re
from functools import partial
from typing import Literal, NamedTuple

from pydantic import Field

from bot.meaning.wishes import MOST_STEPS, PlanStep
from bot.orchestrator import context, guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Request, Watchful
from bot.orchestrator.roleplay import Speech
from bot.orchestrator.topics import fit_words
from bot.views.words import clip
from engine.content import library
from engine.courses.course import Feature
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Line, Word, only_han

Control = Literal["none", "hint", "skip", "slower", "repeat", "easier", "harder", "shorter", "longer", "stop"]
LONGEST_CARD = 30
MOST_ADDED = 8
MOST_NOTES = 2
LONGEST_NOTE = 100
LONGEST_TOPIC = 80
LONGEST_LAST_REPLY = 500
_PERSONAL = re.compile(
    r"(?i)\b(name is|named|is called|surname|years? old|aged? \d|born|birthday is|lives? (in|at|on|near)|address"
    r"|school (is|called)|attends|works (at|for)|diagnos\w+|medicat\w+|password)\b|\d{5}|@|名字|住在|岁"
)


class PlanProposal(Watchful):
    """What to do."""

    control: Control = Field(default_factory=lambda: "none")  # type: ignore[assignment]
    plan: list[PlanStep] = Field(default_factory=list)
    start_now: bool = Field(default_factory=bool)
    add: list[Speech] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)


class Plan(NamedTuple):
    """The parts of a proposal that have passed their guards."""

    control: Control = "none"
    steps: list[PlanStep] = []
    start_now: bool = False
    add: list[Word] = []
    notes: list[str] = []
    # How many of the things to add failed.
    not_added: int = 0


def request_for(planner: Planner, text: str, last_reply: str = "") -> Request[Plan]:
    async def guard(proposal: PlanProposal) -> Plan:
        added: list[Word] = await guards.those_that_pass(
            proposal.add[:MOST_ADDED], lambda speech: _card(planner, speech)
        )
        steps = await guards.those_that_pass(proposal.plan[:MOST_STEPS], partial(_step, planner))
        return Plan(
            control=proposal.control,
            steps=steps,
            start_now=proposal.start_now and bool(steps),
            add=added,
            notes=await guards.those_that_pass(proposal.notes[:MOST_NOTES], partial(_note, planner)),
            not_added=len(proposal.add) - len(added),
        )

    data = {
        "language": planner.course.name,
        "today": f"{planner.record.now.astimezone(planner.record.preferences.zone):%Y-%m-%d}",
        "a_task_is_open": planner.open_task is not None,
        "last_reply": clip(last_reply, LONGEST_LAST_REPLY),
        "learner_text": text,
    }
    return planner.for_json("plan", data, PlanProposal, guard)


async def plan_for(planner: Planner, text: str) -> Plan:
    if not planner.can("plan"):
        return Plan()
    earlier = context.history(planner.record, planner.rules)
    return await planner.put(request_for(planner, text, earlier[-1].reply if earlier else "")) or Plan()


async def _card(planner: Planner, speech: Speech) -> Word:
    """A dictionary word keeps the dictionary's meaning."""
    if Feature.IMMERSION in planner.course.features:
        text = guards.english(planner, speech.text, 4 * LONGEST_CARD)
        listed = planner.course.look_up(planner.record.lexicon, text)
        meaning = guards.english(planner, speech.english, 4 * LONGEST_CARD)
        return listed[0] if listed else word_or_chunk(planner.record.lexicon, text, meaning)
    line = await guards.taught_line(planner, planner.course, Line(speech.text, speech.english), LONGEST_CARD, True)
    unread = [character for character in only_han(line.text) if not planner.record.lexicon.get(character)]
    guards.require(not unread, f"{line.text!r} has a character that the dictionary lacks.")
    return word_or_chunk(planner.record.lexicon, line.text, line.english)


def _step(planner: Planner, step: PlanStep) -> PlanStep:
    topic = guards.fit_text(planner, step.topic, LONGEST_TOPIC, role_play=True) if step.topic.strip() else ""
    if step.activity == "grammar" and topic:
        guards.require(library.find_grammar(topic), f"There is no grammar drill on {topic!r}.")
    if step.activity in ("export", "forget", "write", "memory", "progress", "help", "read"):
        topic = ""
    words = [word.hanzi for word in fit_words(planner, step.words)]
    return step.model_copy(update={"topic": topic, "words": words})


def _note(planner: Planner, text: str) -> str:
    note = guards.fit_text(planner, text, LONGEST_NOTE)
    is_personal = _PERSONAL.search(note) or planner.rules.shows("personal_details", note)
    guards.require(not is_personal, "A note holds no name, age, address, school, employer or health detail.")
    return note
