"""Requests for a command, whose argument is worked out from what was said."""

import re

from bot.features.account import settings
from bot.features.exam import results
from bot.features.reader import contents
from bot.features.study import goals
from bot.features.teacher import weekly
from bot.features.words import questions, words
from bot.kernel.turn import Turn
from bot.meaning.meanings import Request
from bot.meaning.spelling import is_negated
from bot.orchestrator import prose
from bot.tutor import consulting, languages
from bot.tutor.handlers import parents, steering
from engine import wording
from engine.clock_times import time_in
from engine.courses.course import Feature
from engine.dates import date_in, days_away
from engine.lexicon.words import has_han
from engine.reports.classroom import members
from engine.scheduling.goals import today as today_of
from engine.store import lessons
from engine.wording import tr


def _wants_english(turn: Turn, request: Request) -> bool:
    return turn.offers(Feature.IMMERSION) or re.search("(?i)english|英[语文語]", request.text) is not None


def _is_for_a_chinese_child(turn: Turn, request: Request) -> bool:
    is_new = not (turn.offers(Feature.IMMERSION) or languages.studies_mandarin(turn) or lessons.history(turn.record))
    return is_new and _wants_english(turn, request) and prose.is_mostly_chinese(request.text)


async def lesson(turn: Turn, request: Request) -> None:
    if _is_for_a_chinese_child(turn, request):
        await languages.set_up_for_a_child(turn)
    else:
        await turn.run("english" if _wants_english(turn, request) else "review")


async def pupils(turn: Turn, request: Request) -> bool:
    if turn.activity:
        return False
    if _is_for_a_chinese_child(turn, request):
        await languages.set_up_for_a_child(turn)
    else:
        parents.set_up(turn)
    return True


async def paper(turn: Turn, request: Request) -> None:
    level = re.search("(?<![0-9])[1-6](?![0-9])", request.text)
    section = re.search("listening|reading|writing|speaking", request.text.lower())
    await turn.run("exam", " ".join(found[0] for found in (level, section) if found))


async def hsk(turn: Turn, request: Request) -> None:
    await turn.run("hsk", "".join(re.findall("(?<![0-9])[1-6](?![0-9])", request.text)[:1]))


async def exam(turn: Turn, request: Request) -> None:
    if turn.offers(Feature.LEVELS) and (aim := goals.button_for(turn, request.text)):
        turn.say(tr("I can plan your days for that."), [aim, (tr("Practice paper"), "/exam")])
    elif turn.offers(Feature.PATH) and (day := date_in(today_of(turn.record), request.text.lower())):
        # With no level named, the head cannot tell an exam's date from a journey's, so the learner does.
        buttons = [(tr("Get ready for a trip"), f"/goal trip on {day}"), (tr("My goal"), "/goal")]
        turn.say(tr("I can plan your days for that."), buttons)
    else:
        await turn.run("goal" if turn.offers(Feature.LEVELS) else "today")


async def trip(turn: Turn, request: Request) -> None:
    """A model may help at once. Planning the days up to the trip takes its date, and a tap."""
    is_answered = await consulting.respond(turn, request.text)
    if is_answered and (turn.activity or not turn.offers(Feature.PATH)):
        return
    if not turn.offers(Feature.PATH):
        await turn.run("scenario", "list")
    elif day := date_in(today_of(turn.record), request.text.lower()):
        turn.say(tr("I can plan your days for that."), [(tr("Get ready by {day}", day=day), f"/goal trip on {day}")])
    else:
        spans = [(tr("In a week"), "7 days"), (tr("In a month"), "1 month"), (tr("In 3 months"), "3 months")]
        buttons = [(label, f"/goal trip in {span}") for label, span in spans]
        turn.ask_for("/goal trip", tr("When do you leave? Tap one, or type a date."), buttons)


async def add(turn: Turn, request: Request) -> None:
    await turn.run("add", ", ".join(request.named) or questions.subject(turn, ""))


async def reminder(turn: Turn, request: Request) -> None:
    """A time is set at once, unless the sentence may be turning it down."""
    is_plain = time_in(request.text) is not None and not is_negated(request.text)
    await turn.run("settings", f"reminder {request.text}" if is_plain else "reminder")


async def back(turn: Turn, request: Request) -> None:
    turn.say(tr("Welcome back! Nothing is lost, and what has faded comes back quickly."))
    if turn.activity is None:
        await turn.run("today")


async def scores(turn: Turn, request: Request) -> None:
    if turn.offers(Feature.LEVELS):
        results.show_latest(turn)
    else:
        await turn.run("progress")


async def page(turn: Turn, request: Request) -> None:
    await contents.turn_to(turn, request.text)


async def progress(turn: Turn, request: Request) -> None:
    """An admin who does not study asks about a learner, and whoever asks in Chinese about English is a parent."""
    in_chinese = prose.is_mostly_chinese(request.text)
    if not languages.is_a_learner(turn) and members(turn.record.db, turn.services.admins):
        await parents.report(turn, request.text)
    elif in_chinese and turn.record.learner.last_turn is None:
        languages.help_in_chinese(turn)
    elif in_chinese and turn.offers(Feature.IMMERSION):
        await weekly.send(turn, turn.record, wording.CHINESE)
    else:
        await turn.run("progress")


async def greeting(turn: Turn, request: Request) -> None:
    """A new learner of Mandarin may try a greeting too, so theirs is also looked up."""
    if not (has_han(request.text) and turn.activity is None):
        turn.say(tr("Hello!") if turn.activity else tr("Hello! What shall we do?"), steering.starters(turn))
        return
    languages.help_in_chinese(turn)
    if turn.offers(Feature.READINGS) and not turn.incoming.from_a_chinese_phone:
        await words.word(turn, request.text.strip("！!。"))


async def time_away(turn: Turn, request: Request) -> None:
    """A break moves reviews, so it takes a tap."""
    if days := days_away(today_of(turn.record), request.text):
        turn.say(
            tr("Tap if you would like to:"), [(tr("Take {count} days off from tomorrow", count=days), f"/break {days}")]
        )
    else:
        await turn.run("break")


async def setting(turn: Turn, request: Request) -> None:
    await settings.as_requested(turn, request.text)


async def show_help(turn: Turn, request: Request) -> None:
    if has_han(request.text) and not (turn.offers(Feature.READINGS) and languages.studies_mandarin(turn)):
        languages.help_in_chinese(turn)
    else:
        await turn.run("help")
