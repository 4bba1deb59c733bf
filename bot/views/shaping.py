"""The shape of a reply: a few short messages, never a wall, with every button under its own text."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from bot.messages import Button, Message
from bot.views.chinese import Display
from engine.lexicon import pinyin, zhuyin
from engine.lexicon.traditional import in_traditional
from engine.lexicon.words import HAN
from engine.spans import converted, joined, sliced

MESSAGE_LENGTH = 350
LONG_MESSAGE_LENGTH = 1800
CAPTION_LENGTH = 500
# Telegram allows 1,024, and the closing line may be added.
LONG_CAPTION_LENGTH = 850
MAX_MESSAGES = 4
_BREAKS = ("\n\n", "\n", ". ", "。", " ")
_WIDE_PUNCTUATION = "\u3000-\u303f\uff00-\uffef"
_SYMBOLS_AND_EMOJI = "\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff"
_LATIN_WORD = re.compile("[A-Za-zÀ-ǜ]+(?:'[aeoāáǎàēéěèōóǒò][a-zà-ǜ]*)*")
_NOT_ENGLISH = re.compile(f"[{HAN}{_WIDE_PUNCTUATION}{_SYMBOLS_AND_EMOJI}]+")


def _best_break(text: str, length: int) -> int:
    """After the strongest kind of break that leaves more than a stub."""
    for mark in _BREAKS:
        end = text.rfind(mark, length // 4, length) + len(mark)
        if end - 1 > length // 4:
            return end
    return length


def _cut(text: str, length: int) -> list[str]:
    parts: list[str] = []
    while len(text) > length:
        end = _best_break(text, length)
        parts.append(sliced(text, 0, len(text[:end].rstrip())))
        text = sliced(text, len(text) - len(text[end:].lstrip()), len(text))
    return [*parts, text]


def _split(message: Message) -> list[Message]:
    """The media stay with the first part and the buttons with the last."""
    long_length = LONG_CAPTION_LENGTH if message.media else LONG_MESSAGE_LENGTH
    length = long_length if message.long else MESSAGE_LENGTH
    first, *rest = _cut(message.styled, length)
    if not rest:
        return [message]
    role = "note" if message.role in ("question", "next_step") else message.role
    parts = [message.with_text(first, role=role, buttons=[])]
    parts += [Message(role=role, long=message.long).with_text(text) for text in rest]
    parts[-1].role = message.role
    parts[-1].buttons = message.buttons
    return parts


def _joined(first: Message, second: Message) -> Message:
    with_media = first if first.media else second
    return with_media.with_text(
        joined("\n\n", [first.styled, second.styled]),
        role=second.role,
        buttons=second.buttons,
        replaces=first.replaces or second.replaces,
    )


def _size(first: Message, second: Message) -> int:
    return len(first.text) + len(second.text)


def _can_join(first: Message, second: Message) -> bool:
    """Buttons would move under the next message's text, and a tap would then mean something else."""
    if first.buttons or (first.media and second.media):
        return False
    return _size(first, second) <= (CAPTION_LENGTH if first.media or second.media else LONG_MESSAGE_LENGTH)


def _fit(messages: list[Message]) -> list[Message]:
    """Join the shortest neighbours until there are few enough. Sooner than lose text, a reply runs over."""
    while len(messages) > MAX_MESSAGES:
        sizes = {place: _size(*pair) for place, pair in enumerate(pairwise(messages)) if _can_join(*pair)}
        if not sizes:
            break
        place = min(sizes, key=lambda place: sizes[place])
        messages[place : place + 2] = [_joined(messages[place], messages[place + 1])]
    return messages


def _are_short_texts(first: Message, second: Message) -> bool:
    is_care = "care" in (first.role, second.role)
    return not (is_care or first.buttons or first.media or second.media) and _size(first, second) + 2 <= MESSAGE_LENGTH


def shape(messages: list[Message]) -> list[Message]:
    shaped: list[Message] = []
    for message in messages:
        for part in _split(message):
            if shaped and _are_short_texts(shaped[-1], part):
                shaped[-1] = _joined(shaped[-1], part)
            else:
                shaped.append(part)
    return _fit(shaped)


def in_english_only(message: Message) -> Message:
    """The message with no Chinese and no emoji."""
    return converted_by(partial(_NOT_ENGLISH.sub, "..."), message)


def _in_zhuyin(text: str) -> str:
    """For pinyin inside a sentence of advice, which only its tone mark tells from English."""

    def respelt(found: re.Match[str]) -> str:
        typed = pinyin.parse(found[0])
        has_tone = typed and any(syllable.tone for syllable in typed)
        return zhuyin.written(syllable.numbered for syllable in typed) if typed and has_tone else found[0]

    return _LATIN_WORD.sub(respelt, text)


def as_displayed(message: Message, display: Display, typed: str) -> Message:
    """The message in the learner's script."""
    if display.traditional:
        message = converted_by(partial(in_traditional, display.lexicon, typed=typed), message)
    return converted_by(_in_zhuyin, message) if display.in_zhuyin else message


def converted_by(convert: Callable[[str], str], message: Message) -> Message:
    buttons = [Button(convert(label), data) for label, data in message.buttons]
    return message.with_text(converted(message.styled, convert), buttons=buttons)
