"""What a message would ask for if it asked for anything, by the trained heads."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast

from bot.meaning.embedding import Tokens, head, table
from bot.meaning.meanings import FOR_A_MODEL, SMALL_TALK, Kind, Request
from bot.meaning.naming import CHINESE_TEXT, Marked
from bot.meaning.spelling import languages, plain
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import has_han, only_han

# A longer message asks for something only in the words that introduce its text, or follow it.
LONGEST_REQUEST = 240
LONGEST_CHINESE_REQUEST = 40
# How likely it must be that a message asks for something: at all, to outweigh a try at a task in its own language,
# and to outweigh one with a request that such a task seldom meets.
LIKELY = 0.5
SURE = 0.75
CERTAIN = 0.92
# How likely the likeliest kind must then be, to be acted on and not only offered.
ENOUGH = 0.33
# A written answer this likely among the others is as good as certain.
FITTING_ANSWER = 0.7
MOST_OFFERED = 3
# What is less likely than this is not worth a button.
WORTH_OFFERING = 0.04
_NO_REQUEST = ("guess", "try", "talk")
_TAKES_A_TEXT: set[Kind] = {"write", "read", "mean"}
_NAMES_NOTHING: set[Kind] = {*SMALL_TALK, *FOR_A_MODEL}
_INTRODUCED = re.compile(r"(?P<frame>[^:：\n]{2,120})(?:[:：]|\n)(?P<text>.+)", re.DOTALL)
_FOLLOWED = re.compile(r"(?P<text>.+)(?:\n|(?<=[.!。！]))(?P<frame>[^\n.!。！]{2,80}.)", re.DOTALL)


class Guess(NamedTuple):
    """The requests that a message may be, the likeliest first, and the chance that it is none."""

    requests: list[Request]
    no_request: float
    # The chance that it asks for something that the tutor can do, as small talk does not.
    asking: float

    @property
    def best(self) -> Request:
        return self.requests[0]

    @property
    def nearest(self) -> tuple[Request, ...]:
        """Those that are worth offering when none is sure."""
        likely = (one for one in self.requests if one.chance >= WORTH_OFFERING and one.kind not in _NAMES_NOTHING)
        return tuple(islice(likely, MOST_OFFERED))


def guess(lexicon: Lexicon, text: str) -> Guess:
    if framed := _around_a_text(lexicon, text):
        return Guess([framed], 1 - framed.chance, framed.chance)
    if len(text) > LONGEST_REQUEST or len(only_han(text)) > LONGEST_CHINESE_REQUEST:
        return Guess([Request("open", text=text, chance=0)], no_request=1, asking=0)
    return _by_the_heads(lexicon, text)


def _around_a_text(lexicon: Lexicon, text: str) -> Request | None:
    """A request that introduces a text, or follows one. It is read alone, as the text would drown it."""
    is_long = len(text) > LONGEST_REQUEST / 2 or len(only_han(text)) > LONGEST_CHINESE_REQUEST / 2
    for parts in (_INTRODUCED.fullmatch(text), _FOLLOWED.fullmatch(text) if is_long else None):
        frame = _by_the_heads(lexicon, parts["frame"]).best if parts else None
        if parts and frame and _asks_about_a_text(frame) and not has_han(frame.about):
            return Request(frame.kind, (parts["text"].strip(),), text, frame.chance)
    if is_long and languages(text).english > 1 and (chinese := CHINESE_TEXT.search(text)):
        frame = _by_the_heads(lexicon, text.replace(chinese[0], chinese[0][:8])[:LONGEST_REQUEST]).best
        if _asks_about_a_text(frame):
            return Request(frame.kind, (chinese[0],), text, frame.chance)
    return None


def _asks_about_a_text(frame: Request) -> bool:
    return frame.kind in _TAKES_A_TEXT and frame.chance >= LIKELY


def _by_the_heads(lexicon: Lexicon, text: str) -> Guess:
    folded = plain(lexicon, text)
    tokens = table().tokens(folded)
    chances, named = head("requests").read(tokens.ids)
    marked = Marked(text, folded, tokens.spans, named)
    requests = []
    asked = ((label, chance) for label, chance in chances.items() if label not in _NO_REQUEST)
    for label, chance in islice(asked, MOST_OFFERED):
        kind = cast(Kind, label)
        if kind != "basics":
            requests.append(Request(kind, () if kind in _NAMES_NOTHING else marked.named_by(kind), text, chance))
        elif chance >= WORTH_OFFERING:
            requests += _basics(tokens, text, chance)
    requests.sort(key=lambda request: -request.chance)
    no_request = sum(chances[label] for label in _NO_REQUEST)
    return Guess(requests, no_request, asking=1 - no_request - sum(chances[kind] for kind in _NAMES_NOTHING))


def _basics(tokens: Tokens, text: str, chance: float) -> Iterator[Request]:
    """The written answers that may fit, each naming its id. A question that none fits is an open one."""
    for answer, fit in islice(head("basics").read(tokens.ids).chances.items(), MOST_OFFERED):
        both = chance * min(1, fit / FITTING_ANSWER)
        yield Request("basics", (answer,), text, both) if answer else Request("open", (), text, both)
