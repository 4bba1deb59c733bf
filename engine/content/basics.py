"""Written answers to the general questions that learners ask."""

from functools import cache

from pydantic import Field

from engine.content.loading import Content, load
from engine.files import shipped


class Basic(Content):
    """One question, and its answer."""

    id: str
    question: str = Field(max_length=40)
    says: str
    # It practises what the answer speaks of.
    command: str = ""


class BasicsFile(Content):
    """All the answers."""

    answer: list[Basic]


@cache
def answers() -> dict[str, Basic]:
    return {basic.id: basic for basic in load(shipped("assets") / "basics.toml", BasicsFile).answer}
