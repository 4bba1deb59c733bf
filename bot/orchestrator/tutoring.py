"""The model as a tutor: it answers what the learner said, and may choose what to do next."""

import re
from typing import Any, Literal, NamedTuple

from pydantic import Field

from bot.meaning.wishes import MOST_STEPS, PlanStep
from bot.orchestrator import guards
from bot.orchestrator.model import Watchful
from bot.orchestrator.planner import Planner
from bot.orchestrator.roleplay import Speech
from bot.orchestrator.topics import listed_words
from engine.content import confusables, library
from engine.content.safety import safety
from engine.courses.course import Feature
from engine.lexicon.analysis import analyse
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import HAN, Line, Word, only_han

Control = Literal["none", "hint", "skip", "slower", "repeat", "easier", "harder", "shorter", "longer", "stop"]
MOST_MESSAGES = 3
LONGEST_MESSAGE = 350
MOST_EXAMPLES = 4
LONGEST_EXAMPLE = 30
MOST_ADDED = 8
MOST_NOTES = 2
LONGEST_NOTE = 100
LONGEST_TOPIC = 80
WORDS_LOOKED_UP = 6
_QUOTED = re.compile(f"[{HAN}][{HAN}，、？]{{0,14}}|[\"“(].*?[\"”)]|(?<!\\w)'.*?'(?!\\w)")
_PERSONAL = re.compile(
    r"(?i)\b(name is|named|is called|surname|years? old|aged? \d|born|birthday is|lives? (in|at|on|near)|address"
    r"|school (is|called)|attends|works (at|for)|diagnos\w+|medicat\w+|password)\b|\d{5}|@|名字|住在|岁"
)


class TutorProposal(Watchful):
    """The tutor's reply."""

    messages: list[str] = Field(default_factory=list)
    examples: list[Speech] = Field(default_factory=list)
    control: Control = Field(default_factory=lambda: "none")  # type: ignore[assignment]
    plan: list[PlanStep] = Field(default_factory=list)
    start_now: bool = Field(default_factory=bool)
    add: list[Speech] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)


class TutorReply(NamedTuple):
    """A proposal that has passed the guard."""

    messages: list[str]
    examples: list[Line]
    control: Control
    plan: list[PlanStep]
    start_now: bool
    add: list[Word]
    notes: list[str]


async def consult(planner: Planner, text: str) -> TutorReply | None:
    async def guard(proposal: TutorProposal) -> TutorReply:
        _within(proposal.messages, MOST_MESSAGES, "messages")
        _within(proposal.examples, MOST_EXAMPLES, "examples")
        _within(proposal.plan, MOST_STEPS, "steps")
        _within(proposal.add, MOST_ADDED, "things to add")
        _within(proposal.notes, MOST_NOTES, "notes")
        does_something = proposal.examples or proposal.plan or proposal.add or proposal.control != "none"
        guards.require(does_something or any(map(str.strip, proposal.messages)), "Say something in `messages`.")
        return TutorReply(
            messages=[_message(planner, message) for message in proposal.messages if message.strip()],
            examples=[await _line(planner, example) for example in proposal.examples],
            control=proposal.control,
            plan=[_step(planner, step) for step in proposal.plan],
            start_now=proposal.start_now,
            add=[await _card(planner, speech) for speech in proposal.add],
            notes=[_note(planner, note) for note in proposal.notes],
        )

    data = {**_facts(planner, text), "learner_text": text}
    return await planner.ask("tutor", data, TutorProposal, guard, tools=True)


def _facts(planner: Planner, text: str) -> dict[str, Any]:
    """What the dictionary and the notes say on the words asked about, which saves a round of tool calls."""
    words = [token.word for token in analyse(planner.record.lexicon, text[:200]) if token.word]
    words = list(dict.fromkeys(words))
    facts: dict[str, Any] = {}
    if 0 < len(words) <= WORDS_LOOKED_UP:
        facts["dictionary"] = [f"{word.hanzi} {word.marked}: {word.gloss}" for word in words]
        if note := confusables.between({word.hanzi for word in words}):
            facts["usage_note"] = note.says
    return facts


def _within(proposed: list[Any], most: int, name: str) -> None:
    guards.require(len(proposed) <= most, f"Give at most {most} {name}.")


def _message(planner: Planner, text: str) -> str:
    """It may teach "What's your name?", but not ask it."""
    asks_for_details = safety(planner.content_dir).shows("personal_questions", _QUOTED.sub(" ", text))
    guards.require(not asks_for_details, "Ask for no personal details. Put a phrase that you teach in quotation marks.")
    wording_guard = guards.for_learners_of(planner.course)
    wording_guard(planner, text, LONGEST_MESSAGE, True)
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


async def _line(planner: Planner, speech: Speech) -> Line:
    line = Line(speech.text, speech.english)
    return await guards.taught_line(planner, planner.course, line, LONGEST_EXAMPLE, role_play=True)


async def _card(planner: Planner, speech: Speech) -> Word:
    """A dictionary word keeps the dictionary's meaning."""
    if Feature.IMMERSION in planner.course.features:
        text = guards.english(planner, speech.text, 4 * LONGEST_EXAMPLE)
        listed = planner.course.look_up(planner.record.lexicon, text)
        meaning = guards.english(planner, speech.english, 4 * LONGEST_EXAMPLE)
        return listed[0] if listed else word_or_chunk(planner.record.lexicon, text, meaning)
    line = await _line(planner, speech)
    unread = [character for character in only_han(line.text) if not planner.record.lexicon.get(character)]
    guards.require(not unread, f"{line.text!r} has a character that the dictionary lacks.")
    return word_or_chunk(planner.record.lexicon, line.text, line.english)


def _step(planner: Planner, step: PlanStep) -> PlanStep:
    topic = guards.fit_text(planner, step.topic, LONGEST_TOPIC, role_play=True) if step.topic.strip() else ""
    if step.activity == "grammar" and topic:
        guards.require(library.find_grammar(topic), f"There is no grammar drill on {topic!r}. Explain it yourself.")
    if step.activity in ("export", "forget", "write", "memory", "progress", "help", "read"):
        topic = ""
    words = [word.hanzi for word in listed_words(planner, step.words)]
    return step.model_copy(update={"topic": topic, "words": words})


def _note(planner: Planner, text: str) -> str:
    note = guards.fit_text(planner, text, LONGEST_NOTE)
    is_personal = _PERSONAL.search(note) or safety(planner.content_dir).shows("personal_details", note)
    guards.require(not is_personal, "A note holds no name, age, address, school, employer or health detail.")
    return note
