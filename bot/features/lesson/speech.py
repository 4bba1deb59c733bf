"""The tutor's words in a lesson: counted, and held to what a voice can say."""

import re

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner

PLAIN = re.compile(r"[A-Za-z0-9À-ÖØ-öø-ÿ .,?!'\":;-]*")
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": ", ", "–": "-", "…": "..."})
_WAYS_TO_CLOSE = [
    "good ?bye|bye|farewell|see you|take care|good night",
    "talk (to you )?(soon|later)",
    "(until|till) next",
    "(that'?s|that is) (all|it) for",
    "have a (nice|good|great|lovely) (day|evening|night|week)",
    "(lesson|class|time) is (over|up|finished|done)",
    "(end|finish|stop) (here|the lesson|our lesson)",
    "out of time",
]
_CLOSING = re.compile(rf"\b({'|'.join(_WAYS_TO_CLOSE)})\b", re.IGNORECASE)
_DIRECTIVE = re.compile(
    r"\b(MEDIA|AUDIO|VOICE|TTS|SSML)\b|(?i:\b(audio|voice|tts|tutor|assistant|system) ?:|\w\.(mp3|ogg|wav)\b)"
)


def word_count(text: str) -> int:
    return len(re.findall(r"[A-Za-z0-9][A-Za-z0-9'’-]*", text))


def questions_in(text: str) -> list[str]:
    return [question.strip() for question in re.findall(r"(?<![^.!?])[^.!?]+\?", text)]


def plain_speech(planner: Planner, reply: str, longest: int) -> str:
    text = guards.english(planner, reply.translate(_TYPOGRAPHY).replace(" , ", ", "), longest)
    guards.require(
        PLAIN.fullmatch(text) and not _DIRECTIVE.search(text),
        "Use plain English words and punctuation only: no symbols, emoji or directives.",
    )
    guards.require(not _CLOSING.search(text), "The lesson is not over: do not wrap up or say goodbye.")
    return text
