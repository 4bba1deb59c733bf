"""Changes that do not come from the learner. They pass through the learner's queue like any other turn."""

import json
from calendar import SUNDAY
from collections.abc import Set
from datetime import datetime, time, timedelta
from sqlite3 import Connection

from bot.features.study import handing_in, homework
from bot.features.study.today import has_studied_today
from bot.features.teacher import groups, marking
from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.orchestrator import jobs
from bot.views.next_step import next_step
from bot.views.words import clip
from engine.practice import authority, claims
from engine.reports.assignments import Assignment
from engine.reports.hand_ins import Mark
from engine.scheduling.days import study_day
from engine.spans import joined
from engine.store import learners
from engine.store.learners import Learner, Preferences
from engine.wording import later, tr

# Days to wait after 0, 1, 2, … reminders in a row were ignored. After the last, they stop until the learner writes.
FADING_DAYS = (1, 1, 1, 2, 4, 7)
LATE_HOURS = 3
HOURS_APART = 12
REPORT_HOUR = 18


def weekly_reports(db: Connection, admins: Set[str], now: datetime) -> list[Incoming]:
    """Those that are due. Each carries the time at which it fell due, so that it is queued only once."""
    due = []
    for learner in learners.reported_on(db):
        for key, language in learner.preferences.reported_to.items():
            admin = learners.find(db, key) if key in admins else None
            local = now.astimezone(admin.preferences.zone) if admin else None
            if local and local.weekday() == SUNDAY and local.hour >= REPORT_HOUR:
                at = local.replace(hour=REPORT_HOUR, minute=0, second=0, microsecond=0)
                due.append(Incoming(learner=key, at=at, notice="report", text=f"{learner.key} {language}"))
    return due


async def handle(turn: Turn) -> None:
    match turn.incoming.notice:
        case "report":
            # It runs as its command, which checks the admin's rights afresh.
            await turn.run("report", turn.incoming.text or "")
        case "reminder":
            _remind(turn)
        case "ruling":
            _apply_ruling(turn, *json.loads(turn.incoming.text or ""))
        case "assignment":
            homework.receive(turn, Assignment.model_validate_json(turn.incoming.text or ""))
        case "moved" | "withdrawn":
            assignment = Assignment.model_validate_json(turn.incoming.text or "")
            homework.tell_of_a_change(turn, assignment, is_withdrawn=turn.incoming.notice == "withdrawn")
        case "handed_in":
            marking.tell_of(turn, turn.incoming.text or "")
        case "mark":
            hand_in, mark = json.loads(turn.incoming.text or "")
            handing_in.receive_mark(turn, hand_in, Mark.model_validate(mark))
        case "announcement":
            turn.say(tr("From your teacher: {text}", text=turn.incoming.text), long=True)
        case "groups":
            groups.change(turn, *json.loads(turn.incoming.text or ""))
            for assignment in homework.catch_up(turn):
                homework.receive(turn, assignment)
        case "distress" | "help_wanted":
            _tell_of_distress(turn, turn.incoming.text or "")
        case "readmission":
            _tell_of_readmission(turn, turn.incoming.text or "")
        case "alarm":
            warning = tr("A back end has failed, and I carry on without it: {problem}", problem=turn.incoming.text)
            turn.say(warning, [(tr("Status"), "/status")])
            turn.off_the_record = True
        case "model_tested":
            _tell_of_the_test(turn)
        case "profile":
            changed = turn.preferences.model_dump() | json.loads(turn.incoming.text or "")
            turn.record.learner.preferences = Preferences.model_validate(changed)


def reminder_due(learner: Learner, now: datetime) -> bool:
    """Dates are compared, not hours, so that a clock change neither skips nor doubles one."""
    zone = learner.preferences.zone
    at = learner.preferences.reminder
    if at is None or learner.reminders_ignored >= len(FADING_DAYS):
        return False
    last = learner.last_reminded or 0
    if now.timestamp() - last <= HOURS_APART * 3600:
        return False
    today = now.astimezone(zone).date()
    if today < (learner.preferences.back_on or today):
        return False
    for day in (today, today - timedelta(days=1)):
        moment = datetime.combine(day, time.fromisoformat(at), zone).timestamp()
        if 0 <= now.timestamp() - moment < LATE_HOURS * 3600:
            return study_day(moment, zone) - study_day(last, zone) >= FADING_DAYS[learner.reminders_ignored]
    return False


def _remind(turn: Turn) -> None:
    learner = turn.record.learner
    if not reminder_due(learner, turn.record.now) or has_studied_today(turn.record):
        return
    if learner.reminders_ignored == len(FADING_DAYS) - 1:
        opening = tr("This is my last reminder for now; write any time.")
    else:
        opening = tr("A little, when you have a moment?")
    buttons = [(tr("Start"), "/continue"), (tr("No more reminders"), "/settings reminder off")]
    turn.say(f"{opening}\n{next_step(turn.record)}", buttons, role="next_step")
    turn.write(lambda record: learners.note_reminder(record.db, learner, record.now))


def _apply_ruling(turn: Turn, claim_id: str, confirmed: bool, comment: str = "", overrules: bool = False) -> None:
    claim = claims.get(turn.record, claim_id)
    may_be_ruled_on = (
        ("pending", "disputed", "open", "closed") if overrules and not confirmed else ("pending", "disputed")
    )
    if claim is None or claim.status not in may_be_ruled_on:
        return
    if confirmed:
        turn.write(authority.confirm, claim)
        news = later('Your teacher looked at my note on "{answer}" and confirmed it, so I will ask about it again.')
    else:
        turn.write(authority.reject, claim)
        news = later('Your teacher looked at my note on "{answer}" and rejected it, so it does not count against you.')
    added = tr("They add: {comment}", comment=comment) if comment else ""
    turn.say(joined("\n", [tr(news, answer=clip(claim.answer, 50)), added]))


def _tell_of_distress(turn: Turn, key: str) -> None:
    turn.off_the_record = True
    news = later(
        "{learner} just wrote something that may be a sign of distress. I gave them a helpline. "
        "I can be wrong, but please check on them."
    )
    if turn.incoming.notice == "help_wanted":
        news = later(
            "{learner} has asked me to tell you that they would like help. Please talk to them soon, in private."
        )
    if learner := learners.find(turn.record.db, key):
        turn.say(tr(news, learner=learner.label), role="care")


def _tell_of_readmission(turn: Turn, key: str) -> None:
    turn.off_the_record = True
    learner = learners.find(turn.record.db, key)
    news = tr("{learner}, who was revoked, has come back with a new invite.", learner=learner.label if learner else key)
    turn.say(news, [(tr("Revoke again"), f"/revoke {key}")])


def _tell_of_the_test(turn: Turn) -> None:
    turn.off_the_record = True
    if model := turn.services.model:
        news = tr(
            "I have tested the model {name}. It gets the jobs that it passed, and I keep the rest.", name=model.name
        )
        turn.say("\n".join([news, *jobs.described(turn.record.db, model)]), [(tr("Status"), "/status")], long=True)
