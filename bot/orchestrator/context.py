"""What a request may tell a model about the learner and the moment. Each job takes only what it uses."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from bot.orchestrator.requests import as_json, estimate_tokens
from bot.views.words import clip
from engine import courses
from engine.content.safety import Safety
from engine.courses.course import Feature
from engine.practice import load
from engine.reports import mistakes
from engine.scheduling import cards
from engine.skills import graph
from engine.store import conversation, tutor_notes
from engine.store.conversation import PastTurn
from engine.store.record import Record

HISTORY_TOKENS = 1000
LONGEST_SCREEN = 700
LONGEST_SAID = 900
# Of the turns that were no talk, a learner asks only about the last few.
SCREENS_SENT = 2
CLAIMS_SENT = 3
WORDS_SENT = 100


def as_lines(facts: dict[str, Any]) -> str:
    present = {name: fact for name, fact in facts.items() if fact}
    return "\n".join(f"{name}: {fact if isinstance(fact, str) else as_json(fact)}" for name, fact in present.items())


def level_of(record: Record) -> str:
    if Feature.LEVELS not in courses.BY_CODE[record.preferences.course].features:
        return record.preferences.level
    reached = load.level_reached(record)
    return f"HSK {reached}" if reached else "beginner, below HSK 1"


def brief(record: Record) -> dict[str, Any]:
    """What any writing for this learner follows."""
    preferences = record.preferences
    facts = {
        "language": courses.BY_CODE[preferences.course].name,
        "level": level_of(record),
        "interests": ", ".join(preferences.interests),
        "region": "Taiwan: prefer its words, and never correct them" if preferences.region == "taiwan" else "",
    }
    return {name: fact for name, fact in facts.items() if fact}


def lasting(record: Record) -> dict[str, Any]:
    """What a tutor would remember of them."""
    zone = record.preferences.zone
    noted = [f"{datetime.fromtimestamp(note.ts, zone):%Y-%m-%d}: {note.text}" for note in tutor_notes.listed(record)]
    aim = record.preferences.goal
    goal = f"HSK {aim.level} by {aim.by}" if aim else record.preferences.needs
    return {**brief(record), "goal": goal, "today": f"{record.now.astimezone(zone):%Y-%m-%d}", "remembered": noted}


def latest_words(record: Record) -> str:
    return " ".join(card.text[:12] for card in cards.latest_studied(record, record.preferences.course, WORDS_SENT))


def open_claims(record: Record) -> list[str]:
    still_open = [claim for claim in mistakes.recent(record, 4 * CLAIMS_SENT) if claim.status == "open"]
    return [
        f"{graph.describe(record, claim.skill_id).title}: {clip(claim.evidence, 40)} → {clip(claim.replacement, 40)}"
        for claim in still_open[:CLAIMS_SENT]
    ]


def history(record: Record, rules: Safety) -> list[PastTurn]:
    """The talk so far and the last screens, oldest first, without any turn on an unfit subject or in distress."""
    turns: list[PastTurn] = []
    screens = 0
    for past in conversation.latest(record):
        is_unfit = rules.is_unfit(past.said, record.preferences.is_adult) or rules.shows("distress", past.said)
        screens += not past.is_talk
        if is_unfit or not (past.is_talk or screens <= SCREENS_SENT):
            continue
        reply = past.reply if past.is_talk else _middle_out(past.reply, LONGEST_SCREEN)
        turns.insert(0, PastTurn(_middle_out(past.said, LONGEST_SAID) or "…", reply))
    return within_budget(turns)


def within_budget(turns: Sequence[PastTurn]) -> list[PastTurn]:
    """Old turns go several at a time, so that most requests start as the one before did."""
    kept: list[PastTurn] = []
    for turn in turns:
        kept.append(turn)
        if _tokens(kept) > HISTORY_TOKENS:
            while len(kept) > 1 and _tokens(kept) > HISTORY_TOKENS // 2:
                kept.pop(0)
    return kept


def _tokens(turns: Sequence[PastTurn]) -> int:
    return sum(estimate_tokens(turn.said + turn.reply) for turn in turns)


def _middle_out(text: str, length: int) -> str:
    """A reply's end is its question, so that is kept."""
    return text if len(text) <= length else f"{text[: length // 2]} … {text[-length // 2 :]}"
