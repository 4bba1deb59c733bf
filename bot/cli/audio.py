"""JSON commands on audio."""

from typing import Any

from bot.cli.calls import Call, Data, command, flag, path
from bot.views import pictures
from engine import courses
from engine.course_codes import DEFAULT_CODE
from engine.errors import AuthFailed, InvalidArgument, ToolMissing
from engine.files import read_input
from engine.lexicon import pinyin
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.sandhi import Spoken, speak
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han
from engine.speech import audio
from engine.speech.assessment import Assessment
from engine.speech.assessors import Scored
from engine.speech.service import NOTE_SECONDS, PHRASE_SECONDS
from engine.speech.synthesis import LONGEST_SECONDS, full_voice
from engine.store import learners

FORMATS = list(audio.MIME)
LONGEST_CONVERSION = 3600
LONGEST_REFERENCE = 60


def _format(call: Call, default: str) -> Any:
    suffix = call.args.out.suffix[1:].lower() if call.args.out else ""
    chosen = getattr(call.args, "format", None) or {"": default, "oga": "ogg", "opus": "ogg"}.get(suffix, suffix)
    if chosen not in FORMATS:
        raise InvalidArgument(f"--out must end in .{', .'.join(FORMATS)}, not .{suffix}.")
    return chosen


@command("audio convert", path("--in"), path("--out", required=False), flag("--format", choices=FORMATS))
def convert(call: Call) -> Data:
    """To 16 kHz mono."""
    audio_format = _format(call, "wav")
    pcm = call.run(audio.decode(read_input(call.args.source), LONGEST_CONVERSION))
    content = call.run(audio.encode(pcm, audio_format))
    out = call.save(call.args.out, f"converted.{audio_format}", content, "converted_audio")
    return {"in": str(call.args.source), "out": out, "format": audio_format, "backend": {"id": "ffmpeg"}}


@command(
    "audio tts",
    flag("--text", required=True),
    flag("--voice", default=""),
    path("--out", required=False),
    flag("--slow", action="store_true"),
)
def tts(call: Call) -> Data:
    """Reference audio, in the format of --out's suffix."""

    args = call.args
    audio_format = _format(call, "ogg")
    made = call.run(call.app.speech.synthesiser.speak(args.text, call.meter, args.voice, args.slow))
    content = made.path.read_bytes()
    if audio_format != "ogg":
        content = call.run(audio.encode(call.run(audio.decode(content, LONGEST_SECONDS)), audio_format))
    out = call.save(args.out, f"speech.{audio_format}", content, "tts_audio")
    return {"text": args.text, "voice": full_voice(args.voice, args.text), "out": out, "backend": {"id": made.backend}}


def _target(call: Call) -> list[Spoken]:
    text = call.args.ref_text
    given = call.args.ref_pinyin
    tokens = analyse(call.app.lexicon, text[:1000])
    if not given:
        return speak(tokens) if has_han(text) else []
    syllables = (pinyin.numbered(given) or "").split()
    if not any(syllable.tone for syllable in pinyin.parse(given) or []):
        raise InvalidArgument(f'--ref-pinyin {given!r} is not pinyin with tones, such as "ni3 hao3".')
    if len(syllables) != sum(len(token.reading.split()) for token in tokens):
        if has_han(text):
            raise InvalidArgument("--ref-pinyin must have one syllable for each character of --ref-text.")
        return speak([Token("", "", 0, " ".join(syllables))])
    as_given = []
    for token in tokens:
        own = [syllables.pop(0) for _ in token.reading.split()]
        as_given.append(token._replace(reading=" ".join(own)))
    return speak(as_given)


@command("audio process-voice", path("--in"), flag("--ref-text", required=True), flag("--ref-pinyin"))
def process_voice(call: Call) -> Data:
    """Judge a recording of a known phrase. No grade is stored; the learner's pitch range is used if it is known."""

    reference = call.args.ref_text
    target = _target(call)
    record = call.record
    if not any(map(str.isalnum, reference)) or len(target) > LONGEST_REFERENCE:
        raise InvalidArgument(f"--ref-text must be a phrase of at most {LONGEST_REFERENCE} syllables.")
    pcm = call.run(audio.decode(read_input(call.args.source), PHRASE_SECONDS))
    usual_level = learners.usual_voice_level(record.db, record.learner)
    scored = call.run(call.app.speech.score(pcm, reference, target, usual_level, call.meter))
    if not (target or scored.assessment or isinstance(scored.azure_problem, AuthFailed)):
        if whisper := call.app.wanted_whisper:
            whisper.prepare()
        heard = call.run(call.app.speech.judge_english(pcm, reference, is_read=True))
        if heard.clarity is not None:
            english = heard.model_dump(include={"clarity", "fluency", "pauses"})
            data = _voice_data(call, scored) | {"english": english | {"words_a_minute": heard.words_a_minute}}
            return data | {"backend": data["backend"] | {"id": "english-scorer"}}
    if isinstance(scored.azure_problem, AuthFailed) or not (scored.assessment or scored.hearing):
        raise scored.azure_problem or ToolMissing(
            "English pronunciation needs the whisper extra with its small model, or AZURE_SPEECH_KEY."
        )
    if scored.assessment and not scored.assessment.usable:
        raise audio.BadAudio("not_recognised", "Azure could not find the phrase in that recording.")
    return _voice_data(call, scored)


def _voice_data(call: Call, scored: Scored) -> Data:

    assessment = scored.assessment or Assessment(reference_text=call.args.ref_text)
    if scored.hearing:
        call.save(None, "pitch.png", pictures.pitch(scored.hearing), "pitch_picture")
    return {
        "ref_text": call.args.ref_text,
        "backend": {
            "id": "azure" if scored.assessment else "tone-scorer",
            "problem": scored.azure_problem and str(scored.azure_problem),
        },
        "doubt": scored.disagreement(call.args.ref_text) or None,
        "transcript": {"text": assessment.transcript_text},
        "assessment": assessment.model_dump(),
        "tones": [tone.model_dump(exclude={"word"}) for tone in scored.hearing.tones] if scored.hearing else [],
        "sounds": [sound.model_dump(exclude={"contrast"}) for sound in scored.sounds],
    }


@command("audio transcribe", path("--in"), flag("--lang", choices=list(courses.BY_CODE), default=DEFAULT_CODE))
def transcribe(call: Call) -> Data:
    """Speech to text, in simplified characters. Silence gives an empty text."""

    pcm = call.run(audio.decode(read_input(call.args.source), NOTE_SECONDS))
    heard = call.run(call.app.speech.transcribe(pcm, call.args.lang, call.meter, may_download=True))
    return {
        "text": to_simplified(call.app.lexicon, heard.text),
        "confidence": heard.confidence,
        "backend": {"id": heard.backend},
    }
