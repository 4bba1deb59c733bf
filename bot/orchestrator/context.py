"""What every request tells a model about the learner and the moment, within a budget."""

from datetime import datetime
from typing import Any

from bot.meaning.expecting import OpenTask
from bot.orchestrator.model import estimate_tokens
from bot.views.words import clip
from engine.content.safety import Safety
from engine.practice.records import FeedbackClaim
from engine.reports import mistakes
from engine.skills import graph
from engine.store import conversation, tutor_notes
from engine.store.record import Record

CONVERSATION_TOKENS = 600
# The last reply is what a learner most often asks about, so it is cut least.
LONGEST_LAST_REPLY = 900
LONGEST_LINE = 260
CLAIMS_SENT = 3
SOUNDS_SENT = 3


def lasting(record: Record) -> dict[str, Any]:
    """What seldom changes. It goes first in a request, so that a server can cache it."""
    zone = record.preferences.zone
    noted = [f"{datetime.fromtimestamp(note.ts, zone):%Y-%m-%d}: {note.text}" for note in tutor_notes.listed(record)]
    aim = record.preferences.goal
    goal = f"HSK {aim.level} by {aim.by}" if aim else record.preferences.needs
    region = "Taiwan: prefer its words, and never correct them" if record.preferences.region == "taiwan" else ""
    today = f"{record.now.astimezone(zone):%Y-%m-%d}"
    return _present({"region": region, "today": today, "goal": goal, "notes": noted})


def moment(record: Record, task: OpenTask | None, rules: Safety) -> dict[str, Any]:
    still_open = [claim for claim in mistakes.recent(record, 4 * CLAIMS_SENT) if claim.status == "open"]
    facts = {
        "open_claims": [claim_row(record, claim) for claim in still_open[:CLAIMS_SENT]],
        "weak_sounds": mistakes.weak_sounds(record, SOUNDS_SENT),
        "conversation": _conversation(record, rules),
        "open_task": task and task.described(),
    }
    return _present(facts)


def claim_row(record: Record, claim: FeedbackClaim) -> dict[str, str]:
    return {
        "on": graph.describe(record, claim.skill_id).title,
        "answer": clip(claim.answer, 40),
        "better": clip(claim.replacement, 40),
    }


def _present(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: fact for name, fact in facts.items() if fact}


def _middle_out(text: str, length: int) -> str:
    """A reply's end is its question, so that is kept."""
    return text if len(text) <= length else f"{text[: length // 2]} … {text[-length // 2 :]}"


def _conversation(record: Record, rules: Safety) -> list[dict[str, str]]:
    """As many of the latest turns as fit, oldest first, without any on an unfit subject or in distress."""
    turns: list[dict[str, str]] = []
    room = CONVERSATION_TOKENS
    for past in conversation.latest(record):
        if rules.shows("unfit", past.said) or rules.shows("distress", past.said):
            continue
        said = _middle_out(past.said, LONGEST_LINE)
        reply = _middle_out(past.reply, LONGEST_LINE if turns else LONGEST_LAST_REPLY)
        room -= estimate_tokens(said + reply) + 8
        if turns and room < 0:
            break
        turns.insert(0, {"learner": said, "tutor": reply})
    return turns
