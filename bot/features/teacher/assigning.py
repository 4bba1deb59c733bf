"""/assign: an admin sets homework."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import multimode
from typing import Any, cast, get_args

from bot.features.teacher import groups, material, set_homework
from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.views.words import clip
from engine import courses, worker
from engine.content import library
from engine.courses.course import Course
from engine.dates import read_date
from engine.decks.rows import check_size
from engine.errors import InvalidArgument, NotFound
from engine.ids import digest
from engine.lexicon.words import Word, has_han
from engine.reading import sources
from engine.reports import assignments
from engine.reports.assignments import Assignment, Kind
from engine.scheduling import goals
from engine.spans import joined
from engine.store.learners import Learner
from engine.wording import later, tr, tr_count

USUAL_DAYS = 7
MOST_WORDS = 200
LONGEST_TASK = 1000
REMARKS_LISTED = 12
USAGE = later(
    "Set homework with /assign WHO KIND WHAT by DATE. WHO is all, a group, or names with commas. For example:\n"
    "/assign all words tea, water, rice by {day}\n"
    "/assign all unit Lesson 5 (then your word list and text, or a file)\n"
    "/assign all writing Describe your family\n"
    "/assign all speaking Talk about your weekend\n"
    "/assign all text (paste it here)\n"
    "/assign all grammar comparisons\n"
    "/assign all scenario cafe\n"
    "/assign all lesson space\n"
    "/assign all paper 3 reading"
)
_KIND_NAMES = {
    "word": "words",
    "read": "text",
    "pattern": "grammar",
    "topic": "lesson",
    "exam": "paper",
    "essay": "writing",
    "生词": "words",
    "单词": "words",
    "课文": "text",
    "单元": "unit",
    "写作": "writing",
    "口语": "speaking",
}
_REQUEST = re.compile(
    rf"(?P<who>.{{0,100}}?\S)\s+(?P<kind>{'|'.join([*get_args(Kind), *_KIND_NAMES])})(?:\s+(?P<what>.+))?",
    re.DOTALL | re.IGNORECASE,
)
_DUE = re.compile(r"(?<!\s)\s+(?:by|due|in)\s+(?P<time>(?:(?!\b(?:by|due)\b)[\w/, -]){3,24})$", re.IGNORECASE)
_DUE_IN_CHINESE = re.compile(
    r"(?m) (?:by )?(?P<day>明天|后天|[这本下]?(?:周|星期)[一二三四五六日天]|[0-9]{1,2}月[0-9]{1,2}[日号])(?:之?前)?交?$"
)


async def assign(turn: Turn, argument: str) -> None:
    """The buttons' arguments are `#ID [ACTION]`, and `from PLACE` for earlier homework."""
    if button := re.fullmatch(r"#(?P<id>\w+)(?: (?P<action>later|by.*|withdraw|withdraw anyway))?", argument):
        await set_homework.follow_up(turn, button["id"], button["action"] or "")
    elif earlier := re.fullmatch("from ([0-9]{1,6})", argument):
        turn.say(tr("Earlier homework:"), set_homework.listed(turn, int(earlier[1])))
    elif request := _REQUEST.fullmatch(argument):
        kind = request["kind"].lower()
        await _set(turn, request["who"], cast(Kind, _KIND_NAMES.get(kind, kind)), request["what"] or "")
    elif argument:
        raise InvalidArgument(_usage(turn))
    else:
        turn.say(_usage(turn), set_homework.listed(turn, 0), long=True)


def _usage(turn: Turn) -> str:
    return tr(USAGE, day=goals.today(turn.record) + timedelta(USUAL_DAYS))


def _what_and_due(turn: Turn, kind: Kind, text: str) -> tuple[str, date]:
    """A text may itself end in "by the sea". Where the first line has the day, none is looked for below it."""
    today = goals.today(turn.record)
    first, _, rest = text.partition("\n")
    opening = _DUE.search(_with_its_day_in_english(today, f" {first}"))
    if rest and opening and read_date(today, opening["time"].lower()):
        what, day = _what_and_due(turn, kind, f" {first}")
        return f"{what}\n{rest}", day
    text = _with_its_day_in_english(today, text)
    found = _DUE.search(text)
    if found and (due := set_homework.day_named(turn, found["time"])):
        return text[: found.start()], due
    if found and kind not in ("text", "unit", *assignments.HANDED_IN) and not found[0].strip().startswith("in"):
        raise InvalidArgument(joined(" ", [tr("I could not read that date."), _usage(turn)]))
    return text, today + timedelta(USUAL_DAYS)


def _with_its_day_in_english(today: date, text: str) -> str:
    return _DUE_IN_CHINESE.sub(lambda found: f" by {read_date(today, found['day'])}", text)


async def preview(turn: Turn, who: str, listed: str) -> tuple[list[Word], list[str]]:
    """The words that a list would set for these learners, and the lines that show what was understood."""
    fields, remarks = await _fields(turn, "words", listed, None, groups.named(turn, who).learners)
    return fields["words"], _understood(turn, fields["words"], remarks)


def _understood(turn: Turn, words: Sequence[Word], remarks: Sequence[str]) -> list[str]:
    lines = [*map(turn.display.entry, words), *remarks[:REMARKS_LISTED]]
    if len(remarks) > REMARKS_LISTED:
        lines.append(tr("and {count} more", count=len(remarks) - REMARKS_LISTED))
    return lines


async def _set(turn: Turn, who: str, kind: Kind, text: str) -> None:
    what, due = _what_and_due(turn, kind, f" {text}")
    named, group = groups.named(turn, who)
    file = await _file_sent(turn) if kind in ("words", "unit", "text") else None
    if not (what.strip() or file):
        raise InvalidArgument(_usage(turn))
    fields, remarks = await _fields(turn, kind, what.strip(), file, named)
    takers = [one for one in named if kind == "lesson" or one.preferences.course == fields["course"]]
    if not takers:
        raise InvalidArgument(
            tr(
                "That belongs to the {course} course, which they do not take.",
                course=tr(courses.BY_CODE[fields["course"]].name),
            )
        )
    assignment = Assignment(id=digest(f"{turn.ts}|{who}|{text}"), kind=kind, given=turn.ts, due=due, **fields)
    if group is not None:
        turn.write(lambda record: assignments.keep_open(record.db, assignment, group))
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
    lines += _understood(turn, assignment.words, remarks)
    if kind == "unit" and assignment.subject:
        lines.append(tr("Its text: {opening}", opening=clip(assignment.subject, 40)))
    if len(takers) < len(named):
        lines.append(tr("Left out, as they take another course: {count}.", count=len(named) - len(takers)))
    if others := sum(one.preferences.course != assignment.course for one in takers):
        lines.append(tr("It is a lesson in English. Of these learners, {count} take Mandarin.", count=others))
    buttons = [(tr("Who has done it"), f"/assign #{assignment.id}")]
    buttons.append((tr("Withdraw it"), f"/assign #{assignment.id} withdraw"))
    turn.say("\n".join(lines), buttons, long=True)


async def _file_sent(turn: Turn) -> bytes | None:
    if turn.incoming.file is None:
        return None
    check_size(turn.incoming.file.size)
    return await turn.services.fetch(turn.incoming.file)


def _usual_course(named: list[Learner], what: str) -> Course:
    """That of most of the learners. Where they are evenly split, the homework's own words decide."""
    usual = multimode(learner.preferences.course for learner in named)
    return courses.BY_CODE[usual[0]] if len(usual) == 1 else courses.of_text(what)


async def _fields(
    turn: Turn, kind: Kind, what: str, file: bytes | None, named: list[Learner]
) -> tuple[dict[str, Any], Sequence[str]]:
    """Its course, its title, and its subject or words; and what was not taken as it stood."""
    course = _usual_course(named, what)
    if kind in assignments.HANDED_IN:
        if len(what) > LONGEST_TASK:
            raise InvalidArgument(tr("Set at most {limit:,} characters at a time.", limit=LONGEST_TASK))
        return {"course": course.code, "title": clip(" ".join(what.split()), 60), "subject": what}, []
    if kind == "text":
        return await _text(what, file), []
    if kind not in ("words", "unit"):
        return _described(turn, kind, what), []
    if not re.search("[A-Za-z]", what) and has_han(what) and not file:
        course = courses.MANDARIN
    if kind == "words" and not file:
        found = await worker.FILES.run(material.words_in, turn.lexicon, course, what)
    else:
        found = await worker.FILES.run(material.unit_in, turn.lexicon, course, what, file)
    if not (found.words or found.text):
        raise InvalidArgument(" ".join([tr("I found no words to set."), *found.remarks[:1]]))
    if len(found.words) > MOST_WORDS:
        raise InvalidArgument(tr("Set at most {limit} words at a time.", limit=MOST_WORDS))
    title = clip(found.title or ", ".join(word.hanzi for word in found.words) or found.text, 40)
    return {"course": course.code, "title": title, "words": found.words, "subject": found.text}, found.remarks


async def _text(what: str, file: bytes | None) -> dict[str, Any]:
    article = library.articles().get(what)
    sent = (await worker.FILES.run(sources.read, file)).text if file else what
    text = material.checked_text(article.text if article else sent)
    if not text:
        raise InvalidArgument(tr("That text has no words in it, so nothing was set."))
    title = tr("read {title}", title=article.title.text if article else clip(text.splitlines()[0], 24))
    return {"course": courses.of_text(text).code, "title": title, "subject": text}


def _described(turn: Turn, kind: Kind, what: str) -> dict[str, Any]:
    """Homework from the shipped content."""
    match kind:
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
        case _:
            return _paper(turn, what)


def _paper(turn: Turn, what: str) -> dict[str, Any]:
    found = re.fullmatch(r"(?:hsk ?)?([1-6])(?: (listening|reading|writing))?", what.lower())
    if found is None or (found[2] == "writing" and found[1] not in "23"):
        raise InvalidArgument(
            tr("Give a level from 1 to 6, and if you like a section that gets a score: paper 3 reading.")
        )
    title = tr("an HSK {level} practice paper", level=found[1])
    can_be_sat = {"listening": turn.services.speech.synthesiser.available, "reading": True, "writing": found[1] in "23"}
    sections = [name for name in library.paper(int(found[1])).minutes if can_be_sat[name] and found[2] in (None, name)]
    if not sections:
        raise InvalidArgument(tr("This bot has no audio, so it cannot set listening."))
    subject = f"{found[1]} {found[2] or 'all'}"
    return {"course": courses.MANDARIN.code, "title": title, "subject": subject, "sections": sections}
