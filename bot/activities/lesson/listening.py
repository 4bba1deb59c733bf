"""What a learner's turn is, when it is not simply an answer."""

import re
from typing import Literal

Intent = Literal[
    "leave", "pause", "repeat", "change", "hurt", "robot", "homework", "game", "time", "why", "shy", "tired", "chinese",
    "question", "answer",
]  # fmt: skip
SHORT_REMARK = 16
_BYE = r"(good ?bye|bye)"
_DO_NOT = r"(don'?t|do not)"
_TALK_WITHOUT_ABOUT = r"can we talk (?!about|in\b|more|slow|later|again|now|english|chinese|to\b|tomorrow|like\b)"
_IN_CHINESE = {
    r"^\W*([A-Za-z][A-Za-z' -]*?)\W*是?(?:什么|啥)(?:意思)?\W*$": r"what does \1 mean?",
    r"^(\w+?)(?:用?英[语文])?怎么说\W*$": r"how do I say \1?",
}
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
    "question": [r"^\W*(what|which)( is| was)?( the| your)?( last)? question\W*$"],
    "repeat": [
        r"\b(speak|talk|say( it)?) (more |a little )?(slow|eas[iy]|simpl)",
        r"^\W*((this|it)( question)? is )?(too|so) (fast|difficult|hard)\W*$",
        r"^(太难了|我?(听|看)?不懂|我?不明白|什么意思)\W*$",
        r"\b(say (it |that )?again|repeat|pardon)",
        rf"\b({_DO_NOT}|can'?t) understand( (the|this|your) question| you| it| that)?\W*$",
        rf"\b{_DO_NOT} understand (the|this|your) question",
        r"\b(what do you mean|what (does|is) (it|that|this)( word)? mean|what'?s (that|it) mean)",
        r"^\W*(what|sorry|huh)\s*\?+$",
        r"^\?+$",
    ],
    "change": [
        r"\b(change|another|different|new) (the )?(topic|subject)\b(?! at school| this)",
        r"\btalk about something else\b",
        rf"\b({_DO_NOT} want to|(can|could|shall) we|let'?s|i want to) talk about\b",
        rf"\b{_TALK_WITHOUT_ABOUT}\w",
        r"^\W*(this|it) is (so |very |too )?boring\W*$",
    ],
    "homework": [
        r"\b(hear|check|read|tell you|show you|listen to)\b.*\bhomework\b",
        r"\bhomework\b.*\b(hear|check|listen)\b",
    ],
    "game": [r"\b((can|could|shall) we|let'?s|i want to) play (a |some )?(\w+ )?games?\b"],
    "time": [
        r"\bhow (much time|many minutes|long)\b.*\b(left|more|lesson|class)\b",
        r"\b(when|how long|what time)( \w+)? (we|lesson|class|it|this|the)\b.*\b(finish|end|over)\w*\W*$",
        r"\bhow (much|long|many) (time|minutes)\b.*\bwe\b.*\bhave\b",
        r"还有(多久|几分钟)|几点下课|什么时候(下课|结束)",
    ],
    "why": [r"^\W*(but\W+|teacher\W+)?why\b.*\b(say|wrong|not|use|must)\b", r"^\W*why\W*$"],
    "shy": [
        r"\bmy english is ((so|very|too|really) )?(bad|poor|not (very )?good|terrible)",
        r"\bis my english ((so|very|too) )?(bad|poor|good|ok)",
        r"\bi(?: am|'m) (not good|bad) at english",
    ],
    "tired": [r"\bi (don'?t|do not) want (to )?(talk|speak|say)( any ?more| now)?\W*$", "不想(说|上|学|聊)"],
    "chinese": [r"\b(you|we|i) (speak|say|use|talk)( in)? chinese", "[说讲用]中文"],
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
# These count as a question inside a long turn too.
_ASKED_IN_PASSING: tuple[Intent, ...] = ("change", "time", "repeat", "shy", "robot")
_REPORTED_GOODBYE = re.compile(rf"\b(said|say|says|saying|waved) {_BYE}")
_WORD_QUESTION = re.compile(
    r"(?:what does|what is the meaning of|what'?s the meaning of) \W?([a-z-]+)\W?(?: means?)?\W*$"
    r"|what(?: is|'s) \W?([a-z-]+)\W?(?: means?\W*|\?)$"
    r"|(?:what means?|example (?:of|for|with)) \W?([a-z-]+)\W*$"
)

_QUESTION_OPENING = re.compile(
    r"(?i)(?:^|[.!,] )\W*(?:teacher\W+)?"
    r"(?:(?:what|why|where|who|which|how) (?:is|are|was|do|does|did|can|to|about)|what's"
    r"|how (?:many|much|long|old)|(?:do|did|can|could|are|have|will|would) (?:you|we)|(?:can|should) i"
    r"|is (?:it|there))\b"
    r"[^.!]*$"
)
_NAMED_SUBJECT = re.compile(
    rf"(?i)\b(?:talk about |{_TALK_WITHOUT_ABOUT})([a-z0-9][a-z0-9' -]{{1,40}}?)"
    r"(?: please| now| today| instead)*\W*$"
)
_NO_SUBJECT = re.compile(
    r"(?i)(don'?t|do not|not) want to talk|talk about (something|anything|other|another|it|this|that|you)\b"
)
_STARTERS = [
    (r"what(?: is|'s) your ([a-z ]+?)(?:,|\?| and )", "My {} is"),
    (r"\b(?:what|which|where|when|who)\b[a-z ]* would you ([a-z]+(?: to [a-z]+)?)", "I would {}"),
    (r"\b(?:what|which|where|when|who)\b[a-z ]* do you (?!think)((?:usually |often )?[a-z]+(?: to [a-z]+)?)", "I {}"),
    (r"\bhow (?:do|did) you feel", "I feel"),
    (r"^why\b", "I think it is because"),
]


def asked_in_english(text: str) -> str:
    """A question about a word that was framed in Chinese."""
    for frame, english in _IN_CHINESE.items():
        text = re.sub(frame, english, text)
    return text


def is_a_question(text: str) -> bool:
    """Speech and hasty typing have no question mark."""
    return bool(re.search(r"[A-Za-z]\W*[?？]", text) or _QUESTION_OPENING.search(text))


def statements_in(text: str) -> str:
    """The turn without its questions."""
    return " ".join(sentence for sentence in _sentences(text) if not is_a_question(sentence))


def subject_named(text: str) -> str:
    """What the pupil wants to talk about, as the tutor would say it back."""
    for sentence in _sentences(text):
        if not _NO_SUBJECT.search(sentence) and (named := _NAMED_SUBJECT.search(sentence)):
            return re.sub(r"(?i)\b(my|our)\b", "your", named[1]).strip()
    return ""


def _sentences(text: str) -> list[str]:
    return re.findall(r"[^.!?\s][^.!?]*[.!?]*", text)


def starter_for(question: str) -> str:
    """The first words of an answer to it."""
    for pattern, starter in _STARTERS:
        if found := re.search(pattern, question.lower()):
            return starter.format(*found.groups())
    return "I think"


def intent_of(text: str) -> Intent:
    """Only a short remark is taken as a request: "I said goodbye" inside a story is not one."""
    text = text.lower().replace("’", "'")
    if re.search("|".join(_SIGNS_OF_HURT), text):
        return "hurt"
    tries: list[tuple[str, tuple[Intent, ...]]] = []
    if len(text.split()) <= SHORT_REMARK and not _REPORTED_GOODBYE.search(text):
        tries.append((text, tuple(_WAYS_TO_ASK)))
    tries += [(sentence, _ASKED_IN_PASSING) for sentence in _sentences(text) if sentence.endswith("?")]
    for words, intents in tries:
        for intent in intents:
            if re.search("|".join(_WAYS_TO_ASK[intent]), words):
                return intent
    return "answer"


def word_asked_about(text: str) -> str:
    asked = _WORD_QUESTION.search(text.lower().replace("’", "'"))
    if asked is None:
        return ""
    word = asked[1] or asked[2] or asked[3]
    return "" if word in ("it", "that", "this", "yours") else word
