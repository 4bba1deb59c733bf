"""/assign: an admin sets homework, and sees who has done it and how well."""

import re
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any, cast, get_args

from bot.kernel.records import record_of
from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.views.words import clip
from engine import courses, worker
from engine.content import library
from engine.dates import read_date
from engine.errors import InvalidArgument, NotFound
from engine.ids import digest
from engine.lexicon.words import Word
from engine.reading import cleaning
from engine.reports import assignments, classroom
from engine.reports.assignments import Assignment, Kind, Result
from engine.scheduling import goals
from engine.spans import joined
from engine.store import access, learners
from engine.store.learners import Learner
from engine.store.record import Record
from engine.wording import later, tr, tr_count

USUAL_DAYS = 7
MOST_WORDS = 50
LISTED = 8
USAGE = later(
    "Set homework with /assign WHO KIND WHAT by DATE. WHO is a learner or all. For example:\n"
    "/assign all words tea, water, rice by {day}\n"
    "/assign all text (paste it here)\n"
    "/assign all grammar comparisons\n"
    "/assign all scenario cafe\n"
    "/assign all lesson space\n"
    "/assign all paper 3 reading"
)
_KIND_NAMES = {"word": "words", "read": "text", "pattern": "grammar", "topic": "lesson", "exam": "paper"}
_REQUEST = re.compile(
    rf"(?P<who>.{{0,100}}?\S)\s+(?P<kind>{'|'.join([*get_args(Kind), *_KIND_NAMES])})\s+(?P<what>.+)",
    re.DOTALL | re.IGNORECASE,
)
_DUE = re.compile(r"(?<!\s)\s+(?:by|due|in)\s+(?P<time>(?:(?!\b(?:by|due)\b)[\w/, -]){3,24})$", re.IGNORECASE)
_HOW_WELL: dict[Kind, str] = {
    "words": later("{right} of {total} words right first time"),
    "text": later("page {right} of {total}"),
    "grammar": later("{right} of {total} tries right"),
    "scenario": later("{right} of {total} steps unaided"),
    "lesson": later("{right}% of the talk"),
    "paper": later("{right} of {total} right"),
}


async def assign(turn: Turn, argument: str) -> None:
    """The buttons' arguments are `#ID` for its results, and `#ID withdraw`."""
    if button := re.fullmatch(r"#(?P<id>\w+)(?P<withdraw> withdraw)?", argument):
        await (_withdraw if button["withdraw"] else _show_results)(turn, button["id"])
    elif request := _REQUEST.fullmatch(argument):
        kind = request["kind"].lower()
        _set(turn, request["who"], cast(Kind, _KIND_NAMES.get(kind, kind)), request["what"])
    elif argument:
        raise InvalidArgument(_usage(turn))
    else:
        listed = assignments.latest(turn.record.db, LISTED)
        turn.say(
            _usage(turn),
            [(f"{one.due:%m-%d} {clip(one.title, 28)}", f"/assign #{one.id}") for one in listed],
            long=True,
        )


def _usage(turn: Turn) -> str:
    return tr(USAGE, day=goals.today(turn.record) + timedelta(USUAL_DAYS))


def _what_and_due(turn: Turn, kind: Kind, text: str) -> tuple[str, date]:
    """A text may itself end in "by the sea"."""
    today = goals.today(turn.record)
    found = _DUE.search(text)
    due = read_date(today, found["time"].lower()) if found else None
    if found and due:
        if due < today:
            raise InvalidArgument(tr("That date has passed."))
        return text[: found.start()], due
    if found and kind != "text" and not found[0].strip().startswith("in"):
        raise InvalidArgument(joined(" ", [tr("I could not read that date."), _usage(turn)]))
    return text, today + timedelta(USUAL_DAYS)


def _set(turn: Turn, who: str, kind: Kind, text: str) -> None:
    what, due = _what_and_due(turn, kind, text)
    everyone = who.lower() in ("all", "everyone")
    named = classroom.members(turn.record.db, turn.services.admins) if everyone else [record_of(turn, who).learner]
    if not named:
        raise NotFound(tr("There are no learners yet. /invite lets one in."))
    if access.is_revoked(turn.record.db, named[0].key):
        raise InvalidArgument(tr("{learner} is revoked, so nothing was set.", learner=named[0].label))
    fields = _described(turn, kind, what.strip(), named)
    takers = [one for one in named if kind == "lesson" or one.preferences.course == fields["course"]]
    if not takers:
        raise InvalidArgument(
            tr(
                "That belongs to the {course} course, which they do not take.",
                course=tr(courses.BY_CODE[fields["course"]].name),
            )
        )
    assignment = Assignment(id=digest(f"{turn.ts}|{who}|{text}"), kind=kind, given=turn.ts, due=due, **fields)
    for learner in takers:
        turn.notices.append(
            Incoming(learner=learner.key, at=turn.record.now, notice="assignment", text=assignment.model_dump_json())
        )
    facts = {"title": assignment.title, "day": due}
    lines = [
        tr_count(
            "Set for {count} learner, due {day}: {title}",
            "Set for {count} learners, due {day}: {title}",
            len(takers),
            **facts,
        )
    ]
    lines += map(turn.display.entry, assignment.words)
    if len(takers) < len(named):
        lines.append(tr("Left out, as they take another course: {count}.", count=len(named) - len(takers)))
    turn.say("\n".join(lines), [(tr("Who has done it"), f"/assign #{assignment.id}")], long=True)


def _described(turn: Turn, kind: Kind, what: str, named: list[Learner]) -> dict[str, Any]:
    """Its course, its title, and its subject or words."""
    match kind:
        case "words":
            return _words(turn, what, named)
        case "text":
            article = library.articles().get(what)
            text = cleaning.from_text(article.text if article else what).text
            if not text:
                raise InvalidArgument(tr("That text has no words in it, so nothing was set."))
            title = tr("read {title}", title=article.title.text if article else clip(text.splitlines()[0], 24))
            return {"course": courses.of_text(text).code, "title": title, "subject": text}
        case "grammar":
            for point in library.find_grammar(what):
                return {"course": courses.MANDARIN.code, "title": point.title, "subject": point.id}
            raise NotFound(tr('I have no pattern for "{query}". /grammar list shows them.', query=clip(what, 40)))
        case "scenario":
            for card in library.scenarios(turn.services.content_dir).values():
                if what.lower() in (card.id, card.title.lower()):
                    return {"course": card.language, "title": card.title, "subject": card.id}
            raise NotFound(
                tr(
                    "There is no such scene. These are: {names}",
                    names=", ".join(library.scenarios(turn.services.content_dir)),
                )
            )
        case "lesson":
            if not re.fullmatch(r"[A-Za-z0-9' -]{2,40}", what):
                raise InvalidArgument(tr("Give the lesson's topic in a few English words."))
            minutes = assignments.SHORTEST_LESSON_MINUTES
            title = tr("a lesson on {topic}, of {minutes} minutes or more", topic=what, minutes=minutes)
            return {"course": courses.ENGLISH.code, "title": title, "subject": what}
        case "paper":
            return _paper(what)


def _paper(what: str) -> dict[str, Any]:
    found = re.fullmatch(r"(?:hsk ?)?([1-6])(?: (listening|reading|writing))?", what.lower())
    if found is None or (found[2] == "writing" and found[1] not in "23"):
        raise InvalidArgument(
            tr("Give a level from 1 to 6, and if you like a section that gets a score: paper 3 reading.")
        )
    title = tr("an HSK {level} practice paper", level=found[1])
    return {"course": courses.MANDARIN.code, "title": title, "subject": f"{found[1]} {found[2] or 'all'}"}


def _words(turn: Turn, what: str, named: list[Learner]) -> dict[str, Any]:
    """English words are looked up in Mandarin if most of those named are learning that."""
    course = courses.of_text(what)
    if 2 * sum(one.preferences.course == course.code for one in named) < len(named):
        course = courses.MANDARIN
    separator = r"[,，、;；\n]" if re.search(r"[,，、;；\n]", what) else r"\s"
    texts = [text.strip() for text in re.split(separator, what) if text.strip()]
    if not texts:
        raise InvalidArgument(_usage(turn))
    if len(texts) > MOST_WORDS:
        raise InvalidArgument(tr("Set at most {limit} words at a time.", limit=MOST_WORDS))
    found: dict[str, list[Word]] = {text: course.look_up(turn.lexicon, text) for text in texts}
    if missing := [clip(text, 20) for text, words in found.items() if not words]:
        raise NotFound(tr("Nothing was set, as the dictionary lacks: {words}", words=", ".join(missing)))
    words = list(dict.fromkeys(words[0] for words in found.values()))
    return {"course": course.code, "title": clip(", ".join(word.hanzi for word in words), 40), "words": words}


def _results(record: Record, key: str) -> tuple[Assignment | None, list[tuple[str, Result]]]:
    assignment = None
    results = []
    for learner in filter(None, (learners.find(record.db, one) for one in assignments.holders(record.db, key))):
        theirs = replace(record, learner=learner)
        assignment = next(one for one in assignments.of_learner(theirs) if one.id == key)
        results.append((learner.label, assignments.result(theirs, assignment)))
    return assignment, results


async def _show_results(turn: Turn, key: str) -> None:
    assignment, results = await turn.report(worker.REPORTS, partial(_results, key=key))
    if assignment is None:
        raise NotFound(tr("Nobody has that homework now."))
    counts = {"done": sum(result.done for _, result in results), "count": len(results)}
    lines = [
        tr("{title}, due {day}: {done} of {count} have done it.", title=assignment.title, day=assignment.due, **counts)
    ]
    for name, result in sorted(results, key=lambda row: not row[1].done):
        how_well = tr(_HOW_WELL[assignment.kind], right=result.right, total=result.total)
        if result.done:
            lines.append(tr("{learner}: done, {how_well}", learner=clip(name, 40), how_well=how_well))
        elif result.total:
            lines.append(tr("{learner}: started, {how_well}", learner=clip(name, 40), how_well=how_well))
        else:
            lines.append(tr("{learner}: not yet", learner=clip(name, 40)))
    turn.say("\n".join(lines), [(tr("Withdraw it"), f"/assign #{key} withdraw")], long=True)


async def _withdraw(turn: Turn, key: str) -> None:
    turn.write(lambda record: assignments.withdraw(record.db, key))
    turn.say(tr("Withdrawn. What the learners did stays in their records."))
