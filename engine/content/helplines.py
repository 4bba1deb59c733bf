"""The numbers to call for help, by time zone."""

from functools import cache
from importlib.resources import files

from pydantic import RootModel

from engine.content.loading import Content, load
from engine.files import shipped

# Where Chinese is written and the time zone says nothing, it is the likeliest place.
MAINLAND_ZONE = "Asia/Shanghai"


class Country(Content):
    """One country's numbers."""

    # By language.
    name: dict[str, str]
    helplines: str
    emergency: str


class Countries(RootModel[dict[str, Country]]):
    """By ISO 3166 code."""


def _rows(name: str) -> list[list[str]]:
    text = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if not line.startswith("#")]


@cache
def _by_zone() -> dict[str, Country]:
    countries = load(shipped("assets") / "helplines.toml", Countries).root
    codes = {zone: code for code, _, zone, *_ in _rows("zone.tab")}
    other_names = {row[2]: codes[row[1]] for row in _rows("tzdata.zi") if row[0] == "L" and row[1] in codes}
    return {zone: countries[code] for zone, code in (other_names | codes).items() if code in countries}


def in_zone(zone: str) -> Country | None:
    return _by_zone().get(zone)
