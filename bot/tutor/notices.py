"""Changes that do not come from the learner. They pass through the learner's queue like any other turn."""

import json
from datetime import datetime, time, timedelta

from bot.activities.turn import Turn
from bot.views.next_step import next_step
from bot.views.words import clip
from engine.practice import authority, claims
from engine.scheduling.days import day_start, study_day
from engine.store import learners
from engine.store.learners import Learner, Preferences
from engine.store.record import Record

# Days to wait after 0, 1, 2, … reminders in a row were ignored. After the last, they stop until the learner writes.
FADING_DAYS = (1, 1, 1, 2, 4, 7)
LATE_HOURS = 3


def handle(turn: Turn) -> None:
    match turn.incoming.notice:
        case "reminder":
            _remind(turn)
        case "ruling":
            _apply_ruling(turn, *json.loads(turn.incoming.text or ""))
        case "profile":
            turn.record.learner.preferences = Preferences.model_validate(
                turn.preferences.model_dump() | json.loads(turn.incoming.text or "")
            )


def reminder_due(learner: Learner, now: datetime) -> bool:
    """Dates are compared, not hours, so that a clock change neither skips nor doubles one."""
    zone, at = learner.preferences.zone, learner.preferences.reminder
    if at is None or learner.reminders_ignored >= len(FADING_DAYS):
        return False
    today = now.astimezone(zone).date()
    for day in (today, today - timedelta(days=1)):
        moment = datetime.combine(day, time.fromisoformat(at), zone).timestamp()
        if 0 <= now.timestamp() - moment < LATE_HOURS * 3600:
            waited = study_day(moment, zone) - study_day(learner.last_reminded or 0, zone)
            return (
                waited >= FADING_DAYS[learner.reminders_ignored]
                and now.timestamp() - (learner.last_reminded or 0) > 12 * 3600
            )
    return False


def has_studied_today(record: Record) -> bool:
    since = day_start(study_day(record.ts, record.preferences.zone), record.preferences.zone)
    # An attempt's id starts with its time.
    return (
        record.sql("SELECT 1 FROM attempts WHERE learner = ? AND id >= ? LIMIT 1", f"{int(since):09x}").fetchone()
        is not None
    )


def _remind(turn: Turn) -> None:
    learner = turn.record.learner
    if reminder_due(learner, turn.record.now) and not has_studied_today(turn.record):
        last = learner.reminders_ignored == len(FADING_DAYS) - 1
        opening = "This is my last reminder for now; write any time." if last else "A little, when you have a moment?"
        turn.say(
            f"{opening}\n{next_step(turn.record)}",
            [("Start", "/review"), ("No more reminders", "/settings reminder off")],
        )
        turn.write(lambda record: learners.note_reminder(record.db, learner, record.now))


def _apply_ruling(turn: Turn, claim_id: str, confirmed: bool) -> None:
    claim = claims.get(turn.record, claim_id)
    if claim and claim.status in ("pending", "disputed"):
        turn.write(authority.confirm if confirmed else authority.reject, claim)
        result = (
            "confirmed it, so I will ask about it again"
            if confirmed
            else "rejected it, so it does not count against you"
        )
        turn.say(f'Your teacher looked at my note on "{clip(claim.answer, 50)}" and {result}.')
