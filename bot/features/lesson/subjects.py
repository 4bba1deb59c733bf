"""Pick up something that the learner just talked about, for a follow-up question."""

import re
from collections.abc import Collection, Iterator

from engine.checking import english
from engine.checking.syntax import Tagged

# A follow-up picks up from the end of a long turn.
LONGEST_READ = 800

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
_NOT_NOUNS = set("IN CC DT PRP MD TO RB WDT WP WRB CD JJ VB VBZ VBG ing past capital punct unknown".split())
_PASTIMES = set("reading swimming cooking running drawing dancing singing shopping".split())
_NOT_TO_PICK_UP = re.compile(r"(?i)\?\s*$|\b(hate|don'?t like|do not like)\b")


def _is_noun(word: Tagged) -> bool:
    tags = set(word.tags) if word.text not in _DETERMINERS else set()
    listed = bool(tags & {"singular", "plural", "game"}) and "capital" not in tags
    return listed or (bool(tags & {"NN", "NNS"}) and not tags & _NOT_NOUNS)


def _noun_phrase(words: list[Tagged]) -> list[str]:
    """An optional adjective and one or two nouns, unless "of" shows that the phrase goes on."""
    has_adjective = (
        len(words) > 1 and "JJ" in words[0].tags and words[0].text not in _DETERMINERS and _is_noun(words[1])
    )
    head = 1 if has_adjective else 0
    if head >= len(words) or not _is_noun(words[head]):
        return []
    end = head + 1
    if end < len(words) and _is_noun(words[end]) and {"base", "third"}.isdisjoint(words[end].tags):
        end += 1
    if end < len(words) and words[end].text == "of":
        return []
    return [word.text for word in words[:end]]


def _stands_bare(noun: Tagged) -> bool:
    """A bare count noun, as in "I eat dumpling", is a slip that the tutor must not repeat."""
    return "singular" not in noun.tags or "game" in noun.tags


def _is_pastime(words: list[Tagged]) -> bool:
    """Whether they open with a whole -ing phrase, as in "reading comics"."""
    if "ing" not in words[0].tags:
        return False
    return len(words) == 1 or bool(_noun_phrase(words[1:])) or not {"punct", "CC", "IN"}.isdisjoint(words[1].tags)


def _candidates(words: list[Tagged], keywords: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each subject with its weight: what the learner likes or does, then what is theirs, then anything."""
    for index, word in enumerate(words[:-1]):
        rest = words[index + 1 :]
        phrase = _noun_phrase(rest)
        if word.text in _LIKING and _is_pastime(rest):
            doing = rest[0].text
            thing = _noun_phrase(rest[1:])
            if thing or doing in keywords or doing in _PASTIMES:
                yield 3, " ".join([doing, *thing])
        elif phrase and word.text in _OWNERS:
            yield 2 if word.text in ("my", "our") else 1, " ".join([_OWNERS[word.text], *phrase])
        elif phrase and word.text in _DOING and _stands_bare(rest[len(phrase) - 1]):
            yield 3, " ".join(phrase)


def subject_of(text: str, keywords: Collection[str], used: Collection[str]) -> str:
    """The weightiest and latest subject. Empty if nothing can be picked up safely."""
    if _NOT_TO_PICK_UP.search(text):
        return ""
    best = ""
    best_weight = 0
    for weight, subject in _candidates(english.tag(text[-LONGEST_READ:]), keywords):
        words = subject.split()
        if subject in used or not subject.isascii() or words[-1] in _TOO_VAGUE:
            continue
        if weight == 1 and words[-1] not in keywords:
            continue
        if any(word in keywords for word in words):
            weight += 2
        if weight >= best_weight:
            best = subject
            best_weight = weight
    return best
