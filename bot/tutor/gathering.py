"""Make one message of what a channel delivers in parts: an album, or a paste that was too long for one."""

import re

from bot.messages import Incoming

# Telegram's apps cut a paste at a break somewhere in the second half of the 4,096 characters that fit.
SHORTEST_PART = 2000
WHOLE_PART = 4096
SENT_WITHIN_SECONDS = 3
WAIT_SECONDS = 1.5


def _length(text: str) -> int:
    """In the UTF-16 units that Telegram counts."""
    return len(text.encode("utf-16-le")) // 2


def may_go_on(part: Incoming) -> bool:
    """Whether more of the same message may follow. Only then is anything waited for."""
    is_a_long_text = bool(part.sent) and _length(part.text or "") >= SHORTEST_PART
    return is_a_long_text or bool(part.album and part.photo)


def goes_on(part: Incoming, following: Incoming) -> bool:
    if part.album:
        return following.album == part.album and following.photo is not None
    is_more_text = bool(following.text) and not (following.text or "").startswith("/") and not following.notice
    was_sent_with_it = abs(following.sent - part.sent) <= SENT_WITHIN_SECONDS and following.forwarded == part.forwarded
    return is_more_text and was_sent_with_it


def _joint(before: str) -> str:
    """What Telegram trimmed at the cut, as far as can be told."""
    if _length(before) >= WHOLE_PART or before[-1].isspace():
        return ""
    return " " if re.fullmatch("[A-Za-z0-9,;]", before[-1]) else "\n"


def as_one(parts: list[Incoming]) -> Incoming:
    first, *rest = parts
    if not rest:
        return first
    if first.album:
        caption = "\n".join(part.caption for part in parts if part.caption)
        return first.model_copy(update={"caption": caption, "more_photos": [part.photo for part in rest]})
    *earlier, last = (part.text or "" for part in parts)
    return first.model_copy(update={"text": "".join(text + _joint(text) for text in earlier) + last})
