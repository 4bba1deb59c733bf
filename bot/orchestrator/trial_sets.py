"""Model-written asides and answers, with the screens that they were written for. `model try` and the tests use them."""

import csv
from pathlib import Path
from typing import NamedTuple

from bot.orchestrator.open_task import Expected, OpenTask
from engine.courses.judging import Target
from engine.files import shipped
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import word_or_chunk

_EXPECTED: dict[str, Expected] = {"meet": "tap", "meaning": "meaning", "word": "word", "speak": "voice"}


class Row(NamedTuple):
    """One message. An aside has a kind, and an answer is right or not."""

    context: str
    target: str
    text: str
    kind: str = ""
    about: str = ""
    right: str = ""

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
