"""What a learner's turn is, when it is not simply an answer."""

import re
from typing import Literal

Intent = Literal["leave", "pause", "repeat", "change", "hurt", "robot", "answer"]
SHORT_REMARK = 16
_PATTERNS: dict[Intent, str] = {
    "leave": (
        r"^\W*(ok(ay)?\W+)?(stop|quit)( please)?\W*$|\b(good ?bye|bye)\b(\W+(bye|teacher|now|see"
        r" you.*))*\W*$|^\W*(sorry\W+)?(good ?bye|bye|see you)\b"
        r"|\bi (have to|need to|must|want to|got to|gotta) (go|leave|stop)( now\b|\W*$|\s*[,.!])"
        r"|\b((can|may|could) (we|i)|let'?s|please) (stop|finish|end)( the lesson| the class| here| now| for today)*("
        r" please)?\W*$"
    ),
    "pause": (
        r"^\W*(please\W+)?(wait( a (moment|minute|second))?|pause|one (moment|minute)|just a (moment|minute)|brb|i'?m"
        r" back|i am back)\W*(please\W*)?$"
    ),
    "repeat": (
        r"\b(speak|talk) (more )?slow|^\W*((this|it)( question)? is )?too (fast|difficult|hard)\W*$"
        r"|\b(say (it |that )?again|repeat|pardon|(don'?t|do not|can'?t) understand( (the|this|your) question| you| it|"
        r" that)?\W*$|(don'?t|do not) understand (the|this|your) question"
        r"|what do you mean|what (does|is) (it|that|this)( word)? mean|what'?s (that|it)"
        r" mean)|^\W*(what|sorry|huh)\s*\?+$|^\?+$"
    ),
    "change": (
        r"\b((change|another|different|new) (the )?topic|talk about something else|(don'?t|do not) want to talk"
        r" about|(can|could|shall) we talk about|let'?s talk about|i want to talk about)\b"
        r"|^\W*(this|it) is (so |very |too )?boring\W*$"
    ),
    "robot": r"\bare you (an? )?(real )?(robot|ai|bot|human|person|real|machine|computer)\b",
}
_HURT = re.compile(
    r"\b(my|our) (?!phone|battery|computer|laptop|character|plant)(\w+ ){1,2}(died|dead|passed away|is (very"
    r" )?(ill|sick)|is in (the )?hospital)\b"
    r"|\bi (am|'m|was) crying\b|\bi cried\b|\bparents (are |got |get |will )?(divorc|fight)|\bi (have|got) no"
    r" friends?\b|\bi(?: am|'m| feel) (very |so )?lonely\b",
    re.IGNORECASE,
)
_WORD_QUESTION = re.compile(
    r"(?:what does|what is the meaning of|what'?s the meaning of) \W?([a-z-]+)\W?(?: means?)?\W*$|what(?: is|'s)"
    r" \W?([a-z-]+)\W?(?: means?\W*|\?)$"
)


def intent_of(text: str) -> Intent:
    """Only a short remark is taken as a request: "I said goodbye" inside a story is not one."""
    text = text.lower().replace("’", "'")
    if _HURT.search(text):
        return "hurt"
    asking = len(text.split()) <= SHORT_REMARK and not re.search(
        r"\b(said|say|says|saying|waved) (good ?bye|bye)", text
    )
    return next((intent for intent, pattern in _PATTERNS.items() if asking and re.search(pattern, text)), "answer")


def word_asked_about(text: str) -> str:
    asked = _WORD_QUESTION.search(text.lower().replace("’", "'"))
    word = asked[1] or asked[2] if asked else ""
    return "" if word in ("it", "that", "this", "yours") else word
