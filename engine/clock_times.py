"""A time of day, as people say it in English and Chinese."""

import re
from datetime import time
from typing import NamedTuple

from engine.figures import in_figures

NOON = 12
_PARTS_OF_AN_HOUR = {"half": 30, "quarter": 15, "半": 30, "1刻": 15, "3刻": 45}
_LATE = re.compile(r"(?<![a-z])p\.?m\b|evening|night|afternoon|after (?:work|school|dinner)|晚|下午|中午(?!11)|夜")
_EARLY = re.compile(r"(?:[0-9]|[0-9] )a\.?m\b|morning|早|上午|凌晨")
_NIGHT = re.compile("night|晚|夜")
# 一点 is one o'clock only after a part of the day, or before its minutes.
_A_LITTLE = re.compile("(?<![十午晨])一[点點](?![半钟0-9一二三四五十])")
_HOUR = r"(?P<hour>[0-9]{1,2})(?![0-9])"
# The likeliest to be a time comes first.
_WAYS = [
    re.compile(f"(?<![0-9:.]){way}")
    for way in (
        rf"(?P<minute>half|quarter|[0-9]{{1,2}})(?: minutes)? (?P<side>past|after|to) {_HOUR}",
        rf"(?P<minute>half) {_HOUR}",
        rf"{_HOUR} ?[点點时時](?P<minute>半|[13]刻|[0-9]{{1,2}})?",
        rf"{_HOUR}[:.： ](?:oh )?(?P<minute>[0-9]{{2}}|(?<=oh )[0-9])(?![0-9])",
        rf"{_HOUR} ?(?:[ap]\.?m\b|o.?clock|in the|at night)",
        rf"\b(?:at|around|about) {_HOUR}(?![:.][0-9]| ?(?:day|min|time|week|hour))",
        rf"^{_HOUR}\W*$",
    )
]


class ClockTime(NamedTuple):
    """A time that was named."""

    time: time
    # It could also be twelve hours later.
    is_open: bool


def time_in(sentence: str) -> ClockTime | None:
    """The time that a sentence names, if it plainly names one that is possible, and no other."""
    text = in_figures(_A_LITTLE.sub("", sentence.lower().strip()))
    text = re.sub(r"\b(?:noon|midday)\b", "12 pm", text)
    found = next(filter(None, (way.search(text) for way in _WAYS)), None)
    if found is None:
        return None
    parts = found.groupdict()
    hour = int(parts["hour"])
    written = parts.get("minute") or "0"
    minute = _PARTS_OF_AN_HOUR.get(written) or int(written)
    is_late = bool(_LATE.search(text))
    is_early = bool(_EARLY.search(text))
    has_another_figure = any(map(str.isdigit, text[: found.start()] + text[found.end() :]))
    if has_another_figure or (is_late and is_early):
        return None
    if hour > 23 or minute > 59 or (hour > NOON and is_early):
        return None
    if hour == NOON and _NIGHT.search(text):
        hour = 0
    elif hour <= NOON and (is_late or is_early):
        hour = hour % NOON + (NOON if is_late else 0)
    minutes = 60 * hour + (-minute if parts.get("side") == "to" else minute)
    is_open = 0 < hour < NOON and not (is_early or parts["hour"].startswith("0"))
    return ClockTime(time(*divmod(minutes % (24 * 60), 60)), is_open)
