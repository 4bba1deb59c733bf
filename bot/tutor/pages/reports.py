"""/progress, /hsk and the admin's /audit."""

from sqlite3 import Connection
from typing import Any

from bot.activities.turn import Turn
from bot.tutor.pages.admin import record_of
from bot.views import pictures
from bot.views.words import plural
from engine.decks.exporting import as_csv
from engine.reports import hsk as audits
from engine.reports.progress import progress as progress_of
from engine.store import learners
from engine.store.record import Record
from engine.worker import in_worker


async def progress(turn: Turn, argument: str) -> None:
    facts = await turn.services.database.read(lambda db: progress_of(turn.record.on(db)))
    declared = f", and {facts.declared} more on your word" if facts.declared else ""
    text = f"You know {plural(facts.known, 'word')}{declared}. {plural(facts.forecast[0], 'review')} due today."
    turn.say(text, image=turn.keep("outgoing", "progress.png", await in_worker(pictures.progress, facts)))


async def hsk(turn: Turn, argument: str) -> None:
    await _audit(turn, turn.record, argument.lower().replace("hsk", "").split(), own=True)


async def audit(turn: Turn, argument: str) -> None:
    words = argument.split()
    names_learner = bool(words) and (
        words[0] not in audits.LEVELS or learners.find(turn.record.db, words[0]) is not None
    )
    await _audit(turn, record_of(turn, words.pop(0)) if names_learner else turn.record, words, own=False)


def _working_level(record: Record, edition: str) -> str:
    """The first level of which less than four fifths is known or declared."""
    by_level = audits.audit(record, "6", edition)["counts_by_level"]
    return next(
        (
            level
            for level, c in by_level.items()
            if c["vocab"]["known"] + c["vocab"]["declared"] < 0.8 * c["vocab"]["total"]
        ),
        "6",
    )


async def _audit(turn: Turn, record: Record, words: list[str], own: bool) -> None:
    edition = next((word for word in words if word in ("2025", "2021", "2.0", "custom")), record.preferences.edition)
    named = next((word for word in words if word != edition), None)

    def read(db: Connection) -> tuple[dict[str, Any], bytes]:
        level = named or _working_level(record.on(db), edition)
        return audits.audit(record.on(db), level, edition), as_csv(audits.table(record.on(db), level, edition))

    report, table = await turn.services.database.read(read)
    vocab, grammar = report["coverage"]["vocab"], report["coverage"]["grammar"]
    lines = [
        f"{'' if own else record.learner.label + ': '}HSK {report['level']} and below, {edition} edition",
        (
            f"Words: {vocab['known']} of {vocab['total']} known ({vocab['coverage_pct']:.0f}%). Counted apart:"
            f" {vocab['declared']} declared, {vocab['learning']} in progress, {vocab['forgotten']} faded."
        ),
        f"Grammar: {grammar['known']} of {grammar['total']} validated, from {grammar['source']}.",
    ]
    turn.say("\n".join(lines), image=turn.keep("outgoing", "hsk.png", await in_worker(pictures.audit, report)))
    turn.say(
        "Every item and its evidence. Known means recalled on a later day, and still likely to be remembered.",
        file=turn.keep("outgoing", f"hsk-{report['level']}.csv", table),
    )
