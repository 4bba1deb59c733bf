"""A model picks each word's sense and reading in a text, from the dictionary's own, and marks the names."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Rejected, Request
from bot.views.dictionary import all_senses
from bot.views.words import clip
from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word
from engine.wording import tr

SENSES_A_READING = 6
LONGEST_SENSE = 70
MOST_WORDS = 12


class Pick(BaseModel):
    """One word's sense."""

    word: int
    sense: int
    is_name: bool
    meaning: str


class SensesProposal(BaseModel):
    """The sense of each word."""

    picks: list[Pick]


class Sense(NamedTuple):
    """What a word is in one place."""

    reading: str
    gloss: str
    is_name: bool = False
    # No sense of the dictionary's fitted, and this is the model's.
    is_unlisted: bool = False


def _meanings(word: Word) -> list[str]:
    """A sense that only points to another word is none."""
    own = [sense for sense in all_senses(word) if "variant of" not in sense]
    return own[:SENSES_A_READING]


def _listed(lexicon: Lexicon, token: Token) -> list[Sense]:
    readings = lexicon.readings(token.word.hanzi) if token.word else []
    return [Sense(word.pinyin, sense) for word in readings for sense in _meanings(word)]


def in_doubt(lexicon: Lexicon, tokens: Sequence[Token]) -> list[Token]:
    """The first use of each word that is outside the HSK lists, or has several readings or senses."""
    first = {token.word.hanzi: token for token in reversed(tokens) if token.word and token.word.pinyin}
    doubtful = [one for one in first.values() if one.word and (not one.word.hsk or len(_listed(lexicon, one)) > 2)]
    return sorted(doubtful, key=lambda token: token.start)[:MOST_WORDS]


def request_for(planner: Planner, text: str, tokens: Sequence[Token]) -> Request[dict[int, Sense]]:
    """It gives the senses by where their tokens start."""
    options = [_listed(planner.record.lexicon, token) for token in tokens]

    def guard(proposal: SensesProposal) -> dict[int, Sense]:
        chosen = {}
        for pick in proposal.picks:
            with suppress(Rejected):
                guards.require(1 <= pick.word <= len(tokens), "There is no such word.")
                token = tokens[pick.word - 1]
                chosen[token.start] = _picked(planner, pick, token, options[pick.word - 1])
        guards.require(chosen, "Give a pick for each word, by its number.")
        return chosen

    words = [
        {"word": number, "is": token.text, "in": _around(text, token), "senses": _numbered(listed)}
        for number, (token, listed) in enumerate(zip(tokens, options, strict=True), 1)
    ]
    return planner.for_json("senses", {"text": text, "words": words}, SensesProposal, guard)


def _around(text: str, token: Token) -> str:
    return text[max(0, token.start - 3) : token.end + 3]


def _numbered(listed: list[Sense]) -> list[str]:
    numbered = enumerate(listed, 1)
    return [f"{number} {pinyin.marked(one.reading)}: {clip(one.gloss, LONGEST_SENSE)}" for number, one in numbered]


def _picked(planner: Planner, pick: Pick, token: Token, listed: list[Sense]) -> Sense:
    guards.require(0 <= pick.sense <= len(listed), "There is no such sense.")
    if pick.sense:
        return listed[pick.sense - 1]._replace(is_name=pick.is_name)
    if pick.is_name:
        return Sense(token.reading, "", is_name=True)
    return Sense(token.reading, guards.english(planner, pick.meaning, LONGEST_SENSE), is_unlisted=True)


def applied(lexicon: Lexicon, tokens: Sequence[Token], chosen: Mapping[int, Sense]) -> list[Token]:
    """A word's other uses follow the one that was asked about, if they were read as it was."""
    by_word = {(one.simplified, one.reading): chosen[one.start] for one in tokens if one.start in chosen}
    changed = []
    for token in tokens:
        is_a_lone_character = len(token.text) == 1
        sense = chosen.get(token.start) if is_a_lone_character else by_word.get((token.simplified, token.reading))
        changed.append(_with_sense(lexicon, token, sense) if sense else token)
    return changed


def _with_sense(lexicon: Lexicon, token: Token, sense: Sense) -> Token:
    word = token.word and lexicon.get(token.word.hanzi, sense.reading)
    if token.word is None or word is None:
        return token
    reading = token.reading if word.pinyin == token.word.pinyin else word.pinyin
    if sense.is_name:
        return token._replace(reading=reading, is_name=True)
    gloss = senses.short_gloss([sense.gloss]) or sense.gloss
    if sense.is_unlisted:
        gloss = tr("{meaning} (by the language model)", meaning=sense.gloss)
    return token._replace(reading=reading, word=word._replace(gloss=gloss), or_reading="")
