"""What a parent or a teacher asks about their learners, in their own words. A change to one of them takes a tap."""

import re
from dataclasses import replace
from datetime import date, timedelta

from bot.features.teacher import assigning, groups, weekly
from bot.features.teacher.spoken_lists import list_in
from bot.kernel.turn import Choice, Turn
from bot.meaning.meanings import ABOUT_A_PUPIL, ABOUT_LANGUAGE, Command, Kind, Request
from bot.meaning.naming import name_pattern
from bot.meaning.requests import CERTAIN
from bot.orchestrator import prose
from bot.tutor import commands, languages
from bot.views.words import clip
from engine import wording
from engine.clock_times import time_in
from engine.figures import in_figures
from engine.lexicon.words import Word
from engine.reports import assignments
from engine.reports.assignments import Assignment
from engine.reports.classroom import members
from engine.scheduling.goals import today
from engine.spans import joined
from engine.store.learners import Learner
from engine.wording import tr

MOST_OFFERED = 8
_AGE = r"(?:'s| is| turned|今年)?(?: only| now)? ?([0-9]{1,2})(?: ?岁| year| now|\W*$|[,，.] | and )"
_ON_THEIR_STUDY: set[Kind] = {"progress", "homework", "mistakes", "hsk", "cards", "results"}


def _everyone(turn: Turn) -> list[Learner]:
    return members(turn.record.db, turn.services.admins) if turn.is_admin else []


def _name(learner: Learner) -> str:
    """Their first."""
    return next(iter((learner.preferences.name or learner.name).split()), learner.key)


def first_names(turn: Turn) -> list[str]:
    """Of the learners and the groups that this message could be about."""
    is_free_talk = turn.activity is None and turn.incoming.button is None and Command.read(turn.words) is None
    return [*map(_name, _everyone(turn)), *groups.names(turn).values()] if is_free_talk and turn.is_admin else []


def _named_in(turn: Turn, text: str) -> list[Learner]:
    return [one for one in _everyone(turn) if name_pattern(_name(one)).search(text)]


def _groups_in(turn: Turn, text: str) -> list[str]:
    return [group for group in groups.names(turn).values() if name_pattern(group).search(text)]


def _said_of(learner: Learner, named: list[Learner], text: str) -> str:
    """The words from this learner's name up to the next one's."""
    start = min(found.start() for found in name_pattern(_name(learner)).finditer(text))
    later = (found.start() for other in named for found in name_pattern(_name(other)).finditer(text))
    return text[start : min((place for place in later if place > start), default=None)]


async def respond(turn: Turn, request: Request) -> bool:
    """Act on an admin's words if they are about a learner. Gives whether they were.

    A name may also be a word, so it counts for less from an admin who studies too.
    """
    if not turn.is_admin or turn.activity:
        return False
    named = _named_in(turn, request.text)
    studies = languages.is_a_learner(turn)
    is_on_the_language = request.kind in ABOUT_LANGUAGE and request.chance >= CERTAIN
    if is_on_the_language or (studies and not (named and request.kind in ABOUT_A_PUPIL)):
        return False
    if request.kind in _ON_THEIR_STUDY and _everyone(turn):
        await report(turn, request.text)
    elif not named:
        return False
    elif request.kind in ("assign", "add"):
        await set_homework(turn, request)
    else:
        _offer(turn, named, request)
    turn.off_the_record = True
    return True


async def report(turn: Turn, text: str) -> None:
    """On those who are named, or else on all, in the language of the question. A class gets its gradebook."""
    language = wording.CHINESE if prose.is_mostly_chinese(text) else turn.preferences.interface
    if turn.incoming.from_a_chinese_phone or turn.record.learner.last_turn is None:
        turn.prefer(interface=language)
    wording.switch_to(language)
    meant = _named_in(turn, text) or _everyone(turn)
    if len(meant) > weekly.MOST_SENT_TOGETHER:
        await turn.run("class", next(iter(_groups_in(turn, text)), ""))
    else:
        await turn.run("report", f"{','.join(learner.key for learner in meant)} {language}")


def _offer(turn: Turn, named: list[Learner], request: Request) -> None:
    """The change that the words seem to ask for, and else what can be seen of each."""
    changes: list[Choice] = []
    buttons: list[Choice] = []
    for learner in named[:MOST_OFFERED]:
        name = clip(_name(learner), 20)
        own_words = _said_of(learner, named, request.text) if len(named) > 1 else request.text
        changes += _changes(learner, request, own_words)
        buttons.append((tr("{name}'s week", name=name), f"/report {learner.key}"))
        buttons.append((tr("{name}'s profile", name=name), f"/profile {learner.key}"))
    cannot = tr(
        "I can't do that from a sentence. These may help, and /class tell {name}: sends a message.", name=named[0].key
    )
    told = tr("Tap if you would like to:") if changes else cannot
    turn.say(told, changes or [*buttons, (tr("Homework"), "/assign")], keeps_chinese=True)


def _changes(learner: Learner, request: Request, own_words: str) -> list[Choice]:
    name = clip(_name(learner), 20)
    setting = f"/profile {learner.key}"
    if request.kind == "reminder":
        asked = time_in(own_words) or time_in(request.text)
        at = f"{asked.time:%H:%M}" if asked else "19:00"
        return [
            (tr("Remind {name} daily at {time}", name=name, time=at), f"{setting} reminder {at}"),
            (tr("No reminders for {name}", name=name), f"{setting} reminder off"),
        ]
    age = re.search(f"(?i){re.escape(name)}{_AGE}", in_figures(request.text))
    if request.kind in ("pupils", "open") and age:
        return [(tr("{name} is {age}", name=name, age=age[1]), f"{setting} age {age[1]}")]
    return []


async def set_homework(turn: Turn, request: Request) -> None:
    """Offer a list of words as homework, read as /assign reads it. Any other kind is shown how to be set."""
    words, due = list_in(turn.lexicon, today(turn.record), request.text)
    if not turn.is_admin:
        await turn.run("add" if words else "homework", words)
        return
    day = due or today(turn.record) + timedelta(assigning.USUAL_DAYS)
    audiences = _audiences(turn, request.text) if _everyone(turn) else []
    if turn.incoming.file and len(audiences) == 1:
        await turn.run("assign", f"{audiences[0][1]} words by {day}")
    elif not (words and audiences):
        await turn.run("assign")
    elif _named_in(turn, words):
        turn.say(tr("Send me one list at a time, with the name before it."))
    else:
        await _propose(turn, audiences, words, day)


async def _propose(turn: Turn, audiences: list[tuple[str, str]], words: str, day: date) -> None:
    """Words that are set already are more likely to be moved or taken back than set twice."""
    found, lines = await assigning.preview(turn, audiences[0][1], words)
    buttons = []
    for label, who in audiences:
        key = commands.PROPOSED.keep(turn, Command("assign", f"{who} words by {day}\n{words}"))
        buttons.append((tr("Set it for {who}", who=clip(label, 24)), f"/proposed {key}"))
    heading = tr("Homework, due {day}:", day=day)
    if len(audiences) == 1 and (held := _open_with(turn, audiences[0][1], found)):
        heading = tr("These are already set, and due {day}:", day=held.due)
        buttons = [(tr("Another day"), f"/assign #{held.id} by"), (tr("Withdraw it"), f"/assign #{held.id} withdraw")]
    turn.say("\n".join([heading, *lines]), buttons, keeps_chinese=True, long=True)


def _open_with(turn: Turn, who: str, words: list[Word]) -> Assignment | None:
    """Homework of just these words that all of them have, and whose day has not passed."""
    held = [assignments.of_learner(replace(turn.record, learner=one)) for one in groups.named(turn, who).learners]
    shared = (one for one in held[0] if all(one in own for own in held) and one.due >= today(turn.record))
    return next((one for one in shared if one.words == words), None)


def _audiences(turn: Turn, text: str) -> list[tuple[str, str]]:
    """Whom the text names, or else all who could be meant: each as it is shown, and as /assign takes it."""
    named = [(_name(one), one.key) for one in _named_in(turn, text)]
    named += [(group, group) for group in _groups_in(turn, text)]
    if named:
        return [(", ".join(label for label, _ in named), ", ".join(who for _, who in named))]
    each_group = [(group, group) for group in groups.names(turn).values()]
    each = each_group or [(_name(one), one.key) for one in _everyone(turn)]
    return [*each[:MOST_OFFERED], (tr("everyone"), "all")]


def set_up(turn: Turn) -> None:
    """How children or a class are let in, and what can then be done for them."""
    if not turn.is_admin:
        turn.say(tr("Each learner needs their own Telegram account, and an invite from whoever runs this bot."))
        return
    how = tr(
        "Each learner uses their own Telegram account, and you need not study yourself. "
        "Send each an invite. Then ask me how they are doing, or tell me their age, a reminder time or their words."
    )
    alerts = tr("You are told that a learner seems upset only if they ask me to tell you.")
    buttons = [(tr("Invite someone"), "/invite"), (tr("My learners"), "/class"), (tr("Homework"), "/assign")]
    turn.say(joined(" ", [how, "" if turn.services.tells_of_distress else alerts]), buttons, keeps_chinese=True)
