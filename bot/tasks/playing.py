"""Play reference audio in a turn."""

from typing import NamedTuple

from bot.kernel.turn import Turn
from engine.errors import BackendFailed, InvalidArgument
from engine.lexicon import carriers
from engine.lexicon.words import Word, has_han
from engine.spans import joined
from engine.wording import later, tr

TAIWAN_VOICE = "zh-TW-HsiaoChenNeural"
NO_AUDIO = later("(No audio just now.)")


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


class WordAudio(NamedTuple):
    """A recording of a word, if there is one, and a line on what else it holds."""

    path: str | None
    note: str = ""


async def of_word(turn: Turn, word: Word, slow: bool = False) -> WordAudio:
    if not turn.services.speech.synthesiser.available:
        return WordAudio(None)
    played = carriers.carrier(turn.lexicon, word.hanzi, word.pinyin)
    path = await reference(turn, played, slow)
    if path and played != word.hanzi and word.hanzi in played:
        return WordAudio(path, tr("Heard in: {phrase}", phrase=turn.display.short(played)))
    return WordAudio(path)


async def play_word(turn: Turn, word: Word, caption: str, slow: bool = False) -> None:
    audio = await of_word(turn, word, slow)
    turn.say(joined("\n", [caption, audio.note]) if audio.path else tr(NO_AUDIO), audio=audio.path)


async def play(turn: Turn, text: str, caption: str, slow: bool = False) -> bool:
    """Send a recording of the text, or say that there is none. Gives whether there was one."""
    recording = await reference(turn, text, slow)
    turn.say(caption if recording else tr(NO_AUDIO), audio=recording)
    return recording is not None
