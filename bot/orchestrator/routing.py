"""Free text outside an activity: what does the learner want?"""

import re
from typing import Literal

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from engine.content import library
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
_ASKS = (
    (
        (
            r"\b(?:how (?:do|can|would) (?:you|i) say|how to say|translate|look up|what(?:'s| is) the (?:chinese|word)"
            r" for) (.+?)(?: in (?:chinese|mandarin))?$"
        ),
        "word",
    ),
    (r"\b(?:what(?:'s| is)) (.+?) in (?:chinese|mandarin)$", "word"),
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
)


class Route(BaseModel):
    """`reply` is the model's own answer to a question, for the intent `answer`."""

    intent: Intent
    argument: str
    reply: str


def built_in_route(planner: Planner, text: str) -> Route:
    asked = " ".join(text.lower().replace("’", "'").split()).strip("?!.？。 ")
    asked = re.sub(r"(?:turn|switch) (on|off) (?:the )?pinyin", r"pinyin \1", asked)
    chinese = " ".join(HAN_RUN.findall(text))
    about_use = re.search(r"\b(for|use|used|difference|vs|explain|when|why|work|grammar)\b", asked)
    if (
        planner.record.preferences.course == "zh"
        and about_use
        and not re.search(r"\b(test|quiz|story|word for|chinese for)\b", asked)
    ):
        subject = chinese or next(
            iter(re.findall(r"\b(?:what's|what is|use|explain|does) (\w+(?: words?)?)", asked)), ""
        )
        if subject and library.find_grammar(subject):
            return Route(intent="explain", argument=subject, reply="")
    for pattern, intent in _ASKS:
        if found := re.search(pattern, asked):
            argument = chinese if intent == "speak" else next((group for group in found.groups() if group), "")
            argument = "reminder " + "".join(re.findall(r"\bat (.+)", asked)) if argument == "remind" else argument
            intent = (
                "review"
                if intent == "english" and planner.record.preferences.course == "zh" and "english" not in asked
                else intent
            )
            return Route.model_validate({"intent": intent, "argument": argument.strip("\"'“” "), "reply": ""})
    is_word = chinese or (re.fullmatch(r"[\w'-]+( [\w'-]+)?", asked) and asked not in ("ok", "okay", "yes", "no"))
    typed = pinyin.parse(asked)
    return Route(
        intent="word" if asked and (is_word or (typed and any(s.tone for s in typed))) else "help",
        argument=chinese or asked,
        reply="",
    )


async def route(planner: Planner, text: str) -> Route:
    course = planner.record.preferences.course

    def guard(proposal: Route) -> Route:
        guards.require(len(proposal.argument) <= 80, "Keep the argument short.")
        if proposal.intent != "answer":
            # Only the learner's own words may change a setting or confirm an erasure.
            kept = "" if proposal.intent in ("settings", "export", "forget") else proposal.argument
            return Route(intent=proposal.intent, argument=kept, reply="")
        guards.require(course == "zh" or not has_han(proposal.reply), "Reply in English only.")
        return proposal.model_copy(update={"reply": guards.fit_text(planner, proposal.reply, 400)})

    return await planner.ask(
        "route", {"learner_text": text, "topics": library.TOPICS}, Route, guard, tools=True
    ) or built_in_route(planner, text)
