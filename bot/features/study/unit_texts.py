"""A unit's texts as a learner meets them: heard, read and glossed, with the readings and senses that its file keeps."""

from contextlib import suppress
from typing import NamedTuple

from bot.kernel.turn import Choice, Turn
from bot.tasks import playing
from bot.tasks.means import means_of
from engine.errors import BackendFailed
from engine.lexicon.analysis import Token
from engine.lexicon.orthography import romanise
from engine.lexicon.words import Word
from engine.path import texts
from engine.path.units import Speech, Unit, cast
from engine.scheduling import due
from engine.spans import joined, styled
from engine.speech.synthesis import Cue
from engine.wording import tr

# From this level on, a text's pinyin is behind a tap.
PINYIN_BEHIND_A_TAP_FROM = 3
_OTHER_VOICES = {"woman": "zh-CN-XiaoxiaoNeural", "man": "zh-CN-YunyangNeural"}


class Text(NamedTuple):
    """Lines of one unit, for one learner."""

    turn: Turn
    unit: Unit

    def tokens(self, line: Speech) -> list[Token]:
        return texts.tokens_of(self.turn.lexicon, self.unit, line.split)

    @property
    def shows_pinyin(self) -> bool:
        return self.turn.preferences.pinyin and self.unit.level < PINYIN_BEHIND_A_TAP_FROM

    def line(self, line: Speech, pinyin: bool = False, english: bool = False, speaker: bool = False) -> str:
        name = f"{line.speaker}: " if speaker and line.speaker else ""
        reading = romanise(self.tokens(line), self.turn.preferences.zhuyin) if pinyin else ""
        return joined("\n", [name + line.text, reading, line.english if english else ""])

    def in_full(self, line: Speech, speaker: bool = False) -> str:
        return self.line(line, self.turn.preferences.pinyin, english=True, speaker=speaker)

    def whole(self, part: int, pinyin: bool, english: bool = False) -> str:
        lines = [self.line(line, pinyin, english, speaker=True) for line in self.unit.parts[part].lines]
        return ("\n\n" if pinyin or english else "\n").join(lines)

    def heading(self, part: int) -> str:
        title = styled("bold", f"{self.unit.title.text} {self.unit.title.english}")
        number = tr("({number} of {count})", number=part + 1, count=len(self.unit.parts))
        return joined("\n", [joined(" ", [title, number]), self.unit.parts[part].setting])

    def glosses(self, lines: list[Speech]) -> list[str]:
        """The words that the learner has not met, or not in this reading or sense."""
        tokens = [token for line in lines for token in self.tokens(line) if token.word]
        met = due.met(self.turn.record)
        words: dict[str, Word] = {}
        for token in tokens:
            assert token.word
            is_otherwise_here = token.text in self.unit.senses or not token.word.main
            if token.word.gloss and (is_otherwise_here or not texts.is_known(self.turn.lexicon, token, met)):
                words.setdefault(token.text + token.reading, token.word._replace(pinyin=token.reading))
        return [self.turn.display.entry(word) for word in words.values()]

    def line_with(self, part: int, word: Word) -> Speech | None:
        """The shortest line that has the word in its usual sense, and more than the word alone if there is one."""

        def holds_it(line: Speech) -> bool:
            usual = (token for token in self.tokens(line) if token.word and token.word.main)
            return any(texts.listed_as(self.turn.lexicon, token) == word.hanzi for token in usual)

        holding = filter(holds_it, self.unit.parts[part].lines) if word.hanzi not in self.unit.senses else ()
        return min(holding, key=lambda line: (len(line.text) <= len(word.hanzi) + 1, len(line.text)), default=None)

    def voice(self, line: Speech) -> str:
        own = cast().voices.get(line.speaker) or _OTHER_VOICES[self.unit.voices[line.speaker]]
        return playing.voice_for(self.turn, line.text) or own

    async def recording(self, lines: list[Speech], slow: bool = False) -> str | None:
        """Each speaker in their own voice. None if there is no audio."""
        synthesiser = self.turn.services.speech.synthesiser
        cues = [Cue(line.text, self.voice(line), slow) for line in lines if any(map(str.isalnum, line.text))]
        if synthesiser.available and cues:
            with suppress(BackendFailed):
                return str(await synthesiser.in_turn(cues, self.turn.meter))
        return None

    def buttons(self, part: int, *actions: str) -> list[Choice]:
        labels = {"pinyin": tr("Pinyin"), "english": tr("Translation"), "slow": tr("Slow"), "text": tr("Show the text")}
        return [(labels[action], f"/path {action} {self.unit.id} {part}") for action in actions]


async def show_again(turn: Turn, unit: Unit, part: int, action: str) -> None:
    """The buttons under a text. They keep working after its questions."""
    text = Text(turn, unit)
    if action == "slow":
        recording = await text.recording(unit.parts[part].lines, slow=True)
        turn.say(tr("Slowly:") if recording else tr(playing.NO_AUDIO), audio=recording)
        return
    pinyin = action == "pinyin" or text.shows_pinyin
    turn.say(text.whole(part, pinyin, english=action == "english"), role="teaching", long=True)
    if turn.activity and action == "english":
        turn.activity.on_help()


def prepare_recording(turn: Turn, unit: Unit, part: int) -> None:
    """Have a text's audio in the cache before it is asked for."""

    async def record() -> None:
        await Text(turn, unit).recording(unit.parts[part].lines)

    if means_of(turn).listening:
        turn.in_background("recording", record)
