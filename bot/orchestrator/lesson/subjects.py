"""Pick up something that the learner just talked about, for a follow-up question."""

import re
from collections.abc import Collection, Iterator

from engine.checking import english
from engine.checking.syntax import Tagged

_TOO_VAGUE = set(
    """thing things time times lot lots way ways day days week year years people person one ones bit kind part
    opinion name age address idea fact example case reason question answer end beginning morning afternoon
    evening night moment minute hour hours life world number phone password something anything everything
    nothing being going having doing getting saying thinking other others same first last next most best
    future past rest point side type sort stuff today problem english chinese favourite favorite""".split()
)
_LIKING = {"like", "love", "enjoy", "prefer", "likes", "loves", "enjoys"}
_DOING = {*_LIKING, "play", "played", "eat", "ate", "watch", "watched"}
_OWNERS = {"my": "your", "our": "your", "the": "the", "a": "the", "an": "the"}
_DETERMINERS = set(
    "my our your his her their its this that these those some many much more very no any other such".split()
)
_NOT_NOUNS = {
    "IN",
    "CC",
    "DT",
    "PRP",
    "MD",
    "TO",
    "RB",
    "WDT",
    "WP",
    "WRB",
    "CD",
    "past",
    "capital",
    "punct",
    "unknown",
}


def _is_noun(word: Tagged) -> bool:
    tags = set(word.tags) if word.text not in _DETERMINERS else set()
    listed = bool(tags & {"singular", "plural", "game"}) and "capital" not in tags
    return listed or (bool(tags & {"NN", "NNS"}) and not tags & (_NOT_NOUNS | {"JJ", "VB", "VBZ", "VBG", "ing"}))


def _noun_phrase(words: list[Tagged]) -> list[str]:
    """An optional adjective and one or two nouns, unless "of" shows that the phrase goes on."""
    start = int(len(words) > 1 and "JJ" in words[0].tags and words[0].text not in _DETERMINERS and _is_noun(words[1]))
    end = start
    while (
        end < min(len(words), start + 2)
        and _is_noun(words[end])
        and (end == start or not {"base", "third"} & set(words[end].tags))
    ):
        end += 1
    unfinished = end < len(words) and words[end].text == "of"
    return [word.text for word in words[:end]] if end > start and not unfinished else []


def _stands_bare(noun: Tagged) -> bool:
    """A bare count noun, as in "I eat dumpling", is a slip that the tutor must not repeat."""
    return "singular" not in noun.tags or "game" in noun.tags


def _candidates(words: list[Tagged], keywords: Collection[str]) -> Iterator[tuple[int, str]]:
    for index, word in enumerate(words[:-1]):
        rest = words[index + 1 :]
        phrase = _noun_phrase(rest)
        if (
            word.text in _LIKING
            and "ing" in rest[0].tags
            and (len(rest) == 1 or _noun_phrase(rest[1:]) or {"punct", "CC", "IN"} & set(rest[1].tags))
        ):
            thing = _noun_phrase(rest[1:])
            if (
                thing
                or rest[0].text in keywords
                or rest[0].text
                in ("reading", "swimming", "cooking", "running", "drawing", "dancing", "singing", "shopping")
            ):
                yield 3, " ".join([rest[0].text, *thing])
        elif phrase and word.text in _OWNERS:
            yield 2 if word.text in ("my", "our") else 1, " ".join([_OWNERS[word.text], *phrase])
        elif phrase and word.text in _DOING and _stands_bare(rest[len(phrase) - 1]):
            yield 3, " ".join(phrase)


def subject_of(text: str, keywords: Collection[str], used: Collection[str]) -> str:
    """Empty if nothing can be picked up safely."""
    found = [
        (weight + 2 * bool(set(subject.split()) & set(keywords)), position, subject)
        for position, (weight, subject) in enumerate(_candidates(english.tag(text), keywords))
        if (weight > 1 or subject.split()[-1] in keywords)
        and subject not in used
        and subject.isascii()
        and subject.split()[-1] not in _TOO_VAGUE
    ]
    return max(found)[2] if found and not re.search(r"(?i)\?\s*$|\b(hate|don'?t like|do not like)\b", text) else ""
