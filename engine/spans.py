"""Text with marked stretches. The text stays plain, so nothing in it ever needs escaping."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, Self

SpanKind = Literal["bold", "strike", "spoiler", "quote"]


class Span(NamedTuple):
    """A marked stretch of a text, in code points."""

    kind: SpanKind
    start: int
    end: int


class Styled(str):
    """A string with spans. `joined` and `tr` keep them; any other string operation gives the plain text."""

    spans: list[Span]

    def __new__(cls, text: str, spans: Iterable[Span] = ()) -> Self:
        styled = super().__new__(cls, text)
        styled.spans = [span for span in spans if span.start < span.end]
        return styled


def spans_of(text: str) -> list[Span]:
    return text.spans if isinstance(text, Styled) else []


def styled(kind: SpanKind, text: str) -> Styled:
    """The whole text, marked."""
    return Styled(text, [Span(kind, 0, len(text)), *spans_of(text)])


def joined(separator: str, parts: Iterable[str]) -> Styled:
    """The parts that are not empty, with their spans."""
    text = ""
    spans = []
    for part in parts:
        if text and part:
            text += separator
        spans += [Span(kind, start + len(text), end + len(text)) for kind, start, end in spans_of(part)]
        text += part
    return Styled(text, spans)


def sliced(text: str, first: int, last: int) -> Styled:
    """`text[first:last]`, with what falls inside of each span."""
    spans = [Span(kind, max(start, first) - first, min(end, last) - first) for kind, start, end in spans_of(text)]
    return Styled(text[first:last], spans)


def converted(text: str, convert: Callable[[str], str]) -> Styled:
    """The text after a conversion that may change its length, with the spans moved to match."""
    whole = convert(text)
    if len(whole) == len(text):
        return Styled(whole, spans_of(text))
    spans = [Span(kind, len(convert(text[:start])), len(convert(text[:end]))) for kind, start, end in spans_of(text)]
    return Styled(whole, spans)
