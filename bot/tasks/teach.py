"""A short card that only shows something: a pattern, or at most two words that the next task needs."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.kernel.turn import Choice, Turn
from bot.meaning.expecting import OpenTask
from bot.tasks import playing
from bot.tasks.base import Done, Task
from bot.tasks.means import may_listen, may_speak
from engine.content.grammar import GrammarPoint
from engine.courses.judging import Said
from engine.lexicon.words import HAN_SENTENCE, Word
from engine.practice import load
from engine.skills import states
from engine.spans import joined
from engine.store import events
from engine.wording import tr, tr_count


class TeachTask(Task):
    """Something to read before the next task."""

    task: Literal["teach"] = "teach"
    text: str
    skills: list[str]
    # Whether it waits for a tap, or leads straight on.
    waits: bool = False
    # For one that leads straight on: the path of a recording, and buttons that are commands.
    audio: str | None = None
    # Or else a line of it to play, and its voice.
    spoken: str = ""
    voice: str = ""
    buttons: list[Choice] = []
    long: bool = False

    def can_be_done(self, turn: Turn) -> bool:
        return self.audio is None or may_listen(turn)

    async def ask(self, turn: Turn) -> Done | None:
        expose(turn, self.skills)
        if not self.waits:
            audio = self.audio or await playing.offered(turn, self.spoken, self.voice)
            turn.say(self.text, self.buttons, role="teaching", audio=audio, long=self.long)
            return Done()
        instruction = tr_count("Say it aloud, then tap Next.", "Say them aloud, then tap Next.", len(self.skills) or 1)
        turn.ask(joined("\n\n", [self.text, instruction if may_speak(turn) else ""]), [(tr("Next"), "next")])
        return None

    async def press(self, turn: Turn, action: str) -> Done:
        return Done()

    async def answer(self, turn: Turn, said: Said) -> Done:
        return Done()

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("tap", subject=next(iter(HAN_SENTENCE.findall(self.text)), ""))


def expose(turn: Turn, skills: Iterable[str], modality: str = "reading") -> None:
    """Note that these were shown. Only words and grammar points are items, and get an exposure."""
    shown = list(dict.fromkeys(skills))
    for skill in shown:
        turn.write(states.mark_seen, skill)
    if items := [skill for skill in shown if skill.startswith(("w_", "g_"))]:
        turn.write(events.append, "exposure", items=items, modality=modality)


def pattern_card(turn: Turn, point: GrammarPoint) -> TeachTask:
    form = turn.display.inline(point.form)
    explanation = turn.display.inline(point.explain)
    return TeachTask(
        text=f"{form}\n{explanation}\n\n{turn.display.line(point.example)}",
        skills=[point.item],
        spoken=point.example.text,
    )


def word_cards(turn: Turn, words: Sequence[Word], room: int = load.MAX_NEW_WORDS) -> list[TeachTask]:
    """The last `room` words come with the task itself, and the others before it, two at a time."""

    def showing(heading: str, group: Sequence[Word], waits: bool) -> TeachTask:
        text = "\n".join([heading, *map(turn.display.entry, group)])
        return TeachTask(text=text, skills=[word.id for word in group], waits=waits)

    split = max(0, len(words) - room)
    tasks = [showing(tr("Coming up:"), group, waits=True) for group in load.in_steps(words[:split])]
    if words[split:]:
        tasks.append(showing(tr("You'll need:"), words[split:], waits=False))
    return tasks
