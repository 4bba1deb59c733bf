"""Say a phrase: reference audio, a voice note, one or two fixes, one retry."""

from functools import partial
from typing import Literal, Self

from bot.kernel import readiness
from bot.kernel.turn import Choice, Turn
from bot.meaning.expecting import OpenTask
from bot.tasks import playing
from bot.tasks.base import Done, Task
from bot.tasks.means import may_listen, may_speak
from bot.tasks.speaking import judge_recording, spoken_as
from engine.courses.judging import Said
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.scheduling.memory import PASS
from engine.spans import joined
from engine.speech.audio import BadAudio
from engine.store import events
from engine.store.record import DAY
from engine.wording import tr

SKIPPED_DAYS = 3


class SpeakTask(Task):
    """A word or a phrase to say aloud. It carries its text, which may be in no dictionary."""

    task: Literal["speak"] = "speak"
    item: str
    text: str
    reading: str
    gloss: str
    tries: int = 0

    @classmethod
    def of(cls, word: Word) -> Self:
        return cls(item=word.id, text=word.hanzi, reading=word.pinyin, gloss=word.gloss)

    @property
    def word(self) -> Word:
        return Word(self.item, self.text, self.reading, self.gloss)

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("voice", self.text, self.word, is_scored=True)

    def can_be_done(self, turn: Turn) -> bool:
        return may_speak(turn)

    async def ask(self, turn: Turn) -> None:
        audio, heard_in = await playing.of_word(turn, self.word) if may_listen(turn) else playing.WordAudio(None)
        listed = turn.lexicon.by_id(self.item)
        phrase = turn.display.word(self.word) if listed else turn.display.sentence(self.text)
        lines = [phrase, self.gloss, spoken_as(turn, self.word), heard_in]
        if not audio and may_listen(turn):
            lines.append(tr(playing.NO_AUDIO))
        modality = "listening" if audio else "reading"
        turn.write(events.append, "content_served", content="phrase", text=self.text, modality=modality)
        turn.say(joined("\n", lines), audio=audio, role="teaching")
        turn.ask(tr("Say it in a voice note."), _choices(can_play=bool(audio)))
        if self.reading:
            turn.in_background("listening", partial(readiness.for_a_phrase, turn.services))

    async def press(self, turn: Turn, action: str) -> Done | None:
        if action == "slow":
            await playing.play_word(turn, self.word, caption=tr("Slowly:"), slow=True)
            return None
        return self.skip(turn)

    def skip(self, turn: Turn) -> Done:
        card = cards.get(turn.record, self.item)
        if card and card.speech_due and card.speech_due <= turn.ts:
            turn.write(reviews.set_due, self.word, pronunciation=turn.ts + SKIPPED_DAYS * DAY)
        return Done()

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        if said.spoken:
            return await self._judge(turn)
        turn.say(
            tr("This one is for your voice: hold the microphone button and speak. Tap Skip if you can't just now.")
        )
        return None

    async def _judge(self, turn: Turn) -> Done | None:
        phrase = turn.display.short(self.text)
        choices = _choices(can_play=turn.services.speech.synthesiser.available)
        try:
            result = await judge_recording(turn, self.word, helped=self.tries > 0)
        except BadAudio as error:
            turn.ask(tr("{problem} Please record it again: {phrase}", problem=error, phrase=phrase), choices)
            return None
        self.tries += 1
        tones_unclear = result.grade is None and self.reading
        if self.tries == 1 and tones_unclear:
            turn.ask(tr("One more try, a little more slowly: {phrase}", phrase=phrase), choices)
            return None
        if self.tries == 1 and result.has_fixes:
            turn.ask(tr("One more try: {phrase}", phrase=phrase), choices)
            return None
        return Done(right=None if result.grade is None else result.grade >= PASS, helped=not result.is_clean)


def _choices(can_play: bool) -> list[Choice]:
    skip = (tr("Skip"), "skip")
    return [(tr("Slow"), "slow"), skip] if can_play else [skip]
