"""Item ids. They come from the item's own text, so no rebuild of the dictionary can move them."""

import hashlib


def digest(text: str, length: int = 12) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def word_id(text: str, other_reading: str = "") -> str:
    """A word in its usual reading is named by its spelling alone, so that correcting that reading keeps the id."""
    return "w_" + digest(f"{text}|{other_reading}" if other_reading else text)


def grammar_id(slug: str) -> str:
    return "g_" + digest(slug)


def character_id(character: str) -> str:
    return "c_" + digest(character)
