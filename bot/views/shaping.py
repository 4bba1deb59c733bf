"""The shape of a reply: a few short messages, never a wall."""

import itertools
import re

from bot.messages import Button, Message
from engine.lexicon.script import to_traditional
from engine.lexicon.words import HAN

MESSAGE_LENGTH = 350
LONG_MESSAGE_LENGTH = 1800
CAPTION_LENGTH = 500
MAX_MESSAGES = 4
_NOT_ENGLISH = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+")


def _cut(text: str, length: int) -> list[str]:
    parts = []
    while len(text) > length:
        breaks = (text.rfind(mark, length // 4, length) + len(mark) - 1 for mark in ("\n\n", "\n", ". ", "。", " "))
        end = next((place + 1 for place in breaks if place > length // 4), length)
        parts.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return [*parts, text]


def _split(message: Message) -> list[Message]:
    """The media stay with the first part and the buttons with the last."""
    first, *rest = _cut(message.text, LONG_MESSAGE_LENGTH if message.long and not message.media else MESSAGE_LENGTH)
    if not rest:
        return [message]
    parts = [
        message.model_copy(update={"text": first, "buttons": []}),
        *(Message(text=text, long=message.long) for text in rest),
    ]
    parts[-1].buttons = message.buttons
    return parts


def _joined(first: Message, second: Message) -> Message:
    text = "\n\n".join(filter(None, (first.text, second.text)))
    return (first if first.media else second).model_copy(
        update={"text": text, "buttons": first.buttons + second.buttons}
    )


def _fit(messages: list[Message]) -> list[Message]:
    """Join the shortest neighbours until there are few enough. What still does not fit is cut from the middle."""
    while len(messages) > MAX_MESSAGES:
        sizes = [
            (size, index)
            for index, (a, b) in enumerate(itertools.pairwise(messages))
            if not (a.media and b.media)
            and (size := len(a.text) + len(b.text)) <= (CAPTION_LENGTH if a.media or b.media else LONG_MESSAGE_LENGTH)
        ]
        if sizes:
            index = min(sizes)[1]
            messages[index : index + 2] = [_joined(*messages[index : index + 2])]
        else:
            del messages[-2]
    return messages


def shape(messages: list[Message]) -> list[Message]:
    shaped: list[Message] = []
    for part in (part for message in messages for part in _split(message)):
        last = shaped[-1] if shaped else None
        if (
            last
            and not (last.buttons or last.media or part.media)
            and len(last.text) + len(part.text) + 2 <= MESSAGE_LENGTH
        ):
            shaped[-1] = _joined(last, part)
        else:
            shaped.append(part)
    return _fit(shaped)


def in_script(message: Message, traditional: bool, english_only: bool) -> Message:
    """An English learner sees no Chinese and no emoji, even where a reply quotes their own."""
    if not (traditional or english_only):
        return message

    def convert(text: str) -> str:
        return _NOT_ENGLISH.sub("...", text) if english_only else to_traditional(text)

    return message.model_copy(
        update={"text": convert(message.text), "buttons": [Button(convert(b.label), b.data) for b in message.buttons]}
    )
