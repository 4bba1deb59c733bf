"""Free text outside an activity: what does the learner want?"""

import re
from typing import Literal

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from engine.content import library
from engine.courses.course import Feature
from engine.lexicon import pinyin
from engine.lexicon.words import HAN_RUN, has_han

Intent = Literal[
    "review",
    "speak",
    "story",
    "tones",
    "grammar",
    "scenario",
    "english",
    "word",
    "add",
    "progress",
    "hsk",
    "settings",
    "export",
    "forget",
    "help",
    "explain",
    "answer",
]
_IN_CHINESE = "in (?:chinese|mandarin)"
_HOW_TO_SAY = "how (?:do|can|would) (?:you|i) say|how to say|translate|look up"
_WORD_FOR = "what(?:'s| is) the (?:chinese|word) for"
# The first pattern that is found decides, and its first group that holds anything is the argument.
_ASKS: list[tuple[str, Intent]] = [
    (rf"\b(?:{_HOW_TO_SAY}|{_WORD_FOR}) (.+?)(?: {_IN_CHINESE})?$", "word"),
    (rf"\b(?:what(?:'s| is)) (.+?) {_IN_CHINESE}$", "word"),
    (r"\b(?:what does (.+?) mean|meaning of (.+))", "word"),
    (r"\b(?:delete|erase|forget) (?:all )?(?:my (?:data|account)|me|everything)", "forget"),
    (r"\bexport\b", "export"),
    (r"\b(pinyin (?:on|off))\b|\b(remind) me\b", "settings"),
    (r"^add (.+?)(?: to (?:my )?reviews?)?$", "add"),
    (
        r"\b(?:test|quiz|review|revise|flashcards?)\b(?:.*?\b(?:on|about) (?:my |the )?(.+?)(?: words| vocabulary)?$)?",
        "review",
    ),
    (r"\b(?:story|stories|something to read)\b(?:.*?\babout (.+))?", "story"),
    (r"\btones?\b", "tones"),
    (r"\b(?:role.?play|scenario|pretend)\b(?: (?:at|about|of))? ?(.*)", "scenario"),
    (r"\b(?:speak|speaking|pronounce|pronunciation)\b", "speak"),
    (r"\bgrammar\b", "grammar"),
    (r"^(?!.*\b(?:finish|end|stop)\b).*\blesson\b", "english"),
    (r"\b(?:progress|how am i doing|how many words)\b", "progress"),
    (r"\bhsk ?(\d)?", "hsk"),
    (r"\b(?:settings|time ?zone|remind|traditional)", "settings"),
    (r"\b(?:practi[sc]e|study|learn|teach me|start|go on|continue)\b", "review"),
]
_ABOUT_USE = re.compile(r"\b(for|use|used|difference|vs|explain|when|why|work|grammar)\b")
_ABOUT_SOMETHING_ELSE = re.compile(r"\b(test|quiz|story|word for|chinese for)\b")


class Route(BaseModel):
    """`reply` is the model's own answer to a question, for the intent `answer`."""

    intent: Intent
    argument: str
    reply: str


def _grammar_asked_about(asked: str, chinese: str) -> str:
    if not _ABOUT_USE.search(asked) or _ABOUT_SOMETHING_ELSE.search(asked):
        return ""
    named = re.search(r"\b(?:what's|what is|use|explain|does) (\w+(?: words?)?)", asked)
    subject = chinese or (named[1] if named else "")
    return subject if subject and library.find_grammar(subject) else ""


def _requested(planner: Planner, asked: str, chinese: str) -> Route | None:
    for pattern, intent in _ASKS:
        if found := re.search(pattern, asked):
            argument = chinese if intent == "speak" else next(filter(None, found.groups()), "")
            if argument == "remind":
                argument = "reminder " + "".join(re.findall(r"\bat (.+)", asked))
            # Outside the course that is taught in lessons, "a lesson" is a round.
            if intent == "english" and "english" not in asked and Feature.IMMERSION not in planner.course.features:
                intent = "review"
            return Route(intent=intent, argument=argument.strip("\"'“” "), reply="")
    return None


def _looks_like_a_word(asked: str) -> bool:
    is_short = re.fullmatch(r"[\w'-]+( [\w'-]+)?", asked) and asked not in ("ok", "okay", "yes", "no")
    return bool(is_short) or has_han(asked) or any(syllable.tone for syllable in pinyin.parse(asked) or [])


def built_in_route(planner: Planner, text: str) -> Route:
    asked = " ".join(text.lower().replace("’", "'").split()).strip("?!.？。 ")
    asked = re.sub(r"(?:turn|switch) (on|off) (?:the )?pinyin", r"pinyin \1", asked)
    chinese = " ".join(HAN_RUN.findall(text))
    if Feature.GRAMMAR_POINTS in planner.course.features and (subject := _grammar_asked_about(asked, chinese)):
        return Route(intent="explain", argument=subject, reply="")
    if requested := _requested(planner, asked, chinese):
        return requested
    return Route(intent="word" if _looks_like_a_word(asked) else "help", argument=chinese or asked, reply="")


async def route(planner: Planner, text: str) -> Route:
    def guard(proposal: Route) -> Route:
        guards.require(len(proposal.argument) <= 80, "Keep the argument short.")
        if proposal.intent == "answer":
            reply = guards.for_learners_of(planner.course)(planner, proposal.reply, 400, False)
            return Route(intent="answer", argument=proposal.argument, reply=reply)
        # Only the learner's own words may change a setting or confirm an erasure.
        argument = "" if proposal.intent in ("settings", "export", "forget") else proposal.argument
        return Route(intent=proposal.intent, argument=argument, reply="")

    data = {"learner_text": text, "topics": library.TOPICS}
    return await planner.ask("route", data, Route, guard, tools=True) or built_in_route(planner, text)
