"""A question with fixed options: a grammar contrast, a tone pattern by ear, a story's question."""

from typing import Literal

from bot.kernel.session import Undo
from bot.kernel.turn import Turn
from bot.meaning.expecting import OpenTask
from bot.tasks import playing
from bot.tasks.base import Done, Task, pick_choices, picked, pressed_index, tick
from bot.tasks.card import CardTask
from bot.tasks.evidence import count_as_reviewed
from bot.tasks.means import may_listen
from engine.checking.findings import Finding, Layer
from engine.content.patterns import normalise
from engine.courses.judging import Said
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN_SENTENCE, has_han
from engine.practice.records import InteractionContract
from engine.skills.evidence import Use
from engine.store import events
from engine.wording import tr


class ChoiceTask(Task):
    """A question with one right option."""

    task: Literal["choice"] = "choice"
    mode: str
    question: str
    labels: list[str]
    # For each option, other ways to type it.
    typed: list[list[str]] = []
    right: int
    explanation: str
    skill: str = ""
    layer: Layer = "grammatical"
    # A text to play, without which the task is dropped.
    audio: str = ""
    helped: bool = False
    voice: str = ""
    # What to ask instead if the text cannot be played.
    unheard: str = ""
    # The ids of the words that a right answer shows to be understood.
    words: list[str] = []
    # It is set in place of those words' cards, which a miss brings back.
    replaces_cards: bool = False
    # The mark of the line that it asks about, which then rests for a while.
    line: str = ""

    def open_task(self, turn: Turn) -> OpenTask:
        numbers = [str(place + 1) for place in range(len(self.labels))]
        ways = [way for ways in self.typed for way in ways]
        chinese = [way for way in ways if has_han(way)]
        return OpenTask(
            expects="option",
            subject=self.audio or next(iter(HAN_SENTENCE.findall(self.question)), ""),
            options=[*self.labels, *numbers, *ways, *map(turn.display.pinyin, chinese)],
            choices=[ways[0] for ways in self.typed] if self.typed and self.labels == numbers else self.labels,
            secrets=(self.typed[self.right] if self.typed else [self.labels[self.right]])[:2],
        )

    def note_help(self) -> None:
        self.helped = True

    def can_be_done(self, turn: Turn) -> bool:
        return not self.audio or bool(self.unheard) or may_listen(turn)

    async def ask(self, turn: Turn, slow: bool = False) -> Done | None:
        is_read_instead = bool(self.unheard) and not may_listen(turn)
        audio = (
            await playing.reference(turn, self.audio, slow, self.voice) if self.audio and not is_read_instead else None
        )
        if self.audio and audio is None:
            if not self.unheard:
                return Done()
            self.question = self.unheard
            self.audio = ""
        slower = [(tr("Slow"), "slow")] if audio and not slow else []
        turn.ask(self.question, [*pick_choices(self.labels), *slower], audio=audio, long=True)
        return None

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        named = [index for index, ways in enumerate(self.typed) if any(_is_typed(turn, said.text, way) for way in ways)]
        if len(named) > 1:
            # The options differ only in their tones.
            named = [index for index in named if pinyin.numbered(said.text) in self.typed[index]]
        index = named[0] if len(named) == 1 else picked(said.text, len(self.labels))
        if index is None:
            turn.say(tr("Tap an option, or type its number."))
            return None
        return self._pick(turn, index)

    async def press(self, turn: Turn, action: str) -> Done | None:
        if action == "slow":
            return await self.ask(turn, slow=True)
        return self._pick(turn, pressed_index(action))

    def _pick(self, turn: Turn, index: int) -> Done:
        right = index == self.right
        chosen = self.labels[index]
        uses = [Use(self.skill, self.question, produced=False, passed=right)] if self.skill else []
        findings = [self._finding(chosen)] if self.skill and not right else []
        attempt = turn.attempt(
            self._contract(), chosen, "right" if right else "wrong", uses, findings, help=int(self.helped)
        )
        if self.line:
            turn.write(events.append, "line_asked", line=self.line)
        turn.session.undo = Undo(attempt=attempt, what=tr("that question"))
        verdict = tick(turn) if right else tr("Not that one.")
        turn.say(f"{verdict} {self.explanation}", role="feedback", long=True)
        if right and not self.helped:
            count_as_reviewed(turn, self.words, attempt, "listening" if self.audio else "reading")
        elif self.replaces_cards:
            return Done(right, tuple(CardTask(item=item, kind="meaning") for item in self.words), helped=self.helped)
        return Done(right, helped=self.helped)

    def _contract(self) -> InteractionContract:
        return InteractionContract(
            mode=self.mode,
            target_skill=self.skill,
            allowed_input="choice",
            expected_output=self.labels[self.right],
            evaluation="answer key",
            success="the right option",
        )

    def _finding(self, chosen: str) -> Finding:
        return Finding(
            layer=self.layer,
            start=0,
            end=len(chosen),
            evidence=chosen,
            replacement=self.labels[self.right],
            rule="key",
            why=self.explanation,
            skill=self.skill,
            confidence=1,
            authority="verified",
        )


def _is_typed(turn: Turn, text: str, option: str) -> bool:
    """A Chinese option may be typed in either script, or in pinyin with or without tones."""
    if has_han(option) and (typed := pinyin.numbered(text)):
        return pinyin.toneless(typed) == pinyin.toneless(" ".join(t.reading for t in analyse(turn.lexicon, option)))
    return normalise(to_simplified(turn.lexicon, text)) == normalise(option)
