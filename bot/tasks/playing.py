"""Play reference audio in a turn."""

from contextlib import suppress
from typing import NamedTuple

from bot.kernel.payloads import Payloads
from bot.kernel.turn import Choice, Turn
from bot.messages import Button
from bot.tasks.means import means_of
from engine import courses
from engine.errors import BackendFailed, InvalidArgument
from engine.lexicon import carriers, pinyin
from engine.lexicon.words import Word, has_han
from engine.spans import joined
from engine.wording import later, tr

TAIWAN_VOICE = "zh-TW-HsiaoChenNeural"
NO_AUDIO = later("(No audio just now.)")
LINES = Payloads("line", str, later("That line is no longer here."))


def voice_for(turn: Turn, text: str) -> str:
    """Empty for the usual voice of the text's language."""
    return TAIWAN_VOICE if has_han(text) and turn.preferences.region == "taiwan" else ""


async def reference(turn: Turn, text: str, slow: bool = False, voice: str = "") -> str | None:
    """The path of a recording of the text, or None if no back end can make one."""
    try:
        recording = await turn.services.speech.synthesiser.speak(text, turn.meter, voice_for(turn, text) or voice, slow)
    except (BackendFailed, InvalidArgument):
        return None
    return str(recording.path)


async def offered(turn: Turn, text: str, voice: str = "", slow: bool = False) -> str | None:
    """The same for audio that was not asked for, which a learner who cannot listen does not get."""
    return await reference(turn, text, slow, voice) if text and means_of(turn).listening else None


def buttons_to_hear(turn: Turn, label: str, text: str) -> list[Choice]:
    """A button that plays the text, if there is a text and audio to be had."""
    if not (text and turn.services.speech.synthesiser.available):
        return []
    return [(label, f"/listen {LINES.keep(turn, text)}")]


async def play_kept(turn: Turn, argument: str) -> None:
    """The button of `buttons_to_hear`. A further word plays it slowly."""
    key, _, slow = argument.partition(" ")
    text = LINES.get(turn, key)
    was_played = await play(turn, text, caption=text, slow=bool(slow))
    if was_played and not slow:
        turn.messages[-1].buttons.append(Button(tr("Slow"), f"/listen {key} slow"))


class WordAudio(NamedTuple):
    """A recording of a word, if there is one, and a line on what else it holds."""

    path: str | None
    note: str = ""


async def of_word(turn: Turn, word: Word, slow: bool = False) -> WordAudio:
    if not turn.services.speech.synthesiser.available:
        return WordAudio(None)
    if forced := await _in_its_own_reading(turn, word, slow):
        return WordAudio(forced)
    played = carriers.carrier(turn.lexicon, word.hanzi, word.pinyin)
    path = await reference(turn, played, slow)
    if path and played != word.hanzi and word.hanzi in played:
        return WordAudio(path, tr("Heard in: {phrase}", phrase=turn.display.short(played)))
    return WordAudio(path)


async def _in_its_own_reading(turn: Turn, word: Word, slow: bool) -> str | None:
    """A word with several readings, where the voice can be held to one. A lone light syllable cannot be said."""
    if not word.pinyin or len(turn.lexicon.readings(word.hanzi)) < 2:
        return None
    spoken = courses.MANDARIN.spoken_form(turn.lexicon, word)
    if spoken[0].tone == pinyin.NEUTRAL or any(syllable.base == "r" for syllable in spoken):
        return None
    reading = [syllable.numbered for syllable in spoken]
    with suppress(BackendFailed):
        synthesiser = turn.services.speech.synthesiser
        return str(
            (await synthesiser.speak_as(word.hanzi, reading, turn.meter, voice_for(turn, word.hanzi), slow)).path
        )
    return None


async def play_word(turn: Turn, word: Word, caption: str, slow: bool = False) -> None:
    audio = await of_word(turn, word, slow)
    turn.say(joined("\n", [caption, audio.note]) if audio.path else tr(NO_AUDIO), audio=audio.path)


async def play(turn: Turn, text: str, caption: str, slow: bool = False) -> bool:
    """Send a recording of the text, or say that there is none. Gives whether there was one."""
    recording = await reference(turn, text, slow)
    turn.say(caption if recording else tr(NO_AUDIO), audio=recording)
    return recording is not None
