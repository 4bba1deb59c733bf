"""The admins' pages. The router has checked their rights."""

import re
from dataclasses import replace
from functools import partial

from bot.features.teacher import groups
from bot.kernel.preferences import PROFILE, SETTINGS, changed, line
from bot.kernel.records import record_of, send_lessons
from bot.kernel.services import Services
from bot.kernel.session import activity_name
from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.orchestrator import jobs
from bot.views.words import clip
from engine import courses, worker
from engine.errors import InvalidArgument
from engine.reports import state
from engine.store import access, events, learners, ledger, queues, usage
from engine.store.record import DAY, Record
from engine.wording import later, tr, tr_count

PAGE = 8

FOR_A_LEARNER = (*PROFILE, "timezone", "reminder")


def _last_seen(record: Record) -> str:
    if record.learner.last_turn is None:
        return tr("never here")
    days = int((record.ts - record.learner.last_turn) // DAY)
    if days <= 0:
        return tr("here today")
    return tr_count("here {count} day ago", "here {count} days ago", days)


def _activity(record: Record) -> str:
    learner = record.learner
    counts = state.counts(record)
    this_week = events.count(record, "review", record.ts - 7 * DAY)
    facts = [tr(courses.BY_CODE[learner.preferences.course].name), _last_seen(record)]
    if doing := activity_name(learner):
        facts.append(tr("in /{activity}", activity=doing))
    facts.append(tr_count("{count} review this week", "{count} reviews this week", this_week))
    facts.append(tr("{count} known", count=counts["known"]))
    facts.append(tr("{count} due", count=counts["recall_due"]))
    if access.is_revoked(record.db, learner.key):
        facts.append(tr("revoked"))
    return f"{clip(learner.label, 70)}: {', '.join(facts)}"


def _page_of_learners(record: Record, page: int) -> tuple[int, list[str]]:
    """How many learners there are, and a line for each on the page."""
    everyone = learners.everyone(record.db)
    on_page = everyone[page * PAGE : (page + 1) * PAGE]
    return len(everyone), [_activity(replace(record, learner=learner)) for learner in on_page]


async def list_learners(turn: Turn, argument: str) -> None:
    page = int(argument) if argument.isdecimal() and len(argument) < 6 else 0
    count, lines = await turn.report(worker.REPORTS, partial(_page_of_learners, page=page))
    heading = tr_count("{count} learner, latest first.", "{count} learners, latest first.", count)
    buttons = []
    if page:
        buttons.append((tr("Back"), f"/learners {page - 1}"))
    if count > (page + 1) * PAGE:
        buttons.append((tr("Next"), f"/learners {page + 1}"))
    turn.say("\n\n".join([heading, *lines]), buttons, long=True, replaces=True)


async def invite(turn: Turn, argument: str) -> None:
    argument, _, group = argument.partition(" ")
    if argument and argument not in map(str, range(1, access.MOST_PEOPLE + 1)):
        raise InvalidArgument(tr("Say how many people it is for, up to {most}: /invite 30.", most=access.MOST_PEOPLE))
    people = int(argument or 1)
    code = access.new_code()
    turn.write(lambda record: access.invite(record.db, code, record.ts, people))
    if group:
        name = groups.checked_name(turn, group)
        turn.write(lambda record: access.lead_into_group(record.db, code, name))
    link = f"https://t.me/{turn.services.bot_name}?start={code}" if turn.services.bot_name else f"/start {code}"
    turn.say(
        tr_count(
            "This lets one person in, within {days} days:\n{link}",
            "This lets {count} people in, within {days} days:\n{link}",
            people,
            days=access.INVITE_DAYS,
            link=link,
        )
    )


async def revoke(turn: Turn, argument: str) -> None:
    if not argument:
        raise InvalidArgument(tr("Name the learner: /revoke ID. /learners shows their ids."))
    key = argument.lstrip("0") if argument.isdecimal() else argument
    was_let_in = key in turn.services.allowed_users | turn.services.admins or access.ruling(turn.record.db, key)
    if not (was_let_in and key.isdecimal()):
        key = record_of(turn, key or argument).learner.key
    if key in turn.services.admins:
        raise InvalidArgument(tr("An admin can only be removed from YIDIAN_ADMINS."))
    await worker.in_thread(ledger.note_revocation, turn.services.data_dir, key)
    turn.write(lambda record: access.rule(record.db, key, False, record.ts))
    turn.say(
        tr(
            "{id} can no longer use the bot. Their record is kept, and only a new /invite for one lets them back in.",
            id=key,
        )
    )


def _back_ends(services: Services) -> list[str]:
    speech = services.speech
    model = f"{services.model.name}, {services.model.health.status}" if services.model else None
    azure = speech.azure.health.status if speech.azure else None
    edge = speech.synthesiser.health.status if speech.synthesiser.uses_edge else None
    recognisers = "; ".join(f"{one.health.name}, {one.health.status}" for one in speech.recognisers)
    return [
        tr("Model: {status}", status=model or tr("none (built-in planner)")),
        *(jobs.described(services.database.reader, services.model) if services.model else []),
        tr("Azure: {status}", status=azure or tr("none; tones are still scored")),
        *([tr("Azure's voices: {status}", status=speech.azure.voice_health.status)] if speech.azure else []),
        tr("edge-tts: {status}", status=edge or tr("off")),
        tr("Speech to text: {status}", status=recognisers or tr("none")),
    ]


async def status(turn: Turn, argument: str) -> None:
    inbox, outbox = queues.lengths(turn.record.db)
    lines = _back_ends(turn.services)
    lines.append(tr("Queues: {inbox} in the inbox, {outbox} in the outbox", inbox=inbox, outbox=outbox))
    spending: dict[usage.Service, str] = {
        "model": later("Today (UTC): {used:,.0f} of {budget:,.0f} model tokens"),
        "azure": later("Today (UTC): {used:,.0f} of {budget:,.0f} Azure seconds"),
    }
    for service, sentence in spending.items():
        _, used = usage.used_today(turn.record.db, service, turn.ts)
        lines.append(tr(sentence, used=used, budget=turn.services.budgets[service].bot))
    turn.say("\n".join(lines), long=True)


async def profile(turn: Turn, argument: str) -> None:
    asked = re.fullmatch(r"(?P<who>\S+)(?:\s+(?P<setting>\S+)\s+(?P<value>.+))?", argument, re.DOTALL)
    if asked is None or asked["setting"] not in (None, *FOR_A_LEARNER):
        raise InvalidArgument(
            tr("Use it like /profile ID age 13. You can set: {names}.", names=", ".join(FOR_A_LEARNER))
        )
    learner = record_of(turn, asked["who"]).learner
    preferences = learner.preferences
    if asked["setting"]:
        preferences = changed(preferences, asked["setting"], asked["value"])
        fields = {SETTINGS[asked["setting"]].field}
        if "age" in fields:
            preferences = preferences.model_copy(update={"age_is_fixed": preferences.age is not None})
            fields.add("age_is_fixed")
        change = preferences.model_dump_json(include=fields)
        turn.notices.append(Incoming(learner=learner.key, at=turn.record.now, notice="profile", text=change))
    turn.say("\n".join([learner.label, *(line(preferences, name) for name in FOR_A_LEARNER)]))


async def lessons(turn: Turn, argument: str) -> None:
    if not argument:
        raise InvalidArgument(tr("Name the learner: /lessons ID. /learners shows their ids."))
    await send_lessons(turn, record_of(turn, argument))
