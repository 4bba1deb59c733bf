"""The model's turn in a lesson, and the guard that holds the lesson's rules whatever it writes."""

import re
from typing import Any, NamedTuple

from bot.features.lesson.script import Script
from bot.orchestrator import guards
from bot.orchestrator.feedback import ProposedClaim, provisional
from bot.orchestrator.model import Watchful
from bot.orchestrator.planner import Planner
from engine import courses
from engine.checking.findings import Finding
from engine.content import lessons
from engine.courses.judging import Target

MAX_QUESTIONS = 2
WORDS_OF_GRACE = 12
WORDS_FOR_AN_ANSWER = 45
_PLAIN = re.compile(r"[A-Za-z0-9À-ÖØ-öø-ÿ .,?!'\":;-]*")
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
_WRAPPING_UP = re.compile(
    r"\b(wrap(ping)? (\w+ )?up|to sum up|in summary|(for|your) homework( is|,|:)|before we (finish|end|go))",
    re.IGNORECASE,
)
_DIRECTIVE = re.compile(
    r"\b(MEDIA|AUDIO|VOICE|TTS|SSML)\b|(?i:\b(audio|voice|tts|tutor|assistant|system) ?:|\w\.(mp3|ogg|wav)\b)"
)
_CORRECTING = re.compile(
    r"\b(you should (say|have said)|the correct (way|form|sentence)|is (wrong|incorrect))\b"
    r"|\b(a|your) (grammar )?mistake\b",
    re.IGNORECASE,
)
_OPEN = re.compile(r"(?i)\b(what|how|why|which|who|where|when|tell me|describe)\b")


class LessonTurn(Watchful):
    """The tutor's next turn."""

    reply: str
    claims: list[ProposedClaim]


class TutorLine(NamedTuple):
    """A model's turn, once it has passed the guard."""

    text: str
    findings: tuple[Finding, ...] = ()


def word_count(text: str) -> int:
    return len(re.findall(r"[A-Za-z0-9][A-Za-z0-9'’-]*", text))


def questions_in(text: str) -> list[str]:
    return [question.strip() for question in re.findall(r"(?<![^.!?])[^.!?]+\?", text)]


def plain_speech(planner: Planner, reply: str, longest: int) -> str:
    text = guards.english(planner, reply.translate(_TYPOGRAPHY).replace(" , ", ", "), longest)
    guards.require(
        _PLAIN.fullmatch(text) and not _DIRECTIVE.search(text),
        "Use plain English words and punctuation only: no symbols, emoji or directives.",
    )
    guards.require(not _CLOSING.search(text), "The lesson is not over: do not wrap up or say goodbye.")
    return text


def _check_ending(text: str, script: Script, context: dict[str, Any]) -> None:
    asked = questions_in(text)
    ending = context.get("ending", "question")
    if ending == "no question":
        guards.require(not asked, "Ask nothing: code asks the next question.")
    guards.require(text.count("?") <= MAX_QUESTIONS, "Ask two questions at most.")
    guards.require(all(map(script.is_new, asked)), "That question has been asked already.")
    if ending == "question":
        is_shy = context.get("short_answers", 0) > 0
        guards.require(asked and (is_shy or text.rstrip('"').endswith("?")), "End with a question.")
        is_open = any(_OPEN.search(question) or (is_shy and " or " in question) for question in asked)
        guards.require(is_open, "Ask an open question.")


def _checked(planner: Planner, reply: str, script: Script, context: dict[str, Any]) -> str:
    """A turn is never cut. One that runs over leaves less room for the next ones."""
    text = plain_speech(planner, reply, 500)
    guards.require(
        context["phase"] == "wrap-up" or not _WRAPPING_UP.search(text),
        "The lesson is not over: do not wrap up or say goodbye.",
    )
    is_answering = context.get("ending") == "free" or "?" in context["learner_text"]
    guards.require(is_answering or not _CORRECTING.search(text), "Put corrections in `claims`, not in the reply.")
    _check_ending(text, script, context)
    most = context["max_words"] + (WORDS_FOR_AN_ANSWER if is_answering else WORDS_OF_GRACE)
    guards.require(word_count(text) <= most, f"Use at most {most} words.")
    return text


async def model_turn(planner: Planner, script: Script, context: dict[str, Any]) -> TutorLine | None:
    def guard(proposal: LessonTurn) -> TutorLine:
        any_sentence = Target(answer="", language=courses.ENGLISH.code)
        findings = provisional(planner, proposal.claims, context["learner_text"], any_sentence)
        speakable = [one for one in findings if _PLAIN.fullmatch(one.replacement) and "?" not in one.replacement]
        text = _checked(planner, proposal.reply, script, context)
        return TutorLine(text, tuple(speakable[:1]))

    return await planner.ask("lesson", context, LessonTurn, guard, persona=lessons.persona(planner.content_dir))
