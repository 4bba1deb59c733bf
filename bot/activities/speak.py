"""/speak: one phrase, aloud."""

import json
from typing import ClassVar

from bot.activities import sound
from bot.activities.sequence import Sequence
from bot.activities.tasks.speak import SpeakTask
from bot.activities.turn import Turn
from bot.orchestrator.phrases import MAX_ENGLISH_WORDS, MAX_SYLLABLES, is_sayable, pick_phrase
from engine.errors import BackendFailed, InvalidArgument, NotFound
from engine.lexicon import pinyin
from engine.lexicon.search import look_up, word_or_chunk
from engine.lexicon.typed import as_characters
from engine.lexicon.words import Word, has_han
from engine.reports import items
from engine.speech.synthesis import Repeat
from engine.store import cache


class Speak(Sequence):
    name: ClassVar[str] = "speak"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        word = _named(turn, argument) if argument else await pick_phrase(turn.planner)
        if not is_sayable(word):
            limit = f"{MAX_SYLLABLES} syllables" if word.is_chinese else f"{MAX_ENGLISH_WORDS} words"
            raise InvalidArgument(f"Give me a phrase of at most {limit}: short ones train the ear best.")
        if (carrier := _carrier(turn, word)) is not word:
            turn.say(f"{turn.display.word(word)} has more than one reading, so we'll say it inside a word.")
        await cls(tasks=[SpeakTask.of(carrier)]).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.say("Well said." if self.right else "That's enough on this one for now.", [("Another", "/speak")])


def _named(turn: Turn, text: str) -> Word:
    if text.startswith("w_"):
        return items.resolve(turn.record, text)
    if turn.preferences.course == "en" and has_han(text):
        raise InvalidArgument("Give me a phrase in English.")
    if turn.preferences.course == "en" or has_han(text):
        return word_or_chunk(turn.lexicon, text)
    if found := look_up(turn.lexicon, text):
        return found[0]
    if not pinyin.parse(text):
        raise InvalidArgument("Give me the phrase in characters or pinyin, like /speak ni3 hao3.")
    return word_or_chunk(turn.lexicon, as_characters(turn.lexicon, text).text)


def _carrier(turn: Turn, word: Word) -> Word:
    """A synthesiser would guess a lone character's reading, and a lone neutral tone cannot be said."""
    if (
        len(word.hanzi) > 1
        or not word.is_chinese
        or (len(turn.lexicon.readings(word.hanzi)) < 2 and pinyin.tone(word.pinyin) != pinyin.NEUTRAL)
    ):
        return word
    pairs = (other for level in range(1, 7) for other in turn.lexicon.level(level) if len(other.hanzi) == 2)
    return next(
        (other for other in pairs if (word.hanzi, word.pinyin) in zip(other.hanzi, other.pinyin.split(), strict=False)),
        word,
    )


async def play_drill(turn: Turn, argument: str) -> None:
    """The buttons under a fix: `KEY NUMBER` plays its drill, and a third word shows the fix first."""
    key, number, *show = [*argument.split(), "", ""]
    fixes = json.loads(cache.get(turn.record, "exercise", key) or "[]") if key.startswith("drill-") else []
    if number not in map(str, range(len(fixes))):
        raise NotFound("That drill is no longer here. Try /speak again.")
    fix = fixes[int(number)]
    if any(show):
        turn.say(
            fix["text"], [("Play the drill", f"/drill {key} {number}")] * turn.services.speech.synthesiser.available
        )
        return
    try:
        path = await turn.services.speech.synthesiser.drill([Repeat(*step) for step in fix["drill"]], turn.meter)
        turn.say("Repeat in each pause.", audio=str(path))
    except BackendFailed:
        turn.say(sound.NO_AUDIO)
