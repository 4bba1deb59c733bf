"""Where a word has senses of different kinds, its neighbours show which kind is meant."""

from typing import Literal

from engine.lexicon import senses
from engine.lexicon.analysis import Token
from engine.lexicon.segmentation import COUNTERS
from engine.lexicon.words import Word

Kind = Literal["verb", "thing", "measure", "any"]

_BEFORE_A_VERB = frozenset("要 想 会 能 可以 应该 必须 别 不要 没 正在 已经 被 地".split())
_AFTER_A_VERB = frozenset("了 着 过".split())
SENSES_TRIED = 8


def chosen(tokens: list[Token]) -> list[Token]:
    """The tokens, with the senses that fit first in each gloss."""
    edge = Token("", "", 0)
    around = [edge, *tokens, edge]
    return [
        token._replace(word=_as_kind(token.word, _kind(around[place], around[place + 2]))) if token.word else token
        for place, token in enumerate(tokens)
    ]


def _kind(before: Token, after: Token) -> Kind:
    is_counted = before.simplified[-1:] in COUNTERS or before.simplified.isdigit()
    if before.simplified and is_counted and after.word and after.word.pos == "n":
        return "measure"
    if before.simplified == "的" or (before.word and before.word.pos == "q"):
        return "thing"
    return "verb" if after.simplified in _AFTER_A_VERB or before.simplified in _BEFORE_A_VERB else "any"


def _kind_of(sense: str) -> Kind:
    if sense.startswith(("classifier", "measure word")):
        return "measure"
    return "verb" if sense.startswith("to ") else "thing"


def _as_kind(word: Word, kind: Kind) -> Word:
    shown = word.gloss.split("; ")
    if kind == "any" or _kind_of(shown[0]) == kind or (kind == "verb" and word.pos in ("a", "d", "r", "p", "c", "u")):
        return word
    own = [sense for sense in shown if _kind_of(sense) == kind]
    # The answers that a card also accepts are bare English, which would pass for things.
    is_told_apart = kind != "thing" or word.pos == "n"
    further = [sense for sense in word.senses[:SENSES_TRIED] if senses.is_everyday(sense) and _kind_of(sense) == kind]
    fitting = own or ([senses.short_gloss(further[:1])] if further and is_told_apart else [])
    return word._replace(gloss="; ".join(dict.fromkeys([*fitting, *shown]))) if fitting else word
