"""Study days: they turn over at 04:00 on the learner's own clock."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ROLLOVER_HOUR = 4


def study_day(ts: float, zone: ZoneInfo) -> int:
    return (datetime.fromtimestamp(ts, zone) - timedelta(hours=ROLLOVER_HOUR)).toordinal()


def day_start(day: int, zone: ZoneInfo) -> float:
    return datetime.combine(date.fromordinal(day), time(ROLLOVER_HOUR), zone).timestamp()
