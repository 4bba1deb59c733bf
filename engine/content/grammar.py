"""A grammar point and its drills."""

import re
from functools import cache

from pydantic import Field

from engine.content.loading import Content
from engine.ids import grammar_id
from engine.lexicon.words import Line

# How many rows of grammar the 2025 syllabus has at each level.
SYLLABUS_ROWS = {1: 70, 2: 78, 3: 96, 4: 95, 5: 70, 6: 50, 7: 134}
# There are too many for the cache in `re`, which other patterns share.
_compiled = cache(re.compile)


class Drill(Content):
    """A sentence to make from an English cue."""

    cue: str
    answer: str
    accept: list[str] = []


class Dialogue(Drill):
    """A drill that answers a partner's line."""

    says: Line
    closing: Line


class Contrast(Content):
    """A right sentence beside a nearly right one."""

    right: str
    wrong: str
    why: str


class GrammarPoint(Content):
    """One pattern, and all that teaches it."""

    id: str
    level: int = Field(ge=1, le=7)
    # The syllabus's rows that it teaches, each as its level and its place in that level: "5.21".
    rows: list[str] = []
    title: str
    form: str
    explain: str
    keywords: list[str]
    requires: list[str] = []
    detect: str
    example: Line
    hint: str
    substitutions: list[Drill] = Field(min_length=2, max_length=4)
    contrast: Contrast
    dialogue: Dialogue

    @property
    def item(self) -> str:
        return grammar_id(self.id)

    def is_used_in(self, sentence: str) -> bool:
        return _compiled(self.detect).search(sentence) is not None


class GrammarFile(Content):
    """The points of one file."""

    point: list[GrammarPoint]
