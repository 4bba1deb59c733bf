"""A question with fixed options: a grammar contrast, a tone pattern by ear, a story's question."""

from typing import Literal

from bot.activities import sound
from bot.activities.session import Undo
from bot.activities.tasks.base import Done, Task, picked, tick
from bot.activities.turn import Turn
from engine.checking.findings import Finding, Layer
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han
from engine.practice.evaluation import Said
from engine.practice.patterns import normalise
from engine.practice.records import InteractionContract, Use


class ChoiceTask(Task):
    """`typed` holds, for each option, other ways to type it.

    `audio` is a text to play, without which the task is dropped.
    """

    task: Literal["choice"] = "choice"
    mode: str
    question: str
    labels: list[str]
    typed: list[list[str]] = []
    right: int
    explanation: str
    skill: str = ""
    layer: Layer = "grammatical"
    audio: str = ""

    async def ask(self, turn: Turn) -> Done | None:
        audio = await sound.reference(turn, self.audio) if self.audio else None
        if self.audio and audio is None:
            return Done()
        turn.ask(self.question, [(label, f"pick {index}") for index, label in enumerate(self.labels)], audio=audio)
        return None

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        named = [index for index, ways in enumerate(self.typed) if any(_is_typed(turn, said.text, w) for w in ways)]
        index = named[0] if len(named) == 1 else picked(said.text, len(self.labels))
        if index is None:
            turn.say("Tap an option, or type its number.")
            return None
        return await self.press(turn, f"pick {index}")

    async def press(self, turn: Turn, action: str) -> Done:
        index = int(action.removeprefix("pick "))
        right, chosen, wanted = index == self.right, self.labels[index], self.labels[self.right]
        contract = InteractionContract(
            mode=self.mode,
            target_skill=self.skill,
            allowed_input="choice",
            expected_output=wanted,
            evaluation="answer key",
            success="the right option",
        )
        finding = Finding(
            layer=self.layer,
            start=0,
            end=len(chosen),
            evidence=chosen,
            replacement=wanted,
            rule="key",
            why=self.explanation,
            skill=self.skill,
            confidence=1,
            authority="verified",
        )
        uses = [Use(self.skill, self.question, produced=False, passed=right)] if self.skill else []
        attempt = turn.attempt(
            contract, chosen, "right" if right else "wrong", uses, [finding] if self.skill and not right else []
        )
        turn.session.undo = Undo(attempt=attempt, what="that question")
        turn.say(f"{tick(turn)} {self.explanation}" if right else f"Not that one. {self.explanation}")
        return Done(right)


def _is_typed(turn: Turn, text: str, option: str) -> bool:
    """A Chinese option may be typed in either script, or in pinyin with or without tones."""
    if has_han(option) and (typed := pinyin.numbered(text)):
        return pinyin.toneless(typed) == pinyin.toneless(" ".join(t.reading for t in analyse(turn.lexicon, option)))
    return normalise(to_simplified(turn.lexicon, text)) == normalise(option)
