"""The placement test. It grades nothing: its result is only ever stored as declared."""

from typing import ClassVar

from bot.kernel.turn import Activity, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.tasks import card_wording
from bot.tasks.base import pick_choices, picked, pressed_index
from engine import courses
from engine.courses.meanings import means
from engine.decks.importing import declare_all
from engine.lexicon.words import Word
from engine.path import units
from engine.path.place import Place
from engine.practice import placement
from engine.reports import items
from engine.spans import joined
from engine.wording import tr

_YES = ("y", "ok", "okay", "sure")


class Placement(Activity):
    """Questions on words of different levels, until the learner's level is clear."""

    name: ClassVar[str] = "placement"
    answers: list[placement.Answer] = []
    # The id of each word asked about.
    asked: list[str] = []
    # The open question's options; none once the result is on offer.
    options: list[str] = []
    # The open question's word was looked up, so its answer says nothing.
    helped: bool = False

    def open_task(self, turn: Turn) -> OpenTask:
        if not self.options:
            return OpenTask("option", options=_YES, language=courses.ENGLISH)
        word = self._word(turn)
        return OpenTask(
            "meaning", word.hanzi, word, options=self.options, secrets=word.gloss.split(";"), language=courses.ENGLISH
        )

    def on_help(self) -> None:
        self.helped = True

    async def on_request(self, turn: Turn, request: Request) -> bool:
        if request.kind not in ("skip", "unknown"):
            return False
        await self.on_button(turn, "pass" if self.options else "zero")
        return True

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        test = cls()
        turn.begin(test)
        turn.say(tr("About two minutes. Tap Don't know freely: guessing only brings you words that are too hard."))
        test._next(turn)

    def _next(self, turn: Turn) -> None:
        level = placement.next_level(self.answers)
        if level is None:
            self._offer(turn)
            return
        content_words = [word for word in turn.lexicon.level(level) if word.pos in ("n", "v", "a")]
        word = turn.rng.choice([word for word in content_words if word.id not in self.asked])
        self.asked.append(word.id)
        self.options = card_wording.options(turn, word)
        question = f"{len(self.asked)}. {card_wording.prompt(turn, word, 'meaning')}"
        turn.ask(question, [*pick_choices(self.options), (tr("Don't know"), "pass")])

    def _offer(self, turn: Turn) -> None:
        self.options = []
        if level := placement.placed_level(self.answers):
            turn.ask(
                tr("You seem to know most words up to HSK {level}. Shall I skip teaching those?", level=level),
                [(tr("Yes, skip them"), "declare"), (tr("No, start from zero"), "zero")],
            )
        else:
            self._close(turn, tr("We'll start at the very beginning, which is a good place."))

    def _close(self, turn: Turn, text: str) -> None:
        turn.end()
        turn.say(text, [(tr("Continue"), "/continue")])

    async def _declare(self, turn: Turn) -> None:
        missed = {item for item, (_, right) in zip(self.asked, self.answers, strict=True) if not right}
        words = []
        for level in range(1, placement.placed_level(self.answers) + 1):
            words += [word for word in turn.lexicon.level(level) if word.id not in missed]
        await declare_all(turn.services.database, turn.record, words, "placement")
        placed = placement.placed_level(self.answers)
        turn.prefer(placed=placed, unit=next((one for one in units.files() if units.level_of(one) > placed), ""))
        unit = Place(turn.record).unit
        closing = tr(
            "I marked {count} words as known on your word. "
            "Reviews will spot-check them, and reteach any that you miss.",
            count=len(words),
        )
        landing = (
            tr('Your path starts at "{title}", in HSK {level}.', title=unit.title.english, level=unit.level)
            if unit
            else ""
        )
        self._close(turn, joined(" ", [closing, landing]))

    def _word(self, turn: Turn) -> Word:
        return items.resolve(turn.record, self.asked[-1])

    def _answer(self, turn: Turn, right: bool | None) -> None:
        self.answers.append((self._word(turn).hsk or 1, None if self.helped else right))
        self.helped = False
        self._next(turn)

    def _is_right(self, turn: Turn, index: int) -> bool:
        """The options show the dictionary's meaning, whatever the learner's own card says."""
        listed = turn.lexicon.by_id(self.asked[-1]) or self._word(turn)
        return self.options[index] == card_wording.label(listed)

    async def on_button(self, turn: Turn, action: str) -> None:
        if action == "zero":
            self._close(turn, tr("From the beginning, then. Tap I know this on any word that you do."))
        elif action == "declare":
            await self._declare(turn)
        elif action == "pass":
            self._answer(turn, right=None)
        else:
            self._answer(turn, self._is_right(turn, pressed_index(action)))

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        if not self.options:
            if said.text.lower().strip(".!") in _YES:
                await self._declare(turn)
        elif means(turn.lexicon, self._word(turn), said.text):
            self._answer(turn, right=True)
        else:
            index = picked(said.text, len(self.options))
            self._answer(turn, None if index is None else self._is_right(turn, index))
