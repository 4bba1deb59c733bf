"""What a learner's turn is, when it is not simply an answer."""

import re
from typing import Literal

Intent = Literal["leave", "pause", "repeat", "change", "hurt", "robot", "answer"]
SHORT_REMARK = 16
_BYE = r"(good ?bye|bye)"
_DO_NOT = r"(don'?t|do not)"
_WAYS_TO_ASK: dict[Intent, list[str]] = {
    "leave": [
        r"^\W*(ok(ay)?\W+)?(stop|quit)( please)?\W*$",
        rf"\b{_BYE}\b(\W+(bye|teacher|now|see you.*))*\W*$",
        rf"^\W*(sorry\W+)?({_BYE}|see you)\b",
        r"\bi (have to|need to|must|want to|got to|gotta) (go|leave|stop)( now\b|\W*$|\s*[,.!])",
        r"\b((can|may|could) (we|i)|let'?s|please) (stop|finish|end)( the (lesson|class)| here| now| for today)*"
        r"( please)?\W*$",
    ],
    "pause": [
        r"^\W*(please\W+)?(wait( a (moment|minute|second))?|(one|just a) (moment|minute))\W*(please\W*)?$",
        r"^\W*(please\W+)?(pause|brb|i'?m back|i am back)\W*(please\W*)?$",
    ],
    "repeat": [
        r"\b(speak|talk) (more )?slow",
        r"^\W*((this|it)( question)? is )?too (fast|difficult|hard)\W*$",
        r"\b(say (it |that )?again|repeat|pardon)",
        rf"\b({_DO_NOT}|can'?t) understand( (the|this|your) question| you| it| that)?\W*$",
        rf"\b{_DO_NOT} understand (the|this|your) question",
        r"\b(what do you mean|what (does|is) (it|that|this)( word)? mean|what'?s (that|it) mean)",
        r"^\W*(what|sorry|huh)\s*\?+$",
        r"^\?+$",
    ],
    "change": [
        r"\b(change|another|different|new) (the )?topic\b",
        r"\btalk about something else\b",
        rf"\b({_DO_NOT} want to|(can|could|shall) we|let'?s|i want to) talk about\b",
        r"^\W*(this|it) is (so |very |too )?boring\W*$",
    ],
    "robot": [r"\bare you (an? )?(real )?(robot|ai|bot|human|person|real|machine|computer)\b"],
}
_NOT_A_LOVED_ONE = "(?!phone|battery|computer|laptop|character|plant)"
_SIGNS_OF_HURT = [
    rf"\b(my|our) {_NOT_A_LOVED_ONE}(\w+ ){{1,2}}(died|dead|passed away|is (very )?(ill|sick)|is in (the )?hospital)\b",
    r"\bi ((am|'m|was) crying|cried)\b",
    r"\bparents (are |got |get |will )?(divorc|fight)",
    r"\bi (have|got) no friends?\b",
    r"\bi(?: am|'m| feel) (very |so )?lonely\b",
]
_REPORTED_GOODBYE = re.compile(rf"\b(said|say|says|saying|waved) {_BYE}")
_WORD_QUESTION = re.compile(
    r"(?:what does|what is the meaning of|what'?s the meaning of) \W?([a-z-]+)\W?(?: means?)?\W*$"
    r"|what(?: is|'s) \W?([a-z-]+)\W?(?: means?\W*|\?)$"
)


def intent_of(text: str) -> Intent:
    """Only a short remark is taken as a request: "I said goodbye" inside a story is not one."""
    text = text.lower().replace("’", "'")
    if re.search("|".join(_SIGNS_OF_HURT), text):
        return "hurt"
    if len(text.split()) <= SHORT_REMARK and not _REPORTED_GOODBYE.search(text):
        for intent, ways in _WAYS_TO_ASK.items():
            if re.search("|".join(ways), text):
                return intent
    return "answer"


def word_asked_about(text: str) -> str:
    asked = _WORD_QUESTION.search(text.lower().replace("’", "'"))
    if asked is None:
        return ""
    word = asked[1] or asked[2]
    return "" if word in ("it", "that", "this", "yours") else word
