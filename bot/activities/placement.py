"""The placement test. It grades nothing: its result is only ever stored as declared."""

from typing import ClassVar

from bot.activities import sound
from bot.activities.tasks import questions
from bot.activities.tasks.base import picked
from bot.activities.turn import Activity, Turn
from bot.messages import Attachment
from engine.decks.importing import declare_all
from engine.practice import answers, placement
from engine.practice.evaluation import Said


class Placement(Activity):
    name: ClassVar[str] = "placement"
    answers: list[placement.Answer] = []
    asked: list[str] = []
    options: list[str] = []

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        test = cls()
        turn.begin(test)
        turn.say("About two minutes. Tap Don't know freely: guessing only brings you words that are too hard.")
        test._next(turn)

    def _next(self, turn: Turn) -> None:
        level = placement.next_level(self.answers)
        if level is None:
            self._offer(turn)
            return
        word = turn.rng.choice(
            [word for word in turn.lexicon.level(level) if word.id not in self.asked and word.pos in ("n", "v", "a")]
        )
        self.asked, self.options = [*self.asked, word.id], questions.options(turn, word)
        choices = [(option, f"pick {index}") for index, option in enumerate(self.options)]
        turn.ask(f"{len(self.asked)}. What does {turn.display.word(word)} mean?", [*choices, ("Don't know", "pass")])

    def _offer(self, turn: Turn) -> None:
        self.options, level = [], placement.placed_level(self.answers)
        if level:
            turn.ask(
                f"You seem to know most words up to HSK {level}. Shall I skip teaching those?",
                [("Yes, skip them", "declare"), ("No, start from zero", "zero")],
            )
        else:
            self._close(turn, "We'll start at the very beginning, which is a good place.")

    def _close(self, turn: Turn, text: str) -> None:
        turn.end()
        turn.say(text, [("First round", "/review")])

    async def on_button(self, turn: Turn, action: str) -> None:
        if action == "zero":
            self._close(turn, "From the beginning, then. Tap I know this on any word that you do.")
        elif action == "declare":
            missed = {item for item, (_, right) in zip(self.asked, self.answers, strict=True) if not right}
            words = [
                w
                for level in range(1, placement.placed_level(self.answers) + 1)
                for w in turn.lexicon.level(level)
                if w.id not in missed
            ]
            await declare_all(turn.services.database, turn.record, words, "placement")
            self._close(
                turn,
                f"I marked {len(words)} words as known on your word. Reviews will spot-check them, and reteach any that"
                " you miss.",
            )
        else:
            word = turn.lexicon.by_id(self.asked[-1])
            right = (
                None
                if action == "pass" or word is None
                else self.options[int(action.removeprefix("pick "))] == questions.label(word)
            )
            self.answers = [*self.answers, (word.hsk or 1 if word else 1, right)]
            self._next(turn)

    async def on_text(self, turn: Turn, said: Said) -> None:
        word = turn.lexicon.by_id(self.asked[-1])
        if not self.options:
            if said.text.lower().strip(".!") in ("y", "ok", "okay", "sure"):
                await self.on_button(turn, "declare")
            return
        knows = word and answers.means(turn.lexicon, word, said.text)
        index = self.options.index(questions.label(word)) if word and knows else picked(said.text, len(self.options))
        await self.on_button(turn, "pass" if index is None else f"pick {index}")

    async def on_voice(self, turn: Turn, note: Attachment) -> None:
        await self.on_text(turn, await sound.hear(turn, note, "en"))
