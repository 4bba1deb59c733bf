"""What a rule can put into Mandarin: numbers, times, dates, prices and ages."""

import calendar
import re

from engine.lexicon.numbers import cardinal, clock_times, spell

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()
_SMALL += "sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}
_DAY = r"(?:the )?(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"{_DAY}(?: of)? (?P<month>[a-z]+),?(?: (?P<year>[0-9]{{4}}))?"),
    re.compile(rf"(?P<month>[a-z]+) {_DAY},?(?: (?P<year>[0-9]{{4}}))?"),
]
_TIME = re.compile(
    r"(?:at )?(?:(?:a )?(?P<by>half|quarter|[0-9]{1,2}|[a-z-]+)(?: minutes)? (?P<way>past|after|to) )?"
    r"(?P<hour>[0-9]{1,2}|[a-z]+)(?::(?P<minute>[0-5][0-9]))? ?(?P<clock>o'? ?clock)? ?"
    r"(?P<half>am|pm|in the (?:morning|afternoon|evening)|at night)?"
)
_SHARES_OF_AN_HOUR = {"half": 30, "quarter": 15}
LARGEST = 10**12 - 1
OLDEST = 130
LONGEST = 60


def in_mandarin(english: str) -> str:
    """Nothing if no rule fits."""
    text = " ".join(english.lower().replace("’", "'").strip(" .!?").split())
    return "" if len(text) > LONGEST else _amount(text) or time_of_day(text) or date(text)


def age(text: str) -> str:
    years = _number(re.sub(" years?(?: old)?$", "", text))
    return f"{_counting(years)}岁" if years and years < OLDEST else ""


def _number(text: str) -> int | None:
    """In figures or in words."""
    if re.fullmatch("[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", text):
        return int(text.replace(",", ""))
    total = 0
    group = 0
    words = [word for word in re.split("[ -]", text) if word not in ("a", "and")]
    for word in words:
        if word in _VALUES or (word.isascii() and word.isdecimal()):
            value = _VALUES[word] if word in _VALUES else int(word)
            follows_on = group % 100 == 0 or (group % 10 == 0 and group % 100 >= 20 and value < 10)
            if not follows_on:
                return None
            group += value
        elif word == "hundred":
            group = 100 * (group or 1)
        elif word in _SCALES:
            total += _SCALES[word] * (group or 1)
            group = 0
        else:
            return None
    return total + group if words and total + group <= LARGEST else None


def _counting(number: int) -> str:
    return "两" if number == 2 else cardinal(number)


def _amount(text: str) -> str:
    if (number := _number(text.removeprefix("the ").removeprefix("number "))) is not None:
        return cardinal(number)
    if year := re.fullmatch("(?:the )?year ([0-9]{4})", text):
        return spell(year[1], after="年") + "年"
    if ordinal := re.fullmatch("(?:the )?([0-9]{1,4})(?:st|nd|rd|th)", text):
        return "第" + cardinal(int(ordinal[1]))
    counted = re.fullmatch("(.+?) ?(yuan|kuai|rmb|years old|percent|%)", text)
    number = _number(counted[1]) if counted else None
    if counted is None or number is None:
        return ""
    if counted[2] in ("percent", "%"):
        return "百分之" + ("百" if number == 100 else cardinal(number))
    return _counting(number) + ("岁" if counted[2] == "years old" else "块")


def time_of_day(text: str) -> str:
    found = _TIME.fullmatch(text)
    hour = _number(found["hour"]) if found else None
    if found is None or hour is None or hour > 24 or not any(found.group("by", "minute", "clock", "half")):
        return ""
    by = _SHARES_OF_AN_HOUR.get(found["by"]) or _number(found["by"]) if found["by"] else int(found["minute"] or 0)
    if by is None or by > 59 or (found["way"] == "to" and by % 5):
        return ""
    part_of_day = ""
    if found["half"] in ("am", "in the morning"):
        part_of_day = "凌晨" if hour % 12 < 5 else "早上" if hour < 9 else "上午"
    elif found["half"]:
        part_of_day = "中午" if hour == 12 else "下午" if hour % 12 < 6 else "晚上"
    if found["way"] == "to":
        return f"{part_of_day}差{'一刻' if by == 15 else cardinal(by) + '分'}{_counting(hour)}点"
    return part_of_day + clock_times(str(hour), f"{by:02}")[0]


def date(text: str) -> str:
    for found in filter(None, (pattern.fullmatch(text) for pattern in _DATES)):
        if found["month"] in _MONTHS and 1 <= int(found["day"]) <= 31:
            year = spell(found["year"], after="年") + "年" if found["year"] else ""
            return f"{year}{cardinal(_MONTHS[found['month']])}月{cardinal(int(found['day']))}号"
    return cardinal(_MONTHS[text]) + "月" if text in _MONTHS and len(text) > len("may") else ""
