"""/sort: go quickly through a level's words, and mark the few that are not known. The rest are declared."""

from typing import ClassVar

from bot.kernel.turn import Activity, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer
from bot.tasks.base import pressed_index
from engine.errors import InvalidArgument
from engine.practice import load
from engine.practice.placement import TOP_LEVEL
from engine.reports import items
from engine.scheduling import cards, reviews
from engine.wording import tr

WORDS_A_PAGE = 12


class Sort(Activity):
    """One page of words at a time."""

    name: ClassVar[str] = "sort"

    level: int
    words: list[str] = []
    unknown: list[str] = []
    declared: int = 0
    added: int = 0

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        level = argument.lower().removeprefix("hsk").strip() or str(min(TOP_LEVEL, load.level_reached(turn.record) + 1))
        if level not in map(str, range(1, TOP_LEVEL + 1)):
            raise InvalidArgument(tr("Give an HSK level from 1 to 6, as in /sort 3."))
        sorting = cls(level=int(level))
        turn.begin(sorting)
        sorting._next_page(turn)

    def _next_page(self, turn: Turn) -> None:
        """The page just sorted is not stored yet."""
        listed = [word.id for word in turn.lexicon.level(self.level)]
        held = {*self.words, *cards.items_among(turn.record, listed)}
        left = [item for item in listed if item not in held]
        self.words = left[:WORDS_A_PAGE]
        self.unknown = []
        if self.words:
            self._ask(turn)
        else:
            self._close(turn, tr("Every word of HSK {level} is sorted.", level=self.level))

    def _ask(self, turn: Turn) -> None:
        choices = []
        for place, item in enumerate(self.words):
            name = turn.display.word(items.resolve(turn.record, item))
            choices.append((f"✗ {name}" if item in self.unknown else name, f"pick {place}"))
        choices += [(tr("I know the rest"), "known"), (tr("I know none"), "none"), (tr("Stop"), "/stop")]
        turn.ask(tr("HSK {level}: tap each word that you do not know.", level=self.level), choices, replaces=True)

    def _close(self, turn: Turn, opening: str) -> None:
        turn.end()
        counts = tr(
            "{declared} words are known on your word, and {added} will be taught first.",
            declared=self.declared,
            added=self.added,
        )
        turn.say(f"{opening} {counts}", [(tr("Today"), "/today")])

    async def on_button(self, turn: Turn, action: str) -> None:
        if action.startswith("pick"):
            self.unknown = sorted({*self.unknown} ^ {self.words[pressed_index(action)]})
            self._ask(turn)
            return
        for item in self.words:
            word = items.resolve(turn.record, item)
            if action == "known" and item not in self.unknown:
                turn.write(reviews.declare, word, "sort")
                self.declared += 1
            else:
                turn.write(reviews.add, word)
                self.added += 1
        self._next_page(turn)

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("option", options=[items.resolve(turn.record, item).hanzi for item in self.words])

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        options = self.open_task(turn).options
        if said.text in options:
            await self.on_button(turn, f"pick {options.index(said.text)}")
        else:
            turn.say(tr("Tap a word, or one of the buttons under them."))

    async def on_stop(self, turn: Turn) -> None:
        self._close(turn, tr("Stopped, leaving that last page as it was."))
