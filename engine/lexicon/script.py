"""Simplified and traditional characters."""

import re

from engine.lexicon.lexicon import Lexicon

_KEEPS_ZHU = re.compile("(?<=[显名巨原专编土卓昭])着(?!急)|着(?=[名作称述者])")


def to_simplified(lexicon: Lexicon, text: str) -> str:
    """Character for character, so that offsets into the text still hold."""
    simple = text.translate(lexicon.simplifications)
    if "著" in text:
        return _KEEPS_ZHU.sub(lambda found: text[found.start()], simple)
    return simple
