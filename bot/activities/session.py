"""What is remembered between turns. It is stored, so a field may be added but never renamed."""

import re
from typing import Any

from pydantic import BaseModel

from bot.messages import Button, Message
from engine.ids import digest
from engine.lexicon.words import HAN
from engine.practice.patterns import normalise

SHOWN_KEPT, SHOWN_SECONDS = 40, 1800
_SENTENCE = re.compile(f"[{HAN}][{HAN}，、]{{2,}}")


class Undo(BaseModel):
    attempt: str
    what: str
    task: dict[str, Any] | None = None


class Session(BaseModel):
    """`awaiting` is a command that the next typed text completes."""

    activity: dict[str, Any] | None = None
    paused: dict[str, Any] | None = None
    step: int = 0
    prompt: Message | None = None
    asked_at: float = 0
    offered: list[Button] = []
    awaiting: str = ""
    last_button: tuple[str, float] = ("", 0)
    forget_offered: int = 0
    undo: Undo | None = None
    corrected: str = ""
    shown: dict[str, float] = {}

    def note_shown(self, text: str, ts: float) -> None:
        for sentence in _SENTENCE.findall(text):
            self.shown[digest(normalise(sentence), 8)] = round(ts)
        if len(self.shown) > SHOWN_KEPT:
            self.shown = dict(sorted(self.shown.items(), key=lambda entry: entry[1])[-SHOWN_KEPT:])

    def was_shown(self, sentence: str, ts: float) -> bool:
        """Copying what is still on the screen is not independent production."""
        return ts - self.shown.get(digest(normalise(sentence), 8), -SHOWN_SECONDS) < SHOWN_SECONDS
