"""A text that is ready to be read, and the limits on one."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from engine.errors import InvalidArgument
from engine.wording import tr

MAX_CHARACTERS = 3_000_000
# Of all a book's chapters, with their markup.
MAX_MARKUP_BYTES = 60_000_000


class Document(NamedTuple):
    """A text, and what there is to say about how it was read."""

    text: str
    title: str = ""
    notice: str = ""
    # The readings of names that its author has stated.
    names: Mapping[str, str] = {}
    # The lines that its markup calls headings.
    headings: Set[str] = frozenset()

    def with_notice(self, notice: str) -> "Document":
        return self._replace(notice=" ".join(filter(None, [self.notice, notice])))


def too_long() -> InvalidArgument:
    message = tr("That text has more than {limit:,} characters. Send it in parts.", limit=MAX_CHARACTERS)
    return InvalidArgument(message, limit=MAX_CHARACTERS)


def check_length(length: int) -> None:
    if length > MAX_CHARACTERS:
        raise too_long()
