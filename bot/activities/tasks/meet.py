"""Meeting a new word. Its questions come later in the round."""

from typing import Literal

from bot.activities import sound
from bot.activities.tasks.base import Done, Task
from bot.activities.tasks.card import CardTask, set_aside
from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.orchestrator.rounds import plainest_kind
from bot.views.words import teaching_card
from engine.lexicon.words import Word
from engine.practice.evaluation import Said
from engine.reports import items
from engine.scheduling import due, reviews
from engine.skills import states
from engine.store import events


class MeetTask(Task):
    task: Literal["meet"] = "meet"
    item: str
    twice: bool = False
    english: tuple[str, str] | None = None

    def word(self, turn: Turn) -> Word:
        """An English word has no dictionary behind it, so the task carries it."""
        return (
            Word(self.item, self.english[0], "", self.english[1])
            if self.english
            else items.resolve(turn.record, self.item)
        )

    async def ask(self, turn: Turn) -> None:
        word = self.word(turn)
        familiar = set("".join(due.met(turn.record))) if word.is_chinese else set()
        audio = (
            await sound.reference(turn, word.hanzi)
            if _reads_right(turn, word) and turn.services.speech.synthesiser.available
            else None
        )
        turn.write(reviews.add, word)
        turn.write(events.append, "exposure", items=[word.id], modality="reading")
        turn.write(states.mark_seen, word.id)
        turn.say("New word: " + "\n\n".join(teaching_card(turn.display, word, familiar)), audio=audio)
        turn.ask(
            "Say it aloud once, then tap Got it.", [("Got it", "next"), ("I know this", "known"), ("Bury", "bury")]
        )

    async def press(self, turn: Turn, action: str) -> Done:
        word = self.word(turn)
        if action != "next":
            return set_aside(turn, word, known=action == "known")
        first = CardTask(item=self.item, kind=plainest_kind(word, "meaning"), first=True)
        second = CardTask(item=self.item, kind="word", first=True, extra=True)
        return Done(later=(first, second) if self.twice and word.gloss else (first,))

    async def answer(self, turn: Turn, said: Said) -> Done:
        return await self.press(turn, "next")

    async def listen(self, turn: Turn, note: Attachment) -> Done:
        turn.say("Good. To have your sound checked, use /speak.")
        return await self.press(turn, "next")


def _reads_right(turn: Turn, word: Word) -> bool:
    """A synthesiser guesses the reading of a lone character that has several."""
    return len(word.hanzi) > 1 or len(turn.lexicon.readings(word.hanzi)) == 1
