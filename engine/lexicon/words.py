"""A dictionary word, and the HSK editions that grade it."""

import re
from typing import Literal, NamedTuple

from engine.lexicon import pinyin

Edition = Literal["2025", "2021", "2.0"]
Region = Literal["mainland", "taiwan"]
LEVEL_COLUMN: dict[str, str] = {"2025": "hsk", "2021": "hsk_2021", "2.0": "hsk_20"}
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HAN_RUN = re.compile(f"[{HAN}]+")
HAN_SENTENCE = re.compile(f"[{HAN}](?:[{HAN}，、]*[{HAN}])?")
NUMERALS = "零〇一二两三四五六七八九十百千万亿"


class Word(NamedTuple):
    """One word in one reading. The fields are the columns of the compiled dictionary."""

    id: str
    # The headword. In the English course it is English, and has no pinyin.
    hanzi: str
    pinyin: str
    gloss: str
    traditional: str = ""
    # Further senses, and further accepted readings, each with slashes between them.
    more_senses: str = ""
    variants: str = ""
    pos: str = "n"
    topic: str = ""
    # Its measure words, a character each.
    measures: str = ""
    frequency: int = 0
    # What the segmenter pays to use it, or None if it never should.
    cost: float | None = None
    # Whether this is the usual reading.
    main: bool = True
    hsk: int | None = None
    hsk_2021: int | None = None
    hsk_20: int | None = None
    # Its place in the teaching order.
    position: int | None = None
    # Its pinyin has a capital.
    proper: bool = False
    # Its reading in Taiwan, where that differs.
    taiwan: str = ""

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
