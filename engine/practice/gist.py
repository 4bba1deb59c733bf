"""Whether a sentence gets across what a model answer does, by whatever grammar. It proves no skill."""

import re
from collections.abc import Set

from engine.content import library
from engine.courses.judging import Target
from engine.lexicon.analysis import Token, analyse, spelling
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN_RUN, NUMERALS

SHARE_NEEDED = 0.66
_CARRY_MEANING = ("n", "v", "vo", "a", "s", "t", "f", "name")
_LIGHT = frozenset("是 有 在 要 想 请 请问 给 来 去 可以 能 会 好 一下 觉得".split())
_DENIAL = re.compile("[不没别]")
_ASKS = re.compile("[吗呢谁哪几？?]|什么|怎么|多[少久大远长]")
# 好不好 asks, and denies nothing; nor do these courtesies.
_NO_DENIAL = re.compile(r"(.)[不没]\1|对不起|不好意思|没问题|没关系|不错|不客气|别的|特别")


def _content(tokens: list[Token], apart_from: Set[str]) -> set[str]:
    words = {spelling(token) for token in tokens if token.word and token.word.pos in _CARRY_MEANING}
    return words - apart_from - _LIGHT


def _numbers(text: str) -> set[str]:
    """一 is also only "a"."""
    return set(re.findall(f"[{NUMERALS}0-9]+", text.replace("两", "二"))) - {"一"}


def _denies(text: str) -> bool:
    return _DENIAL.search(_NO_DENIAL.sub("", text)) is not None


def gets_it_across(lexicon: Lexicon, text: str, target: Target) -> bool:
    """It has the answer's numbers, asks and denies as that does, and has most of its words or their synonyms."""
    answer = target.answer
    point = library.grammar().get(target.grammar)
    wanted = _content(analyse(lexicon, answer), set(HAN_RUN.findall(point.form)) if point else set())
    given = {spelling(token) for token in analyse(lexicon, text) if token.word}
    found = [word for word in wanted if word in text or given & set(lexicon.synonyms(word))]
    asks_if_it_should = bool(_ASKS.search(text)) or not _ASKS.search(answer)
    is_the_same_move = _denies(text) == _denies(answer) and _numbers(text) == _numbers(answer) and asks_if_it_should
    return bool(wanted) and is_the_same_move and len(found) >= SHARE_NEEDED * len(wanted)
