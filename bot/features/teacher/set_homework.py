"""Homework that has been set: who has done it and how well, a new day for it, and withdrawing it."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from bot.features.teacher.marking import next_to_mark
from bot.kernel.turn import Choice, Turn
from bot.messages import Incoming, Notice
from bot.views.words import clip
from engine import worker
from engine.dates import read_date
from engine.errors import InvalidArgument, NotFound
from engine.reports import assignments, hand_ins
from engine.reports.assignments import Assignment, Kind, Result
from engine.scheduling import goals
from engine.spans import joined
from engine.store import learners
from engine.store.record import Record
from engine.wording import later, tr, tr_count

LISTED = 8
MORE_DAYS = 3
NEARLY_A_YEAR = 300
_HOW_WELL: dict[Kind, str] = {
    "words": later("{right} of {total} words right first time"),
    "unit": later("{right} of {total} words right first time"),
    "text": later("page {right} of {total}"),
    "grammar": later("{right} of {total} tries right"),
    "scenario": later("{right} of {total} steps unaided"),
    "lesson": later("{right}% of the talk"),
    "paper": later("{right} of {total} right"),
}


def _results(record: Record, key: str) -> tuple[Assignment | None, list[tuple[str, Result]]]:
    assignment = None
    results = []
    for learner in filter(None, (learners.find(record.db, one) for one in assignments.holders(record.db, key))):
        theirs = replace(record, learner=learner)
        assignment = next(one for one in assignments.of_learner(theirs) if one.id == key)
        results.append((learner.label, assignments.result(theirs, assignment)))
    return assignment, results


def standing(assignment: Assignment, result: Result) -> str:
    said = _how_far(assignment, result)
    return tr("{standing} (late)", standing=said) if result.is_late and result.done else said


def _how_far(assignment: Assignment, result: Result) -> str:
    if result.grade:
        return tr("to do again") if result.grade == "again" else tr("marked {grade}", grade=result.grade)
    if assignment.kind in assignments.HANDED_IN:
        not_done = tr("begun, and not handed in") if result.total else tr("not yet")
        return tr("handed in") if result.done else not_done
    how_well = tr(_HOW_WELL[assignment.kind], right=result.right, total=result.total)
    if result.done:
        return tr("done, {how_well}", how_well=how_well) if result.total else tr("done")
    return tr("started, {how_well}", how_well=how_well) if result.total else tr("not yet")


def listed(turn: Turn, start: int) -> list[Choice]:
    """A button for each of the latest, from that place on."""
    found = assignments.latest(turn.record.db, start + LISTED + 1)[start:]
    buttons = [(f"{one.due:%m-%d} {clip(one.title, 28)}", f"/assign #{one.id}") for one in found[:LISTED]]
    return [*buttons, (tr("Earlier"), f"/assign from {start + LISTED}")] if len(found) > LISTED else buttons


async def follow_up(turn: Turn, key: str, action: str) -> None:
    """The action is nothing for its results, `later`, `by DAY`, `withdraw`, or `withdraw anyway`."""
    assignment, results = await turn.report(worker.REPORTS, partial(_results, key=key))
    if assignment is None:
        raise NotFound(tr("Nobody has that homework now."))
    done = sum(result.done for _, result in results)
    if action == "later":
        _move(turn, assignment, max(assignment.due, goals.today(turn.record)) + timedelta(MORE_DAYS))
    elif action.startswith("by"):
        _move_to(turn, assignment, action.removeprefix("by").strip())
    elif action == "withdraw" and done:
        _ask_before_withdrawing(turn, key, done)
    elif action:
        _withdraw(turn, assignment)
    else:
        _show_results(turn, assignment, results, done)


def _show_results(turn: Turn, assignment: Assignment, results: list[tuple[str, Result]], done: int) -> None:
    facts = {"title": assignment.title, "day": assignment.due, "done": done, "count": len(results)}
    lines = [tr("{title}, due {day}: {done} of {count} have done it.", **facts)]
    for name, result in sorted(results, key=lambda row: row[1].done):
        lines.append(f"{clip(name, 40)}: {standing(assignment, result)}")
    waiting = [work for _, work in hand_ins.unmarked(turn.record.db) if work.assignment == assignment.id]
    another_day = (tr("Another day"), f"/assign #{assignment.id} by")
    withdraw = (tr("Withdraw it"), f"/assign #{assignment.id} withdraw")
    turn.say("\n".join(lines), [*next_to_mark(waiting), _more_days(assignment.id), another_day, withdraw], long=True)


def _more_days(key: str) -> Choice:
    return tr("Give {count} more days", count=MORE_DAYS), f"/assign #{key} later"


def day_named(turn: Turn, text: str) -> date | None:
    """Raises InvalidArgument for a day that has passed, which with no year would be read as next year's."""
    today = goals.today(turn.record)
    day = read_date(today, text.lower())
    if day and (day < today or ((day - today).days > NEARLY_A_YEAR and str(day.year) not in text)):
        raise InvalidArgument(tr("That date has passed."))
    return day


def _move_to(turn: Turn, assignment: Assignment, text: str) -> None:
    if text and (day := day_named(turn, text)):
        _move(turn, assignment, day)
    else:
        unread = tr("I could not read that date.") if text else ""
        turn.ask_for(f"/assign #{assignment.id} by", joined(" ", [unread, tr("Which day is it due?")]))


def _move(turn: Turn, assignment: Assignment, due: date) -> None:
    turn.write(lambda record: assignments.move(record.db, assignment.id, due))
    _tell_its_holders(turn, "moved", assignment.model_copy(update={"due": due}))
    turn.say(tr("Now due {day}: {title}", day=due, title=assignment.title), [_more_days(assignment.id)])


def _ask_before_withdrawing(turn: Turn, key: str, done: int) -> None:
    question = tr_count(
        "{count} learner has done it. Once it is withdrawn, you can no longer mark it or see it in the gradebook.",
        "{count} learners have done it. Once it is withdrawn, you can no longer mark it or see it in the gradebook.",
        done,
    )
    buttons = [(tr("Yes, withdraw it"), f"/assign #{key} withdraw anyway"), (tr("No, keep it"), f"/assign #{key}")]
    turn.say(question, [*buttons, _more_days(key)], role="question")


def _withdraw(turn: Turn, assignment: Assignment) -> None:
    _tell_its_holders(turn, "withdrawn", assignment)
    turn.write(lambda record: assignments.withdraw(record.db, assignment.id))
    turn.say(tr("Withdrawn. What the learners did stays in their records."))


def _tell_its_holders(turn: Turn, notice: Notice, assignment: Assignment) -> None:
    for key in assignments.holders(turn.record.db, assignment.id):
        turn.notices.append(Incoming(learner=key, at=turn.record.now, notice=notice, text=assignment.model_dump_json()))
