"""What is not fit for a child, and what calls for a trusted adult. Patterns catch the plain cases, not all of them."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from engine.content.library import overridden
from engine.content.loading import Content, load

Concern = Literal["distress", "unfit", "grown_up", "personal_questions", "personal_details", "urging_help"]


class Safety(Content):
    """The patterns of each concern, and the replies to them."""

    distress: list[str]
    unfit: list[str]
    # What only an adult may talk about.
    grown_up: list[str] = []
    personal_questions: list[str]
    personal_details: list[str]
    # A model's reply that sends the learner to get help, and so has noticed something.
    urging_help: list[str] = []
    # An operator's own opening for the caring reply.
    distress_reply: str = ""
    unfit_reply: str
    personal_reply: str

    @field_validator("distress", "unfit", "grown_up", "personal_questions", "personal_details", "urging_help")
    @classmethod
    def _compiles(cls, patterns: list[str]) -> list[str]:
        try:
            list(map(_compiled, patterns))
        except re.error as error:
            raise ValueError(f"{error.pattern!r} is not a regular expression") from None
        return patterns

    @property
    def is_shipped(self) -> bool:
        return self.distress == safety().distress

    def shows(self, concern: Concern, text: str) -> bool:
        text = text.replace("’", "'")
        return any(_compiled(pattern).search(text) for pattern in getattr(self, concern))

    def is_unfit(self, text: str, for_an_adult: bool) -> bool:
        return self.shows("unfit", text) or (not for_an_adult and self.shows("grown_up", text))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@cache
def safety(own: Path | None = None) -> Safety:
    return load(overridden("lesson/safety.toml", own), Safety)
