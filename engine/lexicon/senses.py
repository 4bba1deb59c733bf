"""English senses: shortening a dictionary's, and comparing a learner's."""

import re
import unicodedata

from engine.lexicon.words import HAN

GLOSS_LENGTH = 42
GLOSS_SENSES = 2
POINTER = re.compile(
    r"^(\(.*?\) )?(surname |(\w+ )?variant of|used in |see |abbr. for \S+\]$|same as |also (pr|written)|Taiwan"
    r" pr|CL:|Kangxi)"
)
_UNFIT = re.compile(r"\((?:[^()]*\b)?(vulgar|slang|derog|offensive|archaic|old|dialect|Tw|literary|classical)\b")
_COARSE = re.compile(r"\b(vulgar|offensive|derog|fuck|shit|prostitut|masturbat|porn|penis|have sex)")
_REFERENCE = re.compile(rf"(?<!\S)[^\s{HAN}]*+[{HAN}](?:\S*\[[^\[\]]*\]|\S*)|\[[^\[\]]*\]")
_ASIDE = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")
_SPELLINGS = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=\w{3})our(?=(s|ed|ing|ite|ites|ful|able|hood|less)?\b)": "or",
        r"(?<=\w{3})([iy])s(?=(e|es|ed|ing|ation)\b)": r"\1z",
        r"(?<=\w[bt])re(?=s?\b)": "er",
        r"(?<=\w{3}[ae])ll(?=(ed|ing|er|or|ous)s?\b)": "l",
        r"(?<=(def|off|lic))ence": "ense",
        r"(?<=gram)me\b|(?<=log)ue\b": "",
        r"\bgrey": "gray",
        r"\bpractize": "practice",
        r"\bjewellery": "jewelry",
    }.items()
]
_FILLER = re.compile(r"^(?:(?:to be|to|be|an?|the) )+| (?:sb|sth|someone|something|somebody|oneself)$")


def usable(senses: list[str]) -> list[str]:
    """The senses that say what the word means, the everyday ones first."""
    real = [sense for sense in senses if not POINTER.match(sense)]
    return sorted(real, key=lambda sense: (_is_unfit(sense), sense.startswith("abbr."))) if real[1:] else real


def _is_unfit(sense: str) -> bool:
    return "(" in sense and _UNFIT.search(sense) is not None


def is_everyday(sense: str) -> bool:
    return not (_is_unfit(sense) or POINTER.match(sense) or sense.startswith(("lit.", "abbr.")) or "[" in sense)


def is_coarse(sense: str) -> bool:
    return _COARSE.search(sense) is not None


def _without_references(sense: str) -> str:
    return sense if sense.isascii() and "[" not in sense else _REFERENCE.sub("", sense)


def short_gloss(senses: list[str]) -> str:
    kept: list[str] = []
    everyday = [sense for sense in senses if not _is_unfit(sense)] or senses[:1]
    for sense in everyday:
        bare = _ASIDE.sub("", sense).strip() or sense.strip("()")
        for part in _without_references(bare).split(";"):
            part = " ".join(part.split()).strip(" ,").removeprefix("abbr. for").strip(" ,")
            if kept and (len(kept) == GLOSS_SENSES or len("; ".join([*kept, part])) > GLOSS_LENGTH):
                return "; ".join(kept)
            if part and part not in kept:
                kept.append(_shortened(part, 2 * GLOSS_LENGTH))
    return "; ".join(kept) or "; ".join(senses[:1])


def _shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return text[:length].rsplit(" ", 1)[0] + "…"


def plain(sense: str) -> str:
    """What is left to compare: no case, asides, punctuation, "to" or articles."""
    if sense.isascii() and sense.isalpha():
        return sense.lower()
    text = unicodedata.normalize("NFKC", sense).lower().replace("’", "'")
    text = _ASIDE.sub(" ", text).strip() or text
    return _FILLER.sub("", " ".join(_WORD.findall(text.replace("'", ""))))


def either_spelling(text: str) -> str:
    """One form for a word's British and American spellings. It is for comparing, and may be neither."""
    for british, american in _SPELLINGS:
        text = british.sub(american, text)
    return text


def plain_set(senses: list[str]) -> set[str]:
    return {plain(part) for sense in senses for part in (sense, *_ASIDE.sub("", sense).split(","))} - {""}
