"""A learner's corrections to how a text was cut and read. They hold all through that text."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from engine.lexicon import names
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import only_han
from engine.reading import shelf
from engine.reading.shelf import Text
from engine.store.record import Record

# A word, and for a lone character its neighbours.
Key = tuple[str, str]


class Fix(BaseModel):
    """What a stretch of characters is: two words, one word, a name, or a word in one of its senses."""

    kind: Literal["split", "word", "name", "sense"]
    # How many characters the first of two words has.
    at: int = 0
    reading: str = ""
    gloss: str = ""


def key_of(text: str, token: Token) -> Key:
    if len(token.text) > 1:
        return token.simplified, ""
    before = only_han(text[max(0, token.start - 1) : token.start])
    return token.simplified, f"{before} {only_han(text[token.end : token.end + 1])}"


def keep(record: Record, text: Text, key: Key, fix: Fix) -> None:
    record.sql("INSERT OR REPLACE INTO text_fixes VALUES (?, ?, ?, ?, ?)", text.id, *key, fix.model_dump_json())
    if fix.kind == "name" and len(key[0]) > 1:
        shelf.add_name(record, text, key[0], names.reading_of(record.lexicon, key[0]))


def of_text(record: Record, text: Text) -> dict[Key, Fix]:
    rows = record.sql("SELECT word, neighbours, body FROM text_fixes WHERE learner = ? AND text = ?", text.id)
    return {(word, neighbours): Fix.model_validate_json(body) for word, neighbours, body in rows}


def applied(lexicon: Lexicon, text: str, tokens: Sequence[Token], fixes: dict[Key, Fix]) -> list[Token]:
    cut = [part for token in tokens for part in _parts(lexicon, token, fixes)]
    joined: list[Token] = []
    for token in cut:
        joined.append(token)
        for count in (4, 3, 2):
            whole = _as_one(lexicon, joined[-count:])
            if len(joined) >= count and (fix := fixes.get((whole.simplified, ""))) and fix.kind != "split":
                joined[-count:] = [whole]
                break
    return [_as_fixed(lexicon, token, fixes.get(key_of(text, token))) for token in joined]


def _parts(lexicon: Lexicon, token: Token, fixes: dict[Key, Fix]) -> list[Token]:
    fix = fixes.get((token.simplified, ""))
    if fix is None or fix.kind != "split":
        return [token]
    halves = [(token.start, token.text[: fix.at]), (token.start + fix.at, token.text[fix.at :])]
    read = [one._replace(start=start + one.start) for start, half in halves for one in analyse(lexicon, half)]
    return [part for one in read for part in _parts(lexicon, one, fixes)]


def _as_one(lexicon: Lexicon, tokens: Sequence[Token]) -> Token:
    simplified = "".join(token.simplified for token in tokens)
    word = lexicon.get(simplified)
    return Token(
        "".join(token.text for token in tokens), simplified, tokens[0].start, word.pinyin if word else "", word
    )


def _as_fixed(lexicon: Lexicon, token: Token, fix: Fix | None) -> Token:
    if fix and fix.kind == "name":
        return token._replace(reading=names.reading_of(lexicon, token.simplified), is_name=True, or_reading="")
    if fix and fix.kind == "sense" and (word := lexicon.get(token.simplified, fix.reading)):
        return token._replace(reading=word.pinyin, word=word._replace(gloss=fix.gloss), is_name=False, or_reading="")
    return token
