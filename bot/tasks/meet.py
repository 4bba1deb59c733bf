"""Meeting a new word. Its questions come later in the round."""

from typing import Literal, Self

from bot.kernel.turn import Turn
from bot.meaning.expecting import OpenTask
from bot.orchestrator.rounds import plainest_kind
from bot.tasks import playing
from bot.tasks.base import Done, Task
from bot.tasks.card import CardTask, set_aside
from bot.tasks.means import may_listen, may_speak
from bot.tasks.speaking import can_be_scored, judge_recording, spoken_as
from bot.tasks.teach import expose
from bot.views.words import teaching_card
from engine.content.sounds import first_met_in
from engine.courses.judging import Said
from engine.lexicon.words import Word
from engine.reports import items
from engine.scheduling import cards, due, reviews
from engine.spans import joined
from engine.wording import tr

# By then a learner has met every sound, or began with pinyin in hand.
SOUNDS_EXPLAINED_FOR = 150


def _new_sounds(turn: Turn, word: Word, met: set[str]) -> str:
    if len(met) > SOUNDS_EXPLAINED_FOR or turn.preferences.zhuyin or not turn.preferences.pinyin:
        return ""
    return " ".join(first_met_in(word, filter(None, map(turn.lexicon.get, met))))


class MeetTask(Task):
    """A new word, shown with its parts, an example and its sound."""

    task: Literal["meet"] = "meet"
    item: str
    # Whether the round has room to ask about it both ways.
    twice: bool = False
    # The spelling and meaning of a word with no dictionary behind it.
    english: tuple[str, str] | None = None
    # A teacher's word, with her reading and meaning.
    own: tuple[str, str, str] | None = None
    # The line of a text in which it was just met, as it is shown. That takes the place of its example.
    met_in: str = ""
    has_tried_aloud: bool = False

    @classmethod
    def of(cls, word: Word, twice: bool, met_in: str = "") -> Self:
        return cls(item=word.id, twice=twice, english=None if word.pinyin else (word.hanzi, word.gloss), met_in=met_in)

    def word(self, turn: Turn) -> Word:
        if self.own:
            hanzi, reading, meaning = self.own
            listed = turn.lexicon.by_id(self.item)
            return listed._replace(gloss=meaning) if listed else Word(self.item, hanzi, reading, meaning)
        if self.english is None:
            return items.resolve(turn.record, self.item)
        spelling, meaning = self.english
        return Word(self.item, hanzi=spelling, pinyin="", gloss=meaning)

    def open_task(self, turn: Turn) -> OpenTask:
        word = self.word(turn)
        return OpenTask("tap", word.hanzi, word, is_scored=can_be_scored(word))

    async def ask(self, turn: Turn) -> None:
        word = self.word(turn)
        audio = await playing.of_word(turn, word) if may_listen(turn) else playing.WordAudio(None)
        turn.write(reviews.add, word)
        expose(turn, [word.id])
        met = due.met(turn.record)
        familiar = set("".join(met))
        example = self.met_in or cards.example_of(turn.record, word)
        entry, *more = teaching_card(turn.display, word, familiar, example)
        heading = joined("\n", [tr("New word: {entry}", entry=entry), spoken_as(turn, word)])
        turn.say(
            joined("\n\n", [heading, _new_sounds(turn, word, met), *more, audio.note]),
            audio=audio.path,
            role="teaching",
        )
        choices = [(tr("Got it"), "next"), (tr("I know this"), "known"), (tr("Bury"), "bury")]
        if example and audio.path:
            sentence = example.splitlines()[0] if isinstance(example, str) else example.text
            choices += playing.buttons_to_hear(turn, tr("Hear the example"), sentence)
        turn.ask(tr("Say it aloud once, then tap Got it.") if may_speak(turn) else tr("Tap Got it to go on."), choices)

    async def press(self, turn: Turn, action: str) -> Done:
        word = self.word(turn)
        if action != "next":
            return set_aside(turn, word, known=action == "known")
        first = CardTask(item=self.item, kind=plainest_kind(word, "meaning"), first=True)
        second = CardTask(item=self.item, kind="word", first=True, extra=True)
        return Done(later=(first, second) if self.twice and first.kind == "meaning" else (first,))

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        word = self.word(turn)
        if said.spoken and can_be_scored(word):
            result = await judge_recording(turn, word, helped=True)
            if result.has_fixes and not self.has_tried_aloud:
                self.has_tried_aloud = True
                turn.ask(tr("One more try: {phrase}", phrase=turn.display.word(word)), [(tr("Got it"), "next")])
                return None
        elif said.spoken:
            turn.say(tr("To have your sound checked, use /speak."))
        return await self.press(turn, "next")
