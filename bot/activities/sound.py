"""Sound in a turn: reading a voice note, and playing reference audio."""

from contextlib import suppress

from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.views.words import clip
from engine.errors import BackendFailed, InvalidArgument, ToolMissing
from engine.practice.evaluation import Said
from engine.speech import audio
from engine.speech.service import NOTE_SECONDS

NO_AUDIO = "(No audio just now.)"


async def receive(turn: Turn, note: Attachment, max_seconds: float) -> bytes:
    """The note's samples. Raises BadAudio."""
    if note.seconds > max_seconds + 1 or note.size > audio.MAX_AUDIO_BYTES:
        raise audio.too_long(max_seconds)
    data = await turn.services.fetch(note)
    pcm = await audio.decode(data, max_seconds)
    with suppress(OSError):
        turn.keep(
            "recordings", f"{turn.record.now:%Y%m%d-%H%M%S}.{'ogg' if data.startswith(b'OggS') else 'audio'}", data
        )
    return pcm


async def transcribe(turn: Turn, note: Attachment, language: str) -> Said:
    """Raises an error that tells the learner what to do instead."""
    if not turn.services.speech.recognisers:
        raise ToolMissing("I can't turn speech into text on this bot, so please type this one.")
    try:
        transcript = await turn.services.speech.transcribe(
            await receive(turn, note, NOTE_SECONDS), language, turn.meter
        )
    except BackendFailed:
        raise BackendFailed("I can't turn speech into text just now, so please type this one.") from None
    if not transcript.text:
        raise InvalidArgument("I heard nothing in that recording. Record it again, or type it.")
    return Said(transcript.text, spoken=True, doubtful=transcript.doubtful)


async def hear(turn: Turn, note: Attachment, language: str) -> Said:
    said = await transcribe(turn, note, language)
    turn.say(f"I heard: {turn.display.short(clip(said.text, 120))}")
    return said


async def reference(turn: Turn, text: str, slow: bool = False) -> str | None:
    """The path of a recording of the text, or None if no back end can make one."""
    try:
        return str((await turn.services.speech.synthesiser.speak(text, turn.meter, slow=slow)).path)
    except (BackendFailed, InvalidArgument):
        return None
