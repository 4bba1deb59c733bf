"""Changes that do not come from the learner. They pass through the learner's queue like any other turn."""

import json
from datetime import datetime, time, timedelta

from bot.kernel.turn import Turn
from bot.views.next_step import next_step
from bot.views.words import clip
from engine.practice import attempts, authority, claims
from engine.scheduling.days import day_start, study_day
from engine.store import learners
from engine.store.learners import Learner, Preferences
from engine.store.record import Record
from engine.wording import later, tr

# Days to wait after 0, 1, 2, … reminders in a row were ignored. After the last, they stop until the learner writes.
FADING_DAYS = (1, 1, 1, 2, 4, 7)
LATE_HOURS = 3
HOURS_APART = 12


def handle(turn: Turn) -> None:
    match turn.incoming.notice:
        case "reminder":
            _remind(turn)
        case "ruling":
            claim_id, confirmed = json.loads(turn.incoming.text or "")
            _apply_ruling(turn, claim_id, confirmed)
        case "alarm":
            warning = tr("A back end has failed, and I carry on without it: {problem}", problem=turn.incoming.text)
            turn.say(warning, [(tr("Status"), "/status")])
            turn.off_the_record = True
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


def has_studied_today(record: Record) -> bool:
    zone = record.preferences.zone
    return attempts.any_since(record, day_start(study_day(record.ts, zone), zone))


def _remind(turn: Turn) -> None:
    learner = turn.record.learner
    if not reminder_due(learner, turn.record.now) or has_studied_today(turn.record):
        return
    if learner.reminders_ignored == len(FADING_DAYS) - 1:
        opening = tr("This is my last reminder for now; write any time.")
    else:
        opening = tr("A little, when you have a moment?")
    buttons = [(tr("Start"), "/review"), (tr("No more reminders"), "/settings reminder off")]
    turn.say(f"{opening}\n{next_step(turn.record)}", buttons, role="next_step")
    turn.write(lambda record: learners.note_reminder(record.db, learner, record.now))


def _apply_ruling(turn: Turn, claim_id: str, confirmed: bool) -> None:
    claim = claims.get(turn.record, claim_id)
    if claim is None or claim.status not in ("pending", "disputed"):
        return
    if confirmed:
        turn.write(authority.confirm, claim)
        news = later('Your teacher looked at my note on "{answer}" and confirmed it, so I will ask about it again.')
    else:
        turn.write(authority.reject, claim)
        news = later('Your teacher looked at my note on "{answer}" and rejected it, so it does not count against you.')
    turn.say(tr(news, answer=clip(claim.answer, 50)))
