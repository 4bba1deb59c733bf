"""Say a phrase: reference audio, a voice note, one or two fixes, one retry."""

from typing import Literal, Self

from bot.activities import sound
from bot.activities.tasks.base import Done, Task
from bot.activities.tasks.speaking import judge_recording, spoken_form
from bot.activities.turn import Turn
from bot.messages import Attachment
from engine.lexicon import pinyin
from engine.lexicon.words import Word
from engine.practice.evaluation import Said
from engine.scheduling import cards, reviews
from engine.scheduling.memory import PASS
from engine.speech.audio import BadAudio
from engine.store import events
from engine.store.record import DAY

SKIPPED_DAYS = 3
_CHOICES = [("Slow", "slow"), ("Skip", "skip")]


class SpeakTask(Task):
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

    async def ask(self, turn: Turn) -> None:
        audio = await sound.reference(turn, self.text)
        spoken = spoken_form(turn, self.word)
        listed = turn.lexicon.by_id(self.item)
        lines = [turn.display.word(self.word) if listed else turn.display.sentence(self.text), self.gloss]
        if any(syllable.tone != syllable.written for syllable in spoken):
            lines.append(
                "Spoken as: "
                + " ".join(pinyin.mark(syllable.numbered) for syllable in spoken)
                .replace(" r ", "r ")
                .removesuffix(" r")
            )
        turn.write(
            events.append,
            "content_served",
            content="phrase",
            text=self.text,
            modality="listening" if audio else "reading",
        )
        turn.say("\n".join(filter(None, [*lines, "" if audio else sound.NO_AUDIO])), audio=audio)
        turn.ask("Say it in a voice note.", _CHOICES[0 if audio else 1 :])

    async def press(self, turn: Turn, action: str) -> Done | None:
        if action == "skip":
            card = cards.get(turn.record, self.item)
            if card and card.speech_due and card.speech_due <= turn.ts:
                turn.write(reviews.set_due, self.word, pronunciation=turn.ts + SKIPPED_DAYS * DAY)
            return Done()
        audio = await sound.reference(turn, self.text, slow=True)
        turn.say("Slowly:" if audio else sound.NO_AUDIO, audio=audio)
        return None

    async def answer(self, turn: Turn, said: Said) -> None:
        turn.say("This one is for your voice: hold the microphone button and speak. Tap Skip if you can't just now.")

    async def listen(self, turn: Turn, note: Attachment) -> Done | None:
        try:
            spoke = await judge_recording(turn, self.word, note, helped=self.tries > 0)
        except BadAudio as error:
            turn.ask(f"{error} Please record it again: {turn.display.short(self.text)}", self._choices(turn))
            return None
        self.tries += 1
        unsure = spoke.grade is None and self.word.is_chinese
        if self.tries == 1 and (spoke.has_fixes or unsure):
            turn.ask(
                f"One more try{', a little more slowly' * unsure}: {turn.display.short(self.text)}", self._choices(turn)
            )
            return None
        return Done(None if spoke.grade is None else spoke.grade >= PASS)

    def _choices(self, turn: Turn) -> list[tuple[str, str]]:
        return _CHOICES[0 if turn.services.speech.synthesiser.available else 1 :]
