"""Model-written asides, with the screens that they were written for, which `model try` puts to a model."""

import csv
from pathlib import Path
from typing import NamedTuple

from bot.meaning.expecting import Expected, OpenTask
from engine.courses.judging import Target
from engine.files import shipped
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import word_or_chunk

_EXPECTED: dict[str, Expected] = {"meet": "tap", "meaning": "meaning", "word": "word", "speak": "voice"}


class Row(NamedTuple):
    """One message."""

    context: str
    target: str
    text: str
    kind: str = ""
    about: str = ""

    def open_task(self, lexicon: Lexicon) -> OpenTask | None:
        if not self.target:
            return None
        if self.context not in _EXPECTED:
            return OpenTask("sentence", targets=[Target(answer=self.target)])
        return OpenTask(_EXPECTED[self.context], self.target, word_or_chunk(lexicon, self.target))


def rows(name: str, folder: Path | None = None) -> list[Row]:
    path = (folder or shipped("assets") / "trials") / f"{name}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()
    return [Row(**fields) for fields in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]
