"""Sound in a turn: reading a voice note, and playing reference audio."""

from typing import NamedTuple

from bot.kernel.turn import NotATry, Turn
from bot.messages import Attachment
from bot.orchestrator import asks, tries
from bot.views.words import clip
from engine import courses
from engine.courses.course import Course
from engine.courses.judging import Said
from engine.errors import BackendFailed, InvalidArgument, ToolMissing, YidianError
from engine.lexicon import carriers
from engine.lexicon.words import Word, has_han
from engine.spans import joined
from engine.speech import audio
from engine.speech.service import NOTE_SECONDS
from engine.wording import later, tr
from engine.worker import in_thread

SHORTEST_QUESTION = 8
TAIWAN_VOICE = "zh-TW-HsiaoChenNeural"
NO_AUDIO = later("(No audio just now.)")


async def receive(turn: Turn, note: Attachment, max_seconds: float) -> bytes:
    """The note's samples. Raises BadAudio."""
    if note.seconds > max_seconds + 1 or note.size > audio.MAX_AUDIO_BYTES:
        raise audio.too_long(max_seconds)
    if turn.pcm:
        return turn.pcm
    data = await turn.services.fetch(note)
    pcm = await audio.decode(data, max_seconds)
    suffix = "ogg" if data.startswith(b"OggS") else "audio"
    try:
        await in_thread(turn.keep, "recordings", f"{turn.record.now:%Y%m%d-%H%M%S}.{suffix}", data)
    except OSError:
        turn.say(tr("(I couldn't keep a copy of that recording; my disk may be full.)"))
    turn.pcm = pcm
    return pcm


async def transcribe(turn: Turn, note: Attachment, language: str) -> Said:
    """Raises an error that tells the learner what to do instead."""
    speech = turn.services.speech
    if not speech.recognisers:
        raise ToolMissing(tr("I can't turn speech into text on this bot, so please type this one."))
    try:
        pcm = await receive(turn, note, NOTE_SECONDS)
        transcript = await speech.transcribe(pcm, language, turn.meter)
    except BackendFailed:
        raise BackendFailed(tr("I can't turn speech into text just now, so please type this one.")) from None
    if not transcript.text:
        raise InvalidArgument(tr("I heard nothing in that recording. Record it again, or type it."))
    return Said(transcript.text, spoken=True, doubtful=transcript.doubtful)


async def hear(turn: Turn, note: Attachment, language: str) -> Said:
    """Transcribe a note, and show the learner what was heard."""
    said = await transcribe(turn, note, language)
    turn.say(tr("I heard: {text}", text=turn.display.short(clip(said.text, 120))))
    return said


async def as_request(turn: Turn, note: Attachment, course: Course) -> Said | None:
    """The note's words in that language, if they can be had and are a question or a request."""
    if not turn.services.speech.can_transcribe:
        return None
    try:
        said = await transcribe(turn, note, course.code)
    except YidianError:
        return None
    ask = asks.recognise(turn.lexicon, said.text, may_guess=False)
    is_question = asks.is_question(said.text) and not said.doubtful and len(said.text) > SHORTEST_QUESTION
    return said if is_question or (ask and ask.kind not in asks.SMALL_TALK) else None


async def listen_for_an_aside(turn: Turn, note: Attachment) -> None:
    """For a task that takes a recording as it is. Raises NotATry if the learner asked something instead."""
    for course in dict.fromkeys([courses.ENGLISH, turn.course]):
        said = await as_request(turn, note, course)
        if said and not (turn.open_task and tries.is_the_subject(turn.lexicon, turn.open_task, said.text)):
            raise NotATry(said)


def voice_for(turn: Turn, text: str) -> str:
    """Empty for the usual voice of the text's language."""
    return TAIWAN_VOICE if has_han(text) and turn.preferences.region == "taiwan" else ""


async def reference(turn: Turn, text: str, slow: bool = False) -> str | None:
    """The path of a recording of the text, or None if no back end can make one."""
    try:
        recording = await turn.services.speech.synthesiser.speak(text, turn.meter, voice_for(turn, text), slow)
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
