"""Numbers, times of day and spans, as people say them."""

from datetime import date

import pytest

from engine.clock_times import time_in
from engine.dates import days_away, read_date
from engine.figures import in_figures
from engine.lexicon.numbers import cardinal

WEDNESDAY = date(2027, 3, 3)


def test_every_small_chinese_number_is_read_back():
    assert [in_figures(cardinal(number)) for number in range(1000)] == list(map(str, range(1000)))


@pytest.mark.parametrize(
    ("said", "meant", "is_open"),
    [
        ("7", "07:00", True),
        ("07:30", "07:30", False),
        ("12am", "00:00", False),
        ("every evening at half seven", "19:30", False),
        ("seven thirty in the evening", "19:30", False),
        ("quarter to one in the afternoon", "12:45", False),
        ("twenty-five past eight", "08:25", True),
        ("I am free at 8", "08:00", True),
        ("每天晚上七点半提醒我", "19:30", False),
        ("早上八点一刻", "08:15", False),
        ("中午11点", "11:00", True),
        ("晚上十二点", "00:00", False),
    ],
)
def test_a_time_of_day(said, meant, is_open):
    named = time_in(said)
    assert (f"{named.time:%H:%M}", named.is_open) == (meant, is_open)


@pytest.mark.parametrize(
    "said",
    [
        "25:00",
        "7:61",
        "in 10 minutes",
        "one reminder please",
        "提醒我学一点",
        "3 times a day",
        "at 6am, not in the evening",
        "from 8pm to 7",
        "at 8 on weekdays and 10 on weekends",
    ],
)
def test_what_names_no_time(said):
    assert time_in(said) is None


@pytest.mark.parametrize(
    ("said", "days"),
    [
        ("I will be away for five days", 5),
        ("off next week, until the 18th", 14),
        ("我要出去两个星期", 14),
        ("hello", None),
    ],
)
def test_the_days_of_a_break(said, days):
    assert days_away(WEDNESDAY, said) == days


@pytest.mark.parametrize(("said", "day"), [("周五", 5), ("下周五", 12), ("周三", 10), ("这周三", 3), ("星期天", 7)])
def test_a_weekday_in_chinese(said, day):
    assert read_date(WEDNESDAY, said) == date(2027, 3, day)
