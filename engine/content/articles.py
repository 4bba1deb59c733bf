"""A longer story or article, for the reader."""

from pydantic import Field

from engine.content.loading import Content
from engine.lexicon.words import Line


class Article(Content):
    """A text of several pages."""

    id: str
    title: Line
    level: int = Field(ge=4, le=6)
    topics: list[str]
    # A line for each paragraph.
    text: str
    names: dict[str, str] = {}
