"""The phrase book: everyday sentences, by what a learner would ask for."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache

from engine.content.loading import Content, load
from engine.content.patterns import normalise
from engine.files import shipped
from engine.lexicon import formulas
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line, Word

# A wording this like a listed one, letter for letter, is taken for it with a typo.
ALIKE = 0.92
LONGEST = 80
_GAP = re.compile(r"\{(\w*)\}")
_WITHOUT_ITS_APOSTROPHE = re.compile(
    r"\b(?:(do|does|did|is|are|was|ca|wo|have)(nt)|(i)(m|ve)|(it|what|where|that|he|she)(s)|(you)(re))\b"
)
_SAYS_NOTHING = re.compile(r"\b(?:a|an|the|some|any)\b")
_TOPICS = {
    "thing": ("food", "animals", "clothes", "home", "technology", "places"),
    "food": ("food",),
    "place": ("places",),
    "person": ("people", "family", "work", "school", "health"),
}
_ENDS_A_PERSON = tuple("人 生 师 员 士 者 理 友 司机 警察 记者 画家 作家 科学家".split())


class PhraseBook(Content):
    """Each sentence with its translation, and then other ways to ask for it. A frame has a gap of some kind."""

    phrases: dict[str, list[str]]
    frames: dict[str, list[str]]


@cache
def book() -> PhraseBook:
    return load(shipped("assets") / "phrases.toml", PhraseBook)


def _bare(english: str) -> str:
    """Without what changes nothing of its meaning."""
    typed = _WITHOUT_ITS_APOSTROPHE.sub(_with_its_apostrophe, english.lower())
    return " ".join(_SAYS_NOTHING.sub("", normalise(typed)).split())


def _with_its_apostrophe(found: re.Match[str]) -> str:
    word, ending = filter(None, found.groups())
    return f"{word}n't" if ending == "nt" else f"{word}'{ending}"


@cache
def _by_english() -> dict[str, Line]:
    return {_bare(asked): Line(text, ways[0]) for text, ways in book().phrases.items() for asked in ways}


@cache
def _by_chinese() -> dict[str, Line]:
    return {normalise(text): Line(text, ways[0]) for text, ways in book().phrases.items()}


def for_chinese(text: str) -> Line | None:
    return _by_chinese().get(normalise(text))


def for_english(lexicon: Lexicon, english: str, with_typos: bool = True) -> Line | None:
    """What a rule gives, or else a listed sentence, or else a frame with its gap filled."""
    if len(english) > LONGEST:
        return None
    if by_rule := formulas.in_mandarin(english):
        return Line(by_rule, english)
    asked = _bare(english)
    found = _by_english().get(asked) or _by_english().get(asked.removesuffix(" please")) or _framed(lexicon, english)
    if found or not with_typos:
        return found
    as_long = [listed for listed in _by_english() if listed.count(" ") == asked.count(" ")]
    return next((_by_english()[near] for near in get_close_matches(asked, as_long, 1, ALIKE)), None)


def _framed(lexicon: Lexicon, english: str) -> Line | None:
    typed = _WITHOUT_ITS_APOSTROPHE.sub(_with_its_apostrophe, english.lower().replace("’", "'").strip(" .!?"))
    for short, full in (("n't", " not"), ("i'm", "i am"), ("i'd", "i would"), ("i've", "i have"), ("'s ", " is ")):
        typed = typed.replace(short, full)
    typed = re.sub("^please |,? please$", "", typed)
    for frame, ways in book().frames.items():
        (kind,) = _GAP.findall(frame)
        for before, _, after in (way.lower().partition("{}") for way in ways):
            fits = typed.startswith(before) and typed.endswith(after)
            if fits and (filling := _filling(lexicon, kind, typed[len(before) : len(typed) - len(after)].strip())):
                return Line(frame.replace(f"{{{kind}}}", filling.text), f"{english} {filling.english}".strip())
    return None


def _filling(lexicon: Lexicon, kind: str, english: str) -> Line | None:
    """What goes into the gap, with a note if it means something narrower, as "older sister" does."""
    if by_rule := _BY_RULE.get(kind):
        return Line(text) if (text := by_rule(english)) else None
    noun = " ".join(_SAYS_NOTHING.sub("", english).split())
    forms = (noun, noun.removesuffix("s"), noun.removesuffix("es"))
    # Only the likeliest word for it, as any other has that meaning on the side.
    words = [word for form in forms for word in lexicon.by_english(form, 1)]
    if kind == "colour":
        words = [word for one in words for word in lexicon.readings(one.hanzi.removesuffix("色") + "色")]
    word = next((word for word in words if _is_of_kind(word, kind)), None)
    if word is None:
        return None
    return Line(word.hanzi, "" if word.gloss.split(";")[0].lower() in forms else f"(with the word for: {word.gloss})")


def _name(english: str) -> str:
    """It stays in its own letters."""
    return english.title() if re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", english) else ""


_BY_RULE: dict[str, Callable[[str], str]] = {
    "name": _name,
    "age": formulas.age,
    "date": formulas.date,
    "time": formulas.time_of_day,
}


def _is_of_kind(word: Word, kind: str) -> bool:
    """Nobody reads the sentence before the learner does, so only plain nouns of the right sort go into it."""
    if kind == "colour":
        return word.hanzi.endswith("色")
    if kind == "place" and (word.proper or word.pos == "name"):
        return not word.hanzi.endswith(("文", "语", "人"))
    if kind == "person" and not (word.topic == "family" or word.hanzi.endswith(_ENDS_A_PERSON)):
        return False
    return word.hsk is not None and word.pos == "n" and word.topic in _TOPICS[kind]
