"""/exam LEVEL speaking: a practice paper for the speaking test. Each answer gets its feedback at once."""

from typing import ClassVar, Literal

from pydantic import BaseModel

from bot.kernel.turn import Activity, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.tasks import hearing, playing
from bot.tasks.speaking import judge_recording
from engine import worker
from engine.content import speaking
from engine.content.speaking import SpeakingPaper
from engine.errors import InvalidArgument
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word, only_han
from engine.scheduling.memory import PASS
from engine.spans import joined
from engine.speech import fluency
from engine.speech.service import NOTE_SECONDS
from engine.store import events
from engine.wording import later, tr

Kind = Literal["repeat", "retell", "picture", "story", "question"]
LONGEST_TRANSCRIPT = 2000
# Seconds for an answer. Level 6 is given level 5's.
SECONDS: dict[int, dict[Kind, int]] = {
    3: {"repeat": 10, "picture": 15, "question": 90},
    4: {"retell": 40, "story": 120, "question": 120},
    5: {"retell": 90, "story": 120, "question": 150},
}
_INSTRUCTIONS = {
    "repeat": later("Listen, and repeat the sentence."),
    "retell": later("Listen, and retell it in your own words."),
    "picture": later("Describe the picture."),
    "story": later("Tell a story from the pictures."),
    "question": later("Answer the question."),
}


class Part(BaseModel):
    """One thing to say."""

    kind: Kind
    heard: str = ""
    shown: str = ""
    english: str = ""
    sample: str = ""


def _parts(paper: SpeakingPaper) -> list[Part]:
    pictures: Kind = "picture" if paper.repeat else "story"
    return [
        *(Part(kind="repeat", heard=text, english=english) for text, english in paper.repeat),
        *(Part(kind="retell", heard=one.text, sample=one.text) for one in paper.retell),
        *(Part(kind=pictures, shown=f"{one.shows}\n({one.about})", sample=one.sample) for one in paper.pictures),
        *(Part(kind="question", shown=one.ask[0], english=one.ask[1], sample=one.sample) for one in paper.questions),
    ]


class Oral(Activity):
    """One sitting. It carries its parts, so that it survives a change to the papers."""

    name: ClassVar[str] = "oral"

    level: int
    parts: list[Part]
    place: int = 0
    # Whether each repeated sentence that could be judged has passed.
    repeated: list[bool] = []
    # Of the free answers with a transcript.
    characters: int = 0
    seconds: float = 0

    @classmethod
    async def sit(cls, turn: Turn, level: int) -> None:
        """The level's papers come in turn."""
        if level not in speaking.LEVELS:
            raise InvalidArgument(tr("The speaking test begins at HSK 3: /exam 3 speaking."))
        sat = sum(facts["level"] == level for facts in events.served(turn.record, "oral"))
        papers = speaking.papers(level)
        oral = cls(level=level, parts=_parts(papers[sat % len(papers)]))
        turn.write(events.append, "content_served", content="oral", level=level, modality="speaking")
        opening = tr(
            "HSK {level} speaking: {count} answers, each in one voice note.", level=level, count=len(oral.parts)
        )
        turn.say(joined(" ", [opening, tr("It is practice, and gives no official score.")]))
        turn.begin(oral)
        await oral._ask(turn)

    @property
    def _part(self) -> Part:
        return self.parts[self.place]

    @property
    def _allowed(self) -> int:
        return SECONDS[min(self.level, max(SECONDS))][self._part.kind]

    def _sentence(self, turn: Turn) -> Word:
        return word_or_chunk(turn.lexicon, self._part.heard, self._part.english)

    async def _ask(self, turn: Turn) -> None:
        part = self._part
        audio = await playing.reference(turn, part.heard) if part.heard else None
        unheard = joined("\n", [tr(playing.NO_AUDIO), part.heard]) if part.heard and not audio else ""
        place = {"number": self.place + 1, "count": len(self.parts), "seconds": self._allowed}
        heading = tr("{number} of {count}, up to {seconds} seconds.", **place)
        text = joined("\n\n", [joined(" ", [heading, tr(_INSTRUCTIONS[part.kind])]), part.shown, unheard])
        turn.ask(text, [(tr("Skip"), "skip")], audio=audio, long=True)

    def open_task(self, turn: Turn) -> OpenTask:
        if self._part.kind == "repeat":
            return OpenTask("voice", self._part.heard, self._sentence(turn), is_scored=True)
        return OpenTask("talk" if turn.services.speech.can_transcribe else "tap", longest=LONGEST_TRANSCRIPT)

    async def on_button(self, turn: Turn, action: str) -> None:
        await self._go_on(turn)

    async def on_request(self, turn: Turn, request: Request) -> bool:
        if request.kind in ("skip", "unknown"):
            await self._go_on(turn)
        return request.kind in ("skip", "unknown")

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        if not answer.said.spoken:
            turn.say(
                tr("This one is for your voice: hold the microphone button and speak. Tap Skip if you can't just now.")
            )
            return
        if self._part.kind == "repeat":
            await self._judge_repeat(turn)
        else:
            await self._describe(turn, answer.said.text)
        await self._go_on(turn)

    async def _judge_repeat(self, turn: Turn) -> None:
        turn.say(joined("\n", [turn.display.sentence(self._part.heard), self._part.english]), role="teaching")
        result = await judge_recording(turn, self._sentence(turn), counts=False)
        if result.grade is not None:
            self.repeated.append(result.grade >= PASS)

    async def _describe(self, turn: Turn, transcript: str) -> None:
        """Tones are not judged, since what the learner meant to say is not known."""
        went = await worker.MEDIA.run(fluency.measure, await hearing.receive(turn, NOTE_SECONDS))
        characters = len(only_han(transcript))
        lines = [tr("You used {seconds:.0f} of your {allowed} seconds.", seconds=went.seconds, allowed=self._allowed)]
        if characters:
            self.characters += characters
            self.seconds += went.seconds
            lines.append(tr("Pace: {pace} characters a minute.", pace=went.per_minute(characters)))
        lines.append(tr("Pauses of a second or more: {count}.", count=len(went.pauses)))
        if not characters:
            lines.append(tr("I have no Chinese transcript of it, so I can't check its words."))
        turn.say(" ".join(lines), role="feedback")
        if characters:
            await turn.handle(Request("write", named=(transcript,)))
        label = tr("What you heard:") if self._part.kind == "retell" else tr("One way to answer:")
        turn.say(joined("\n", [label, self._part.sample]), role="teaching", long=True)

    async def _go_on(self, turn: Turn) -> None:
        self.place += 1
        if self.place < len(self.parts):
            await self._ask(turn)
            return
        turn.end()
        lines = [tr("That's the speaking paper.")]
        if self.repeated:
            judged = {"right": sum(self.repeated), "count": len(self.repeated)}
            lines.append(tr("Sentences passed: {right} of the {count} that I could judge.", **judged))
        if self.seconds:
            lines.append(tr("Pace: {pace} characters a minute.", pace=round(60 * self.characters / self.seconds)))
        turn.say(" ".join(lines), [(tr("Another"), f"/exam {self.level} speaking")], role="feedback")
