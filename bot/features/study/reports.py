"""/progress, /hsk and the admin's /audit."""

from functools import partial

from bot.kernel.records import record_of
from bot.kernel.turn import Turn
from bot.views import pictures
from bot.views.goals import summary as goal_summary
from bot.views.path import can_do
from engine import courses, worker
from engine.content.papers import SECTION_NAMES
from engine.courses.course import Feature
from engine.decks.exporting import as_csv
from engine.path.place import Place
from engine.reports import hsk as audits
from engine.reports.hsk import Audit
from engine.reports.progress import progress as progress_of
from engine.scheduling import goals
from engine.spans import joined
from engine.store import learners, lessons
from engine.store.record import DAY, Record
from engine.wording import tr, tr_count

PAPERS_LISTED = 2


async def progress(turn: Turn, argument: str) -> None:
    facts = await turn.report(worker.REPORTS, progress_of)
    if facts.declared:
        known = tr_count(
            "You have shown that you know {count} word, and told me of {declared} more.",
            "You have shown that you know {count} words, and told me of {declared} more.",
            facts.known,
            declared=facts.declared,
        )
    else:
        known = tr_count("You know {count} word.", "You know {count} words.", facts.known)
    today = tr_count("{count} review due today.", "{count} reviews due today.", facts.forecast[0])
    picture = await worker.MEDIA.run(pictures.progress, facts)
    lines = can_do(Place(turn.record)) if turn.offers(Feature.PATH) else []
    lines.append(f"{known} {today}")
    goal = turn.preferences.goal if turn.offers(Feature.LEVELS) else None
    if goal and (standing := await turn.report(worker.REPORTS, partial(goals.standing, goal=goal))):
        lines.append(goal_summary(standing))
    lines += _lessons_taken(turn)
    turn.say("\n".join(lines), image=await turn.attach("progress.png", picture), long=True)


def _lessons_taken(turn: Turn) -> list[str]:
    taken = lessons.taken(turn.record)
    if not taken:
        return []
    this_week = sum(turn.ts - ts < 7 * DAY for ts, _ in taken)
    counts = tr("English lessons: {count} in all, {week} in the last seven days.", count=len(taken), week=this_week)
    _, latest = taken[-1]
    return [counts, tr("Homework: {homework}", homework=latest.homework)]


async def hsk(turn: Turn, argument: str) -> None:
    await _send_audit(turn, turn.record, argument.lower().replace("hsk", "").split(), own=True)


async def audit(turn: Turn, argument: str) -> None:
    words = argument.split()
    record = turn.record
    if words and (words[0] not in audits.LEVELS or learners.find(record.db, words[0])):
        record = record_of(turn, words.pop(0))
    if Feature.LEVELS not in courses.BY_CODE[record.preferences.course].features:
        no_hsk = tr("{learner} is learning English, and has no HSK audit.", learner=record.learner.label)
        turn.say(no_hsk, [(tr("Their week"), f"/report {record.learner.key}")])
        return
    await _send_audit(turn, record, words, own=False)


def _audit_and_table(record: Record, level: str, edition: str) -> tuple[Audit, bytes]:
    level = level or audits.working_level(record, edition)
    return audits.audit_of(record, level, edition), as_csv(audits.table(record, level, edition))


async def _send_audit(turn: Turn, record: Record, words: list[str], own: bool) -> None:
    """`words` may name a level and an edition, in either order."""
    edition = next((word for word in words if word in audits.EDITIONS), record.preferences.edition)
    level = next((word for word in words if word != edition), "")
    read = partial(_audit_and_table, level=level, edition=edition)
    report, table = await turn.services.database.read_in(worker.REPORTS, record, read)
    summary = _summary(report) if own else f"{record.learner.label}: {_summary(report)}"
    picture = await worker.MEDIA.run(pictures.audit, report)
    turn.say(summary, long=True, image=await turn.attach("hsk.png", picture, about=record))
    turn.say(
        tr("Every item and its evidence. Known means recalled on a later day, and still likely to be remembered."),
        file=await turn.attach(f"hsk-{report.level}.csv", table, about=record),
    )


def _summary(report: Audit) -> str:
    vocab = report.coverage.vocab
    lines = [
        tr("HSK {level} and below, {edition} edition", level=report.level, edition=report.edition),
        tr(
            "Words: {known} of {total} known ({percent:.0f}%). "
            "Counted apart: {declared} declared, {learning} in progress, {forgotten} faded.",
            percent=vocab.percent,
            **dict(vocab),
        ),
        tr(
            "Characters: {known} of {total} in known words, and {declared} more in declared ones.",
            **dict(report.coverage.characters),
        ),
        tr("Grammar: {known} of {total} validated, from {source}.", **dict(report.coverage.grammar)),
        tr(
            "The 2025 syllabus has {total} rows of grammar: I teach {taught}, and you have shown {known}.",
            **dict(report.coverage.syllabus_grammar),
        ),
    ]
    if vocab.declared > vocab.known:
        declared = tr("{percent:.0f}% of the words are known or declared.", percent=vocab.percent_with_declared)
        lines.insert(1, joined(" ", [declared, tr("A declared word counts as known once a review has shown it.")]))
    for paper in report.papers[:PAPERS_LISTED]:
        scores = ", ".join(
            f"{tr(SECTION_NAMES[name])} {one['right']}/{one['total']}" for name, one in paper["sections"].items()
        )
        lines.append(tr("Practice paper, HSK {level}: {scores}", level=paper["level"], scores=scores))
    return "\n".join(lines)
