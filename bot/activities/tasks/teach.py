"""A short card that only shows something: a pattern, or at most two words that the next task needs."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.activities.tasks.base import Done, Task
from bot.activities.turn import Turn
from bot.messages import Attachment
from engine.content.grammar import GrammarPoint
from engine.lexicon.words import Word
from engine.practice import load
from engine.practice.evaluation import Said
from engine.skills import states
from engine.store import events


class TeachTask(Task):
    """Without `waits`, it leads straight into the next task."""

    task: Literal["teach"] = "teach"
    text: str
    skills: list[str]
    waits: bool = False

    async def ask(self, turn: Turn) -> Done | None:
        expose(turn, self.skills)
        if not self.waits:
            turn.say(self.text)
            return Done()
        turn.ask(
            f"{self.text}\n\nSay {'them' if len(self.skills) > 1 else 'it'} aloud, then tap Next.", [("Next", "next")]
        )
        return None

    async def press(self, turn: Turn, action: str) -> Done:
        return Done()

    async def answer(self, turn: Turn, said: Said) -> Done:
        return Done()

    async def listen(self, turn: Turn, note: Attachment) -> Done:
        return Done()


def expose(turn: Turn, skills: Iterable[str], modality: str = "reading") -> None:
    items = [skill for skill in dict.fromkeys(skills) if skill[0] in "wg"]
    for skill in dict.fromkeys(skills):
        turn.write(states.mark_seen, skill)
    if items:
        turn.write(events.append, "exposure", items=items, modality=modality)


def pattern_card(turn: Turn, point: GrammarPoint) -> TeachTask:
    text = (
        f"{turn.display.inline(point.form)}\n{turn.display.inline(point.explain)}\n\n{turn.display.line(point.example)}"
    )
    return TeachTask(text=text, skills=[point.item])


def word_cards(turn: Turn, words: Sequence[Word], room: int = load.MAX_NEW_WORDS) -> list[TeachTask]:
    """The last `room` words come with the task itself, and the others before it, two at a time."""
    split = max(0, len(words) - room)
    groups = [*((group, True) for group in load.in_steps(words[:split])), (list(words[split:]), False)]
    return [
        TeachTask(
            text=("Coming up:\n" if waits else "You'll need:\n") + "\n".join(map(turn.display.entry, group)),
            skills=[w.id for w in group],
            waits=waits,
        )
        for group, waits in groups
        if group
    ]
