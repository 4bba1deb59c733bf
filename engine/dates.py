"""Dates and spans of days, as people write them in English and Chinese."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from engine.errors import InvalidArgument
from engine.figures import in_figures
from engine.wording import tr

LONGEST_DATE_WORDS = 3
MOST_DAYS = 9999
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365, "天": 1, "周": 7, "星期": 7}
_SPAN = re.compile(rf"(?P<count>[0-9]{{1,4}}|an?) ?个?(?P<unit>{'|'.join(_DAYS_IN)})?s?")
_SPAN_WITH_A_UNIT = re.compile(rf"(?<![0-9a-z])(?:[0-9]{{1,4}}|an?) ?个?(?:{'|'.join(_DAYS_IN)})s?(?![a-z])")
_CHINESE_WEEKDAY = re.compile("(?P<week>[这這本下]?)个?(?:周|週|星期|礼拜)(?P<day>[一二三四五六日天])")
_ALL_FIGURES = re.compile(r"[0-9]{1,2}[/.-][0-9]{1,2}([/.-][0-9]{2,4})?")
_CHINESE_DATE = re.compile(
    "(?:[0-9]{4}年)?[0-9]{1,2}月(?:[0-9]{1,2}[日号])?|[一二三四五六七八九十]{1,2}月|下个?月|明年"
    "|[这本下]?(?:周|星期)[一二三四五六日天]|明天|后天|[0-9]{1,2}号"
)


def days_in(text: str) -> int | None:
    """The length of a span such as "two weeks". A bare number is days."""
    found = _SPAN.fullmatch(in_figures(text))
    if found is None:
        return None
    count = int(found["count"]) if found["count"].isdecimal() else 1
    return count * _DAYS_IN[found["unit"] or "day"]


def days_away(today: date, sentence: str) -> int | None:
    """The days from tomorrow that a sentence speaks of: a span, or the time until the day of their return."""
    text = sentence.lower().strip(" .!。")
    if days := days_in(text):
        return days
    if span := _SPAN_WITH_A_UNIT.search(in_figures(text)):
        return days_in(span[0])
    returning = re.search(r"\b(?:until|till|back)\b.*|.*(?:到|回来).*", text)
    back = date_in(today, returning[0]) if returning else None
    return (back - today).days - 1 if back else None


def _chinese_weekday(today: date, named: re.Match[str]) -> date:
    """With no week named, the next such day."""
    weekday = min(6, "一二三四五六日天".index(named["day"]))
    if named["week"] == "下":
        return today + timedelta(7 + weekday - today.weekday())
    return today + timedelta((weekday - today.weekday()) % 7 or (0 if named["week"] else 7))


def _parsed(today: date, text: str, **settings: Any) -> date | None:
    from dateparser.date import DateDataParser

    settings |= {
        "RELATIVE_BASE": datetime.combine(today, time()),
        "PREFER_DATES_FROM": "future",
        "PREFER_DAY_OF_MONTH": "last",
    }
    found = DateDataParser(languages=["en", "zh"], settings=settings).get_date_data(text).date_obj
    return found.date() if found else None


def read_date(today: date, text: str) -> date | None:
    """The day that a text names: a month's last, and with no year the next that comes.

    Raises InvalidArgument, which asks, if the day and the month could be swapped.
    """
    if in_figures(text).isdecimal() or text in ("a", "an"):
        return None
    if weekday := _CHINESE_WEEKDAY.fullmatch(text):
        return _chinese_weekday(today, weekday)
    if ordinal := re.fullmatch("(?:the )?([0-9]{1,2})(?:st|nd|rd|th|[号日])", text):
        coming = (today + timedelta(days) for days in range(1, 2 * _DAYS_IN["month"] + 3))
        return next((day for day in coming if day.day == int(ordinal[1])), None)
    if (days := days_in(text)) is not None:
        return today + timedelta(min(days, MOST_DAYS))
    text = re.sub("^([0-9]{1,2})月([0-9]{1,2})[日号]$", lambda found: _in_english(*found.groups()), text)
    if not _ALL_FIGURES.fullmatch(text):
        return _parsed(today, text.replace("号", "日"))
    readings = {day for order in ("DMY", "MDY") if (day := _parsed(today, text, DATE_ORDER=order))}
    if len(readings) > 1:
        first, second = sorted(readings)
        raise InvalidArgument(tr("Do you mean {first} or {second}? Send it written so.", first=first, second=second))
    return next(iter(readings), None)


def _in_english(month: str, day: str) -> str:
    """dateparser reads a Chinese date only with its year."""
    return f"{day} {date(2000, int(month), 1):%B}" if 1 <= int(month) <= 12 else ""


def date_in(today: date, sentence: str) -> date | None:
    """The first date that a sentence gives as a deadline."""
    phrases = _CHINESE_DATE.findall(sentence)
    for found in re.finditer(
        r"\b(?:(?:by|before|on|in|until|till) (?:the )?|(?=next |tomorrow))(?=([^,.?!:;\n]{1,80}))", sentence
    ):
        words = found[1].replace(" of ", " ").split()
        phrases += [" ".join(words[:length]) for length in range(LONGEST_DATE_WORDS, 0, -1)]
    return next(filter(None, (read_date(today, phrase) for phrase in phrases)), None)
