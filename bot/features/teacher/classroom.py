"""/class: the gradebook, a term's report, groups and announcements."""

import re
from functools import partial

from bot.features.teacher import groups
from bot.features.teacher.marking import next_to_mark
from bot.features.teacher.set_homework import standing
from bot.kernel.turn import Turn
from bot.views import pictures
from bot.views.words import clip
from engine import worker
from engine.decks.exporting import as_csv
from engine.errors import InvalidArgument, NotFound
from engine.reports import classroom, hand_ins, hsk
from engine.reports.classroom import ClassReport, Member, Missed
from engine.spans import joined
from engine.store import lessons
from engine.store.folders import CLASS_SHEET
from engine.store.record import DAY, Record
from engine.wording import later, tr

ROWS_LISTED = 40
USAGE = later(
    "/class shows everyone, /class 7A a group, and /class 3 counts words to HSK 3.\n"
    "/class 7A add Ann, Bob\n"
    "/class 7A remove Ann\n"
    "/class tell 7A: No class on Friday.\n"
    "/class term"
)
_MISSED = {
    "words": later("Words missed most: {items}"),
    "patterns": later("Patterns missed most: {items}"),
    "sounds": later("Sounds missed most: {items}"),
}


def _row(number: int, member: Member) -> str:
    homework = member.homework
    done = tr("homework {done}/{set}", **dict(homework)) if homework.set else ""
    late = tr("{count} late", count=homework.late) if homework.late else ""
    paper = tr("HSK {level} paper {right}/{total}", **member.paper) if member.paper else ""
    return joined("; ", [_activity(number, member), done, late, paper])


def _activity(number: int, member: Member) -> str:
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


def _with_table(
    record: Record, admins: frozenset[str], level: str, edition: str, group: str
) -> tuple[ClassReport, bytes]:
    report = classroom.class_report(record, admins, level, edition, group)
    return report, as_csv(classroom.table(report))


async def whole_class(turn: Turn, argument: str) -> None:
    whole = "|".join(map(re.escape, [*groups.EVERYONE, *groups.names(turn)]))
    telling = rf"(?is)tell\s+(?P<who>(?:{whole})(?=[\s:：])|[^:：]{{1,200}}(?=[:：]))[\s:：]+(?P<text>.+)"
    if told := re.fullmatch(telling, argument):
        groups.announce(turn, told["who"].strip(), told["text"])
    elif moved := re.fullmatch(r"(?is)(?P<group>\S.{0,40}?)\s+(?P<how>add|remove)\s+(?P<who>.+)", argument):
        groups.regroup(turn, moved["group"], moved["who"], joins=moved["how"].lower() == "add")
    else:
        known = groups.names(turn)
        words = argument.casefold().split()
        group = next((known[word] for word in words if word in known), "")
        rest = "".join(word for word in words if word not in known).removeprefix("hsk")
        if rest == "term":
            await _term(turn, group)
        elif rest and rest not in hsk.LEVELS:
            raise InvalidArgument(tr(USAGE))
        else:
            await _gradebook(turn, group, rest)


def _term_table(record: Record, admins: frozenset[str], group: str) -> tuple[int, int, bytes]:
    """How many learners and pieces of homework there are, and a row for each learner."""
    records = classroom.records_of(record, admins, group)
    results = [classroom.term_results(one) for one in records]
    given = {one.id: one for own in results for one, _ in own}
    columns = sorted(given.values(), key=lambda one: (one.due, one.given))
    header = "learner name groups homework_done homework_set lessons minutes_spoken".split()
    rows: list[list[object]] = [[*header, *(f"{one.due} {one.title}" for one in columns)]]
    for theirs, own in zip(records, results, strict=True):
        stood = {one.id: standing(one, result) for one, result in own}
        taken = [summary for ts, summary in lessons.taken(theirs) if record.ts - ts < classroom.TERM_DAYS * DAY]
        spoken = round(sum(summary.delivery.seconds for summary in taken if summary.delivery) / 60)
        who = [theirs.learner.key, theirs.preferences.name or theirs.learner.name, " ".join(theirs.preferences.groups)]
        counts = [sum(result.done for _, result in own), len(own), len(taken), spoken]
        rows.append([*who, *counts, *(stood.get(one.id, "") for one in columns)])
    return len(records), len(columns), as_csv(rows)


async def _term(turn: Turn, group: str) -> None:
    count, pieces, table = await turn.report(
        worker.REPORTS, partial(_term_table, admins=turn.services.admins, group=group)
    )
    if not count:
        raise NotFound(tr(groups.NOBODY))
    summary = tr("The last six months. Learners: {count}. Pieces of homework: {pieces}.", count=count, pieces=pieces)
    turn.say(summary, file=await turn.attach(f"{CLASS_SHEET}.term.csv", table))


async def _gradebook(turn: Turn, group: str, level: str) -> None:
    read = partial(_with_table, admins=turn.services.admins, level=level, edition=turn.preferences.edition, group=group)
    report, table = await turn.report(worker.REPORTS, read)
    if not report.learners:
        raise NotFound(tr(groups.NOBODY))
    lines: list[str] = [joined(": ", [group, tr("Who is behind comes first. The dots are the last seven days.")])]
    if any(member.coverage for member in report.learners):
        lines.append(tr("Words are counted up to HSK {level}.", level=report.level))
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
    buttons = next_to_mark([work for _, work in hand_ins.unmarked(turn.record.db)])
    buttons += [(name, f"/class {name}") for name in sorted(groups.names(turn).values()) if name != group]
    buttons += [(tr("The term"), f"/class term {group}".strip()), (tr("Homework"), "/assign")]
    turn.say(tr("The same for a spreadsheet."), buttons, file=await turn.attach(f"{CLASS_SHEET}.csv", table))


def _counted(items: list[Missed]) -> str:
    return ", ".join(f"{title} ({count})" for title, count in items)
