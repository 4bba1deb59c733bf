"""The admins' pages. The router has checked their rights."""

import json
from sqlite3 import Connection

from bot.activities.turn import Turn
from bot.messages import Incoming
from bot.tutor.pages import data, settings
from bot.views.words import clip, plural
from engine.errors import InvalidArgument, NotFound
from engine.reports import state
from engine.store import access, events, learners, queues, usage
from engine.store.learners import Learner
from engine.store.record import DAY, Record

PAGE = 8


def record_of(turn: Turn, name: str) -> Record:
    """A learner by id, or by a name that only one of them has."""
    found = learners.find(turn.record.db, name)
    named = (
        [found]
        if found
        else [
            one
            for one in learners.everyone(turn.record.db)
            if name.lower() in (one.name.lower(), one.preferences.name.lower())
        ]
    )
    if not name or len(named) != 1:
        raise NotFound(
            f'{"Several learners are" if name and named else "No learner is"} called "{clip(name, 30)}". /learners'
            " shows their ids."
        )
    return Record(turn.record.db, named[0], turn.record.now, turn.lexicon)


def _activity(record: Record) -> str:
    learner: Learner = record.learner
    days = int((record.ts - learner.last_turn) // DAY) if learner.last_turn else None
    seen = "never here" if days is None else "here today" if days <= 0 else f"here {plural(days, 'day')} ago"
    counts, doing = state.counts(record), (json.loads(learner.session).get("activity") or {}).get("name")
    facts = [
        "Mandarin" if learner.preferences.course == "zh" else "English",
        seen,
        doing and f"in /{doing}",
        f"{plural(events.count(record, 'review', record.ts - 7 * DAY), 'review')} this week",
        f"{counts['known']} known",
        f"{counts['recall_due']} due",
        access.ruling(record.db, learner.key) is False and "revoked",
    ]
    return f"{clip(learner.label, 70)}: " + ", ".join(fact for fact in facts if fact)


async def list_learners(turn: Turn, argument: str) -> None:
    page = int(argument) if argument.isdecimal() and len(argument) < 6 else 0

    def read(db: Connection) -> tuple[int, list[str]]:
        everyone = learners.everyone(db)
        return len(everyone), [
            _activity(Record(db, one, turn.record.now, turn.lexicon))
            for one in everyone[page * PAGE : (page + 1) * PAGE]
        ]

    count, lines = await turn.services.database.read(read)
    turn.say(
        "\n\n".join([f"{plural(count, 'learner')}, latest first.", *lines]),
        [("More", f"/learners {page + 1}")] * (count > (page + 1) * PAGE),
    )


async def invite(turn: Turn, argument: str) -> None:
    code = access.new_code()
    turn.write(lambda record: access.invite(record.db, code, record.ts))
    link = f"https://t.me/{turn.services.bot_name}?start={code}" if turn.services.bot_name else f"/start {code}"
    turn.say(f"This lets one person in, within {access.INVITE_DAYS} days:\n{link}")


async def revoke(turn: Turn, argument: str) -> None:
    if not argument:
        raise InvalidArgument("Name the learner: /revoke ID. /learners shows their ids.")
    key = argument if argument.isdecimal() else record_of(turn, argument).learner.key
    if key in turn.services.admins:
        raise InvalidArgument("An admin can only be removed from YIDIAN_ADMINS.")
    turn.write(lambda record: access.rule(record.db, key, False))
    turn.say(f"{key} can no longer use the bot. Their record is kept, and a new /invite lets them back in.")


async def status(turn: Turn, argument: str) -> None:
    services, speech = turn.services, turn.services.speech
    model = f"{services.model.name}, {services.model.health.status}" if services.model else "none (built-in planner)"
    edge = speech.synthesiser.health.status if speech.synthesiser.uses_edge else "off"
    lines = [
        f"Model: {model}",
        f"Azure: {speech.azure.health.status if speech.azure else 'none; tones are still scored'}",
        f"edge-tts: {edge}",
        "Speech to text: "
        + ("; ".join(f"{one.health.name}, {one.health.status}" for one in speech.recognisers) or "none"),
        "Queues: {} in the inbox, {} in the outbox".format(*queues.lengths(turn.record.db)),
    ]
    units: dict[usage.Service, str] = {"model": "model tokens", "azure": "Azure seconds"}
    for service, unit in units.items():
        lines.append(
            f"Today (UTC): {usage.used_today(turn.record.db, service, turn.ts)[1]:,.0f} of"
            f" {services.budgets[service].bot:,.0f} {unit}"
        )
    turn.say("\n".join(lines))


async def profile(turn: Turn, argument: str) -> None:
    who, name, value = [*argument.split(maxsplit=2), "", "", ""][:3]
    if not who or (name and (name not in settings.PROFILE or not value)):
        raise InvalidArgument("Use it like /profile ID age 13. You can set name, age, level, needs and voice.")
    learner = record_of(turn, who).learner
    preferences = settings.changed(learner.preferences, name, value) if name else learner.preferences
    if name:
        change = preferences.model_dump_json(include={settings.SETTINGS[name].field})
        turn.notices.append(Incoming(learner=learner.key, at=turn.record.now, notice="profile", text=change))
    turn.say(
        "\n".join(
            [learner.label, *(f"{key.capitalize()}: {settings.shown(preferences, key)}" for key in settings.PROFILE)]
        )
    )


async def lessons(turn: Turn, argument: str) -> None:
    if not argument:
        raise InvalidArgument("Name the learner: /lessons ID. /learners shows their ids.")
    await data.send_lessons(turn, record_of(turn, argument))
