"""Fetch a turn's voice note, and turn it into words."""

from bot.kernel.turn import Turn
from engine.courses.judging import Said
from engine.delivery import Delivery
from engine.errors import BackendFailed, InvalidArgument, ToolMissing
from engine.lexicon.script import to_simplified
from engine.speech import audio
from engine.speech.service import NOTE_SECONDS
from engine.wording import tr
from engine.worker import in_thread


async def receive(turn: Turn, max_seconds: float) -> bytes:
    """The note's samples. Raises BadAudio."""
    note = turn.incoming.voice
    assert note
    if note.seconds > max_seconds + 1 or note.size > audio.MAX_AUDIO_BYTES:
        raise audio.too_long(max_seconds)
    if turn.recording.pcm:
        return turn.recording.pcm
    data = await turn.services.fetch(note)
    turn.recording.pcm = await audio.decode(data, max_seconds)
    suffix = "ogg" if data.startswith(b"OggS") else "audio"
    try:
        turn.recording.path = await in_thread(
            turn.keep, "recordings", f"{turn.record.now:%Y%m%d-%H%M%S}.{suffix}", data
        )
    except OSError:
        turn.say(tr("(I couldn't keep a copy of that recording; my disk may be full.)"))
    return turn.recording.pcm


async def transcribe(turn: Turn, language: str) -> Said:
    """The note's words in that language. Raises an error that tells the learner what to do instead."""
    speech = turn.services.speech
    if language in turn.recording.transcripts:
        return turn.recording.transcripts[language]
    if not speech.recognisers:
        raise ToolMissing(tr("I can't turn speech into text on this bot, so please type this one."))
    try:
        transcript = await speech.transcribe(await receive(turn, NOTE_SECONDS), language, turn.meter)
    except BackendFailed:
        raise BackendFailed(tr("I can't turn speech into text just now, so please type this one.")) from None
    if not transcript.text:
        raise InvalidArgument(tr("I heard nothing in that recording. Record it again, or type it."))
    turn.recording.delivery = transcript.delivery or turn.recording.delivery
    # A recogniser writes either script as it pleases, and the learner's own is put on when the words are shown.
    text = to_simplified(turn.lexicon, transcript.text)
    turn.recording.transcripts[language] = Said(text, spoken=True, doubtful=transcript.doubtful)
    return turn.recording.transcripts[language]


async def delivery_of(turn: Turn, said: Said, may_spend: bool = True) -> Delivery:
    """How the note's English came across. With `may_spend`, Azure may be asked."""
    speech = turn.services.speech
    if turn.recording.delivery and speech.azure is None:
        return turn.recording.delivery
    return await speech.judge_free_english(turn.recording.pcm, said.text, turn.meter, may_spend)
