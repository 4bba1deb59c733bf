"""/class and /report: the whole class at once, and one learner's week."""

import re
from functools import partial
from typing import NamedTuple

from bot.kernel.records import record_of
from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.views import pictures
from bot.views.goals import summary as goal_summary
from bot.views.words import clip
from engine import wording, worker
from engine.decks.exporting import as_csv
from engine.errors import NotFound
from engine.reports import classroom, state
from engine.reports.classroom import ClassReport, Member, Missed, Week
from engine.scheduling import goals
from engine.scheduling.goals import Standing
from engine.spans import joined
from engine.store import lessons
from engine.store.folders import CLASS_SHEET
from engine.store.record import Record
from engine.wording import later, tr, tr_count

ROWS_LISTED = 40
MISSES_REPORTED = 3
_MISSED = {
    "words": later("Words missed most: {items}"),
    "patterns": later("Patterns missed most: {items}"),
    "sounds": later("Sounds missed most: {items}"),
}
_REQUEST = re.compile(r"(?P<who>.+?)(?: (?P<language>en|zh))?(?: (?P<repeat>weekly|off))?(?: (?P<last>en|zh))?")


def _row(number: int, member: Member) -> str:
    week = member.week
    facts = {
        "number": number,
        "name": clip(member.name or member.learner, 20),
        "days": "".join("●" if answers else "○" for answers in week.answers),
    }
    if member.coverage:
        return tr("{number}. {name} {days} {known} known, {declared} declared", **facts, **dict(member.coverage.vocab))
    if week.talk_share is None:
        return tr("{number}. {name} {days} English, no lesson", **facts)
    return tr(
        "{number}. {name} {days} English, lessons: {lessons}, talk {share:.0%}",
        lessons=week.lessons,
        share=week.talk_share,
        **facts,
    )


def _with_table(record: Record, admins: frozenset[str], level: str, edition: str) -> tuple[ClassReport, bytes]:
    report = classroom.class_report(record, admins, level, edition)
    return report, as_csv(classroom.table(report))


async def whole_class(turn: Turn, argument: str) -> None:
    level = argument.lower().removeprefix("hsk").strip()
    read = partial(_with_table, admins=turn.services.admins, level=level, edition=turn.preferences.edition)
    report, table = await turn.report(worker.REPORTS, read)
    if not report.learners:
        raise NotFound(tr("There are no learners yet. /invite lets one in."))
    lines = [tr("The class: each one's last seven days, and their words up to HSK {level}.", level=report.level)]
    lines += [_row(number, member) for number, member in enumerate(report.learners[:ROWS_LISTED], 1)]
    if len(report.learners) > ROWS_LISTED:
        lines.append(tr("The other {count} are in the file.", count=len(report.learners) - ROWS_LISTED))
    missed = [tr(_MISSED[kind], items=_counted(items)) for kind, items in report.missed.items() if items]
    if missed:
        missed.append(tr("(In brackets: how many learners, in the last 30 days.)"))
    turn.say(joined("\n\n", ["\n".join(lines), "\n".join(missed)]), long=True)
    shown = report.model_copy(update={"learners": report.learners[:ROWS_LISTED]})
    picture = await worker.MEDIA.run(pictures.whole_class, shown)
    turn.say(tr("The rows are numbered as above."), image=await turn.attach(f"{CLASS_SHEET}.png", picture))
    turn.say(tr("The same for a spreadsheet."), file=await turn.attach(f"{CLASS_SHEET}.csv", table))


def _counted(items: list[Missed]) -> str:
    return ", ".join(f"{title} ({count})" for title, count in items)


class _Facts(NamedTuple):
    """What a week's report says."""

    week: Week
    known: int
    homework: tuple[int, int]
    missed_words: list[Missed]
    goal: Standing | None
    next_homework: str


def _facts(record: Record) -> _Facts:
    week = classroom.week_of(record)
    summaries = [lesson.summary for lesson in lessons.history(record) if lesson.summary]
    return _Facts(
        week=week,
        known=state.counts(record)["known"],
        homework=classroom.homework_of(record),
        missed_words=classroom.missed_by([record])["words"][:MISSES_REPORTED],
        goal=goals.standing(record, record.preferences.goal),
        next_homework=summaries[-1].homework if week.lessons else "",
    )


def _lines(name: str, facts: _Facts) -> list[str]:
    week = facts.week
    lines = [
        tr("{name}: the week to {day}", name=name, day=week.last_day),
        tr(
            "Studied on {days} of 7 days, with {answers} answers. The picture shows them by day.",
            days=week.days_active,
            answers=sum(week.answers),
        ),
        tr("New words: {new}. Words known in all: {known}.", new=week.new_words, known=facts.known),
    ]
    if week.reviews:
        lines.append(tr("Remembered {right} of {total} in reviews.", right=week.reviews_right, total=week.reviews))
    if week.talk_share is not None:
        lines.append(
            tr_count(
                "{count} English lesson, doing {share:.0%} of the talking.",
                "{count} English lessons, doing {share:.0%} of the talking.",
                week.lessons,
                share=week.talk_share,
            )
        )
        lines.append(tr("To practise at home: {homework}", homework=facts.next_homework))
    if facts.homework[1]:
        lines.append(tr("Homework done: {done} of {count}.", done=facts.homework[0], count=facts.homework[1]))
    if facts.missed_words:
        lines.append(tr("Words to go over: {words}", words=", ".join(missed.title for missed in facts.missed_words)))
    return [*lines, goal_summary(facts.goal)] if facts.goal else lines


async def report(turn: Turn, argument: str) -> None:
    """The report is a message of its own, so that it can be forwarded as it is."""
    request = _REQUEST.fullmatch(argument)
    if request is None:
        members = classroom.members(turn.record.db, turn.services.admins)[:ROWS_LISTED]
        buttons = [(clip(member.label, 24), f"/report {member.key}") for member in members]
        turn.say(tr("Name the learner: /report ID. Add zh or en for the language, and weekly or off."), buttons)
        return
    record = record_of(turn, request["who"])
    key = record.learner.key
    language = request["language"] or request["last"] or turn.preferences.interface
    if request["repeat"]:
        _subscribe(turn, record, language if request["repeat"] == "weekly" else "")
        return
    with wording.in_language(language):
        facts = await turn.services.database.read_in(worker.REPORTS, record, _facts)
        text = "\n".join(_lines(clip(record.preferences.name or record.learner.name or key, 40), facts))
    picture = await worker.MEDIA.run(pictures.week, facts.week)
    turn.say(text, image=await turn.attach("week.png", picture, about=record), long=True)
    other = tr("In Chinese"), f"/report {key} {wording.CHINESE}"
    if language == wording.CHINESE:
        other = tr("In English"), f"/report {key} {wording.SOURCE_LANGUAGE}"
    if turn.record.learner.key in record.preferences.reported_to:
        repeat = tr("Stop the weekly report"), f"/report {key} off"
    else:
        repeat = tr("Send it every week"), f"/report {key} {language} weekly"
    turn.say(tr("You can forward that as it is."), [other, repeat])


def _subscribe(turn: Turn, record: Record, language: str) -> None:
    """It is kept with the learner, so that it goes when they are erased."""
    admin = turn.record.learner.key
    others = {key: value for key, value in record.preferences.reported_to.items() if key != admin}
    changed = record.preferences.model_copy(update={"reported_to": others | ({admin: language} if language else {})})
    change = changed.model_dump_json(include={"reported_to"})
    turn.notices.append(Incoming(learner=record.learner.key, at=turn.record.now, notice="profile", text=change))
    turn.say(tr("It will come on Sunday evenings.") if language else tr("The weekly report is off."))
