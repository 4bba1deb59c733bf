"""Digits as they are read in Mandarin."""

import re

_DIGITS = "零一二三四五六七八九"


def spell(digits: str, before: str = "", after: str = "") -> str:
    """Years and long numbers are read digit by digit, and 2 is 两 where it counts something."""
    if len(digits) > 4 or (after.startswith("年") and len(digits) == 4):
        return "".join(_DIGITS[int(digit)] for digit in digits)
    number = str(int(digits))
    if number == "2" and after[:1] not in "月号楼路日" and not before.endswith(("第", "星期")):
        return "两"
    units = ["千", "百", "十", ""][-len(number) :]
    spelt = ""
    for digit, unit in zip(number, units, strict=True):
        spelt += "零" if digit == "0" else _DIGITS[int(digit)] + unit
    spelt = re.sub("零+", "零", spelt)
    spelt = re.sub("^一十", "十", spelt)
    spelt = re.sub("^二(?=[百千])", "两", spelt)
    return spelt.rstrip("零") or "零"


def spell_numbers(text: str) -> str:
    return re.sub("[0-9]+", lambda found: spell(found[0], text[: found.start()], text[found.end() :]), text)
