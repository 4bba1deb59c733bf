"""/report: one learner's week, for a parent. It answers whether the lessons are working."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.features.teacher import groups
from bot.kernel.records import record_of
from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.views import pictures
from bot.views.goals import summary as goal_summary
from bot.views.words import clip
from engine import wording, worker
from engine.checking import english
from engine.reports import classroom, state
from engine.reports.classroom import Missed, Week
from engine.scheduling import goals
from engine.scheduling.goals import Standing
from engine.store import lessons
from engine.store.learners import Learner
from engine.store.lessons import Summary
from engine.store.record import Record
from engine.wording import later, tr, tr_count

ROWS_LISTED = 40
MOST_SENT_TOGETHER = 3
MISSES_REPORTED = 3
LESSONS_IN_A_TREND = 4
_REQUEST = re.compile(
    r"(?P<who>(?!(?:en|zh)$).+?)(?: (?P<language>en|zh))?(?: (?P<repeat>weekly|off))?(?: (?P<last>en|zh))?"
)


class _Facts(NamedTuple):
    """What a week's report says."""

    week: Week
    known: int
    homework: tuple[int, int]
    missed_words: list[Missed]
    goal: Standing | None
    # Their latest lessons, oldest first.
    lessons: list[Summary]
    has_a_reminder: bool


def _facts(record: Record) -> _Facts:
    week = classroom.week_of(record)
    taken = lessons.taken(record)[-LESSONS_IN_A_TREND:]
    return _Facts(
        week=week,
        known=state.counts(record)["known"],
        homework=classroom.homework_of(record),
        missed_words=classroom.missed_by([record], classroom.WEEK)["words"][:MISSES_REPORTED],
        goal=goals.standing(record, record.preferences.goal),
        lessons=[summary for _, summary in taken],
        has_a_reminder=record.preferences.reminder is not None,
    )


def _lines(name: str, facts: _Facts) -> list[str]:
    week = facts.week
    lines = [
        tr("{name}: the week to {day}", name=name, day=week.last_day),
        tr(
            "Studied on {days} of 7 days, with {answers} answers.",
            days=week.days_active,
            answers=sum(week.answers),
        ),
    ]
    if not (week.days_active or facts.has_a_reminder):
        lines.append(tr("No daily reminder is set."))
    if week.new_words or facts.known or not facts.lessons:
        lines.append(tr("New words: {new}. Words known in all: {known}.", new=week.new_words, known=facts.known))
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
    if facts.lessons:
        lines += _speaking(facts) if week.lessons else [tr("No English lesson this week.")]
    if facts.homework[1]:
        lines.append(
            tr(
                "Homework this term: {done} of {count} done.",
                done=facts.homework[0],
                count=facts.homework[1],
            )
        )
    if facts.missed_words and not (facts.lessons and wording.language() == wording.CHINESE):
        lines.append(tr("Words to go over: {words}", words=", ".join(missed.title for missed in facts.missed_words)))
    return [*lines, goal_summary(facts.goal)] if facts.goal else lines


def _speaking(facts: _Facts) -> list[str]:
    """In Chinese it quotes no English."""
    summaries = facts.lessons
    heard = [summary.delivery for summary in summaries if summary.delivery]
    lines = [tr("Spoke English aloud for {minutes:g} minutes.", minutes=facts.week.minutes_spoken)]
    trends: dict[str, Sequence[object]] = {
        later("Share of the talk, lesson by lesson: {trend}"): [f"{one.shares['all']:.0%}" for one in summaries],
        later("Words a minute, lesson by lesson: {trend}"): [one.words_a_minute for one in heard],
        later("Clarity out of 100, lesson by lesson: {trend}"): [one.clarity for one in heard if one.clarity],
    }
    lines += [tr(line, trend=" → ".join(map(str, trend))) for line, trend in trends.items() if len(trend) > 1]
    in_chinese = wording.language() == wording.CHINESE
    if focus := summaries[-1].focus:
        family = english.rule_book().families[focus.rule]
        said = later("No longer heard: {error}. Slips that I noticed, by lesson: {trend}")
        said = said if focus.is_gone else later("Working on: {error}. Slips that I noticed, by lesson: {trend}")
        trend = " → ".join(map(str, focus.counts[-LESSONS_IN_A_TREND:]))
        lines.append(tr(said, error=family.shown_title, trend=trend))
    if in_chinese:
        return [*lines, tr("After each lesson there are a few minutes of speaking to hand in, from /today.")]
    return [*lines, tr("To practise at home: {homework}", homework=summaries[-1].homework)]


async def send(turn: Turn, record: Record, language: str) -> None:
    """It is a message of its own, so that it can be forwarded as it is."""
    name = clip(record.preferences.name or record.learner.name or record.learner.key, 40)
    with wording.in_language(language):
        facts = await turn.services.database.read_in(worker.REPORTS, record, _facts)
        text = "\n".join(_lines(name, facts))
        title = tr("{name}: answers each day", name=name)
    picture = await worker.MEDIA.run(pictures.week, facts.week, title)
    turn.say(text, image=await turn.attach("week.png", picture, about=record), long=True, keeps_chinese=True)


async def report(turn: Turn, argument: str) -> None:
    request = _REQUEST.fullmatch(argument)
    if request is None:
        _ask_whose(turn, classroom.members(turn.record.db, turn.services.admins), argument)
        return
    if "," in request["who"] or request["who"].casefold() in (*groups.names(turn), *groups.EVERYONE):
        await _on_several(turn, request["who"], request["language"] or request["last"] or "", request["repeat"])
        return
    record = record_of(turn, request["who"])
    key = record.learner.key
    language = request["language"] or request["last"] or turn.preferences.interface
    if request["repeat"]:
        _subscribe(turn, record, language if request["repeat"] == "weekly" else "")
        return
    await send(turn, record, language)
    other = tr("In Chinese"), f"/report {key} {wording.CHINESE}"
    if language == wording.CHINESE:
        other = tr("In English"), f"/report {key} {wording.SOURCE_LANGUAGE}"
    if turn.record.learner.key in record.preferences.reported_to:
        repeat = tr("Stop the weekly report"), f"/report {key} off"
    else:
        repeat = tr("Send it every week"), f"/report {key} {language} weekly"
    turn.say(tr("You can forward that as it is."), [other, repeat])


async def _on_several(turn: Turn, who: str, language: str, repeat: str | None) -> None:
    """A family's reports come together. A class's are chosen one by one."""
    meant = groups.named(turn, who).learners
    if len(meant) > MOST_SENT_TOGETHER:
        _ask_whose(turn, meant, language)
        return
    language = language or turn.preferences.interface
    for record in (replace(turn.record, learner=learner) for learner in meant):
        if repeat:
            _subscribe(turn, record, language if repeat == "weekly" else "")
        else:
            await send(turn, record, language)
    if not repeat:
        keys = ",".join(learner.key for learner in meant)
        turn.say(
            tr("You can forward that as it is."), [(tr("Send it every week"), f"/report {keys} {language} weekly")]
        )


def _ask_whose(turn: Turn, members: list[Learner], language: str) -> None:
    buttons = [(clip(one.label, 24), f"/report {one.key} {language}".strip()) for one in members[:ROWS_LISTED]]
    with wording.in_language(language or turn.preferences.interface):
        turn.say(tr("Name the learner: /report ID. Add zh or en for the language, and weekly or off."), buttons)


def _subscribe(turn: Turn, record: Record, language: str) -> None:
    """It is kept with the learner, so that it goes when they are erased."""
    admin = turn.record.learner.key
    others = {key: value for key, value in record.preferences.reported_to.items() if key != admin}
    changed = record.preferences.model_copy(update={"reported_to": others | ({admin: language} if language else {})})
    change = changed.model_dump_json(include={"reported_to"})
    turn.notices.append(Incoming(learner=record.learner.key, at=turn.record.now, notice="profile", text=change))
    told = tr("It will come on Sunday evenings.") if language else tr("The weekly report is off.")
    turn.say(f"{record.learner.label}: {told}")
