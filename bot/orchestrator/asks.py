"""What a learner's message asks for, found by patterns and with no model."""

import re
import unicodedata
from functools import cache
from typing import Literal, NamedTuple, cast, get_args

from bot.orchestrator import guessing
from engine.checking import english
from engine.content.loading import Content, load
from engine.courses.meanings import is_typo
from engine.files import shipped
from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN, HAN_RUN, has_han

Kind = Literal[
    "say", "mean", "sound", "compare", "examples", "explain", "why", "mistakes", "write",
    "slower", "repeat", "hint", "answer", "skip", "stop",
    "easier", "harder", "shorter", "longer", "trip", "exam", "paper",
    "review", "speak", "story", "scenario", "chat", "grammar", "tones", "lesson",
    "add", "progress", "hsk", "memory", "settings", "export", "forget",
    "pause", "thanks", "remark", "open",
]  # fmt: skip
# Questions about the language itself, which no task mistakes for its own talk.
ABOUT_LANGUAGE: set[Kind] = {"say", "mean", "sound", "compare", "examples", "write"}
ABOUT_THE_TASK: set[Kind] = {"slower", "repeat", "hint", "answer", "skip", "stop"}
SMALL_TALK: set[Kind] = {"pause", "thanks", "remark"}
# Of a longer message only this much is searched for a request.
LONGEST_READ = 300
SHORTEST_TO_MEND = 5
# How sure the classifier must be: to answer, to do what cannot be taken back, and to overrule a pattern.
SURE_TO_ANSWER = 0.45
SURE_TO_ACT = 0.7
SURE_TO_OVERRULE = 0.85
_ACTIVITIES = ("review", "speak", "story", "scenario", "chat", "grammar")

_TO_CHECK = re.compile(
    r"""
    \b(check|correct|fix|proofread|look|mark|grade)(ing)?\ (over\ |at\ )?(this|these|that|it|my|the\ following)\b
    | ^\W*((please|pls|can\ (you|u))\ )?(check|correct|proofread|fix)\b
    | \b(is|are|does|did)\ (this|that|it|these|my\ \w+|i\ (say|write|get)\ (this|it))(\ sentence)?
      \ (right|correct(ly)?|ok(ay)?|natural|grammatical|make\ sense|sound\ \w+)
    | \bany\ (mistakes|errors)\b
    | [帮幫]我(改|看看?|检查|檢查|修改)(一下)? | 修?改一下 | [检檢]查一下
    | (这样|這樣|这句话|這句話|这个句子)[说說写寫]?[对對](不[对對]|[吗嗎])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_POINTING = re.compile(
    r"(the |this |that )?(it|this|that|these|one|word|character|sentence|line|phrase|last \w+|here|she|he|you)"
    r"( (one|word|character|sentence|line|phrase|thing))?"
    r"|(这|那|它|刚才|再?给我|还有|有没有|多|别|更多|我不(明白|懂|知道)).{0,4}?(个|句|词|字|话|句子|些|点|的)?"
)
_BEFORE_SUBJECT = re.compile(r"^(请问|请|老师(?=..)|那么?(?=[a-z\"“]))? ?(the words? |a |an |the |some |my )?")
_AFTER_SUBJECT = re.compile(
    r"(\W+((in|to|into) chinese|please|again|then|instead|though|btw|here|thanks|(for a )?bit|part|now))+$"
    r"|(?<=.)(这个[词字]|这句话)$"
)
_QUOTED = re.compile('["“「‘](.+?)["”」’]')
_NO_TOPIC = ("old", "new", "due", "more", "some", "my", "the", "words", "few", "what i know", "stuff", "everything")
_INTRODUCED = re.compile(f"[^:：\n{HAN}]{{0,60}}[{HAN}]{{0,6}}[:：\n](?P<text>.+)", re.DOTALL)
_CHINESE_TEXT = re.compile(f"[{HAN}].+[{HAN}][。！？]?", re.DOTALL)
_NAMES_A_TEXT = re.compile(r"(?i)^\W*((sentence|text|diary|essay|writing|homework|please|pls|for me)\b\W*)*")
_QUESTION = re.compile(
    r"[?？]|^\W*(what|whats|how|why|when|where|which|who|is|are|do|does|did|can|could|will|would|should|any)\b"
    r"|[吗嗎呢]\W*$|什[么麼]|怎[么麼]|[为為]啥|多少|多久|哪",
    re.IGNORECASE,
)


class Ask(NamedTuple):
    """A request, and the word, topic or text that it names. With none, it means what is on the screen."""

    kind: Kind
    about: str = ""
    # No pattern shows it.
    guessed: bool = False


class Way(Content):
    """Ways to ask for one kind of thing."""

    kind: Kind
    patterns: list[str]
    unless: str = ""


class Phrasebook(Content):
    """The file of ways to ask."""

    short_forms: dict[str, str]
    pinyin: dict[str, str]
    parts: dict[str, str]
    ask: list[Way]


@cache
def phrasebook() -> Phrasebook:
    return load(shipped("assets") / "asks.toml", Phrasebook)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"(?<!P)<([a-z_]+)>", lambda name: phrasebook().parts[name[1]], pattern))


@cache
def _key_words() -> list[str]:
    patterns = " ".join(pattern for way in phrasebook().ask for pattern in way.patterns)
    words = set(re.findall("[a-z]+", re.sub(r"\\[a-z]", " ", patterns)))
    return sorted(word for word in words | {"chinese", "examples"} if english.parts_of_speech(word))


def load_patterns() -> None:
    """Compile now what would otherwise be compiled during a learner's turn."""
    _key_words()
    guessing.weights()
    for way in phrasebook().ask:
        for pattern in (*way.patterns, way.unless):
            _compiled(pattern)


def _mended(found: re.Match[str]) -> str:
    """A short form in full, and a slip of the thumb as the word that was meant."""
    word = found[0]
    if word in phrasebook().short_forms:
        return phrasebook().short_forms[word]
    if (
        len(word) < SHORTEST_TO_MEND
        or english.parts_of_speech(word)
        or pinyin.parse(word)
        or word in ("whats", "thats")
    ):
        return word
    return next((meant for meant in _key_words() if meant[0] == word[0] and is_typo(word, meant)), word)


def plain(lexicon: Lexicon, text: str) -> str:
    """The message in the form that the patterns are written for."""
    text = unicodedata.normalize("NFKC", to_simplified(lexicon, text[:LONGEST_READ])).lower()
    text = " ".join(re.sub("['’]", "", text).replace("。", ".").split())
    text = re.sub(rf"[^\W{HAN}]+", _mended, text)
    text = re.sub(r"(?:turn|switch) (on|off) (?:the )?pinyin", r"pinyin \1", text)
    for typed, characters in phrasebook().pinyin.items():
        text = re.sub(rf"(?<![a-z]){typed}(?![a-z])", characters, text)
    return text


def is_question(text: str) -> bool:
    return _QUESTION.search(text) is not None


def recognise(lexicon: Lexicon, text: str, may_guess: bool = True) -> Ask | None:
    """A pattern decides, unless none fits or the classifier is sure that it has misfired."""
    if to_check := _text_to_check(text):
        return to_check
    asked = plain(lexicon, text)
    ask = _by_pattern(asked)
    if not may_guess:
        return ask
    chances = guessing.chances(asked)
    kind, chance = next(iter(chances.items()))
    if ask and ask.kind == kind == "say" and not lexicon.by_english(ask.about, 1):
        named = guessing.named_in(ask.about or asked, kind)
        return ask._replace(about=named) if not ask.about or len(ask.about.split()) - len(named.split()) == 1 else ask
    if ask and (ask.kind == kind or ask.kind not in chances or chance < SURE_TO_OVERRULE or len(asked.split()) < 4):
        return ask
    if ask and ask.about and kind == "progress":
        # "Learn" draws the classifier to progress, which names no topic.
        return ask
    needed = SURE_TO_ACT if kind in (*_ACTIVITIES, "stop", "skip", "answer") or has_han(asked[:1]) else SURE_TO_ANSWER
    return _guess(cast(Kind, kind), asked) if kind in get_args(Kind) and chance >= needed else None


def chance_of_a_meaning(lexicon: Lexicon, text: str) -> float:
    """That the text is a guess at what a word means."""
    return guessing.chances(plain(lexicon, text))["guess"]


def _by_pattern(asked: str) -> Ask | None:
    for way in phrasebook().ask:
        if way.unless and _compiled(way.unless).search(asked):
            continue
        for pattern in way.patterns:
            if found := _compiled(pattern).search(asked):
                return _ask(way.kind, found, asked)
    return None


def _guess(kind: Kind, asked: str) -> Ask:
    quoted = _QUOTED.search(asked)
    about = quoted[1] if quoted else ""
    if kind in ("compare", "why"):
        about = asked
    elif kind == "say":
        about = about or guessing.named_in(asked, kind)
    elif kind in ("mean", "sound", "examples", "grammar") and re.search("[a-z]", asked):
        about = about or _quoted_chinese(asked)
    elif kind in _ACTIVITIES and (topic := re.search(r"\b(?:about|on) ([^,.?!]+)", asked)):
        about = _subject(topic[1])
    return Ask(kind, about, guessed=True)


def _ask(kind: Kind, found: re.Match[str], asked: str) -> Ask:
    if time := found.groupdict().get("time"):
        return Ask(kind, f"reminder {time}")
    if kind in ("compare", "why", "exam", "paper"):
        return Ask(kind, asked)
    named = _subject(next(filter(None, found.groupdict().values()), ""))
    quotes_chinese = has_han(asked) and not has_han(found.re.pattern.replace("一-鿿", ""))
    if kind in ("mean", "sound", "examples", "explain", "grammar", "speak") and quotes_chinese:
        named = _quoted_chinese(named) or _quoted_chinese(asked) or named
    if not named and kind in ("mean", "sound") and asked.startswith("怎么"):
        named = _quoted_chinese(re.sub("|".join(phrasebook().pinyin.values()), " ", asked))
    if kind == "review" and named.removesuffix(" words") in _NO_TOPIC:
        return Ask(kind)
    if kind == "say" and has_han(named):
        return Ask("sound", named)
    return Ask(kind, named)


def _quoted_chinese(text: str) -> str:
    """The Chinese inside an English question."""
    runs = [run for run in HAN_RUN.findall(text) if run not in phrasebook().pinyin.values()]
    return "，".join(runs)


def _subject(named: str) -> str:
    quoted = _QUOTED.search(named)
    named = quoted[1] if quoted else re.split(r"[?!]|\. |, ", named.strip(" ?!"))[0]
    named = _BEFORE_SUBJECT.sub("", named.strip(' ,.:"“”'))
    named = _AFTER_SUBJECT.sub("", named).strip(' ,.:"“”')
    return "" if not quoted and _POINTING.fullmatch(named) else named


def _text_to_check(text: str) -> Ask | None:
    """A request to correct something, at either end of the message, with the text as it was typed."""
    request = _TO_CHECK.search(text[:LONGEST_READ]) or _TO_CHECK.search(text, max(0, len(text) - LONGEST_READ))
    if request is None:
        return None
    before = text[: request.start()].strip()
    after = text[request.end() :]
    if introduced := _INTRODUCED.match(after):
        return Ask("write", introduced["text"].strip())
    if chinese := _CHINESE_TEXT.search(after) or _CHINESE_TEXT.search(before):
        return Ask("write", chinese[0])
    rest = _NAMES_A_TEXT.sub("", after)
    if len(rest.split()) > 2:
        return Ask("write", rest)
    if before.endswith((".", "!")):
        return Ask("write", before)
    return None if rest.strip("?？") or has_han(before) else Ask("write")
