"""Digits as they are read in Mandarin."""

import re

_DIGITS = "零一二三四五六七八九"
_UNITS = ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十"))
NUMBER = re.compile(r"[0-9]+(?:[.:][0-9]+)?")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-4])[:：]([0-5][0-9])(?![0-9])")


def _digit_by_digit(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits)


def spell(digits: str, before: str = "", after: str = "") -> str:
    """Years and long numbers are read digit by digit, and 2 is 两 where it counts something."""
    if clock := _CLOCK.fullmatch(digits):
        return clock_times(clock[1], clock[2])[0]
    if "." in digits or ":" in digits:
        whole, mark, rest = re.split("([.:])", digits)
        return spell(whole) + (f"点{_digit_by_digit(rest)}" if mark == "." else f"比{spell(rest)}")
    if len(digits) > 4 or (after.startswith("年") and len(digits) == 4):
        return _digit_by_digit(digits)
    number = str(int(digits))
    is_ordinal = after[:1] in "月号楼路日" or after.startswith("年级") or before.endswith(("第", "星期", "周"))
    if number == "2" and not is_ordinal:
        return "两"
    return cardinal(int(number))


def cardinal(number: int) -> str:
    """As it is counted, up to a million millions."""
    return re.sub("^二(?=[百千万亿])", "两", re.sub("^一十", "十", _in_full(number))) or "零"


def _in_full(number: int) -> str:
    for size, unit in _UNITS:
        if number >= size:
            count, rest = divmod(number, size)
            gap = "零" if 0 < rest < size // 10 else ""
            return _in_full(count) + unit + gap + _in_full(rest)
    return _DIGITS[number] if number else ""


def clock_times(hour: str, minute: str) -> list[str]:
    """Each way of saying a time, the plainest first."""
    start = spell(hour, after="点") + "点"
    minutes = ("零" if minute < "10" else "") + spell(minute)
    named = {"00": ["", "钟", "整"], "15": ["一刻"], "30": ["半"], "45": ["三刻"]}.get(minute, [])
    counted = [] if minute == "00" else [f"{minutes}分", minutes]
    endings = [*named, *counted] if minute in ("00", "30") else [*counted, *named]
    return [start + ending for ending in endings]


def ways_to_say(text: str) -> list[str]:
    """What a speaker may have said, where a recogniser wrote 8:30, ¥20, 50% or 2."""
    text = re.sub(r"(?<![0-9.])([0-9.]+)[%％]", r"百分之\1", text)
    ways = [re.sub(r"[¥￥]([0-9.]+)", rf"\1{unit}", text) for unit in ("块", "元", "块钱")]
    for _ in range(2):
        ways = [said for way in dict.fromkeys(ways) for said in _with_first_time_said(way)]
    spelt = [spell_numbers(way) for way in ways]
    return list(dict.fromkeys([*spelt, *(spell_numbers(re.sub("(?<![0-9])2(?![0-9])", "两", way)) for way in ways)]))


def _with_first_time_said(text: str) -> list[str]:
    clock = _CLOCK.search(text)
    if clock is None:
        return [text]
    return [text[: clock.start()] + said + text[clock.end() :] for said in clock_times(clock[1], clock[2])]


def spell_numbers(text: str) -> str:
    return NUMBER.sub(lambda found: spell(found[0], text[: found.start()], text[found.end() :]), text)


def other_number(text: str, expected: str) -> str:
    """The count in a text, if the expected one has a count too and they share none. 一 is too often no count."""
    said, meant = (
        set(re.findall("[一二两三四五六七八九十百千]+", one.replace("两", "二"))) - {"一"} for one in (text, expected)
    )
    return min(said).replace("二", "两" if "两" in text else "二") if said and meant and said.isdisjoint(meant) else ""
