"""A dictionary word, and the HSK editions that grade it."""

import re
from typing import Literal, NamedTuple

from engine.lexicon import pinyin

Edition = Literal["2025", "2021", "2.0"]
LEVEL_COLUMN: dict[str, str] = {"2025": "hsk", "2021": "hsk_2021", "2.0": "hsk_20"}
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HAN_RUN = re.compile(f"[{HAN}]+")
NUMERALS = "零〇一二两三四五六七八九十百千万亿"


class Word(NamedTuple):
    """`hanzi` is the headword, which in the English course is English, with no `pinyin`."""

    id: str
    hanzi: str
    pinyin: str
    gloss: str
    traditional: str = ""
    more_senses: str = ""
    variants: str = ""
    pos: str = "n"
    topic: str = ""
    measures: str = ""
    frequency: int = 0
    cost: float | None = None
    main: bool = True
    hsk: int | None = None
    hsk_2021: int | None = None
    hsk_20: int | None = None
    position: int | None = None

    @property
    def marked(self) -> str:
        return pinyin.marked(self.pinyin)

    @property
    def senses(self) -> list[str]:
        return [sense.strip() for sense in re.split("[;/]", f"{self.gloss}/{self.more_senses}") if sense.strip()]

    @property
    def is_chinese(self) -> bool:
        return has_han(self.hanzi)


class Line(NamedTuple):
    """A sentence and its English."""

    text: str
    english: str = ""


def has_han(text: str) -> bool:
    return HAN_RUN.search(text) is not None


def only_han(text: str) -> str:
    return "".join(HAN_RUN.findall(text))
