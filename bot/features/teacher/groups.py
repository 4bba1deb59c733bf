"""Whom a teacher means: everyone, a group, or some learners by name."""

import json
import re
from typing import NamedTuple

from bot.kernel.records import record_of
from bot.kernel.turn import Turn
from bot.messages import Incoming
from engine.errors import InvalidArgument, NotFound
from engine.reports import classroom
from engine.store import access, learners
from engine.store.learners import Learner
from engine.wording import later, tr, tr_count

NOBODY = later("There are no learners yet. /invite lets one in.")
EVERYONE = ("all", "everyone")
LONGEST_ANNOUNCEMENT = 3000
_TAKEN = (*EVERYONE, "term", "tell", "add", "remove", "hsk")


class Audience(NamedTuple):
    """Some learners."""

    learners: list[Learner]
    # The group's name, empty for everyone, or None where they were named one by one.
    group: str | None


def names(turn: Turn) -> dict[str, str]:
    """Each group's name, by its lower case."""
    everyone = classroom.members(turn.record.db, turn.services.admins)
    return {group.casefold(): group for learner in everyone for group in learner.preferences.groups}


def checked_name(turn: Turn, name: str) -> str:
    is_usable = re.fullmatch(r"[\w-]{1,10}", name) and not name.isdecimal() and name.lower() not in _TAKEN
    if not is_usable or learners.called(turn.record.db, name) or learners.find(turn.record.db, name):
        raise InvalidArgument(
            tr("A group's name is one word of up to 10 letters, such as 7A, that names nothing else.")
        )
    return names(turn).get(name.casefold(), name)


def named(turn: Turn, who: str) -> Audience:
    everyone = classroom.members(turn.record.db, turn.services.admins)
    if who.lower() in EVERYONE:
        if not everyone:
            raise NotFound(tr(NOBODY))
        return Audience(everyone, "")
    if group := names(turn).get(who.casefold()):
        return Audience([learner for learner in everyone if group in learner.preferences.groups], group)
    parts = list(filter(None, map(str.strip, re.split("[,，、]", who))))
    found = [learner for part in parts for learner in _meant_by(turn, part)]
    for learner in found:
        if access.is_revoked(turn.record.db, learner.key):
            raise InvalidArgument(tr("{learner} is revoked, so nothing was set.", learner=learner.label))
    if not found:
        raise NotFound(tr(NOBODY))
    return Audience(list({learner.id: learner for learner in found}.values()), None)


def _meant_by(turn: Turn, name: str) -> list[Learner]:
    """One name in a list, which may be a group's."""
    return named(turn, name).learners if name.casefold() in names(turn) else [record_of(turn, name).learner]


def regroup(turn: Turn, name: str, who: str, joins: bool) -> None:
    group = checked_name(turn, name)
    moved = named(turn, who).learners
    for learner in moved:
        turn.notices.append(
            Incoming(learner=learner.key, at=turn.record.now, notice="groups", text=json.dumps([group, joins]))
        )
    listed = ", ".join(learner.label for learner in moved)
    if joins:
        turn.say(tr("Now in {group}: {learners}", group=group, learners=listed), long=True)
    else:
        turn.say(tr("No longer in {group}: {learners}", group=group, learners=listed), long=True)


def change(turn: Turn, group: str, joins: bool) -> None:
    """In the learner's own turn."""
    others = [other for other in turn.preferences.groups if other != group]
    turn.prefer(groups=(*others, group) if joins else tuple(others))


def announce(turn: Turn, who: str, text: str) -> None:
    if len(text) > LONGEST_ANNOUNCEMENT:
        raise InvalidArgument(tr("Keep it to {limit:,} characters. Nothing was sent.", limit=LONGEST_ANNOUNCEMENT))
    told = named(turn, who).learners
    for learner in told:
        turn.notices.append(Incoming(learner=learner.key, at=turn.record.now, notice="announcement", text=text))
    turn.say(tr_count("Sent to {count} learner.", "Sent to {count} learners.", len(told)))
