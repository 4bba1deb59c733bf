"""Simplified and traditional characters."""

import re
import unicodedata

from engine.lexicon.lexicon import Lexicon

_KEEPS_ZHU = re.compile("(?<=[显名巨原专编土卓昭])着(?!急)|着(?=[名作称述者])")
_LOOK_ALIKE = re.compile("[\u2e80-\u2fd5\uf900-\ufaff\ufb00-\ufb06]")
# Unicode's normal forms leave these radicals as they are.
_RADICALS = str.maketrans(
    "⺁⺄⺇⺈⺊⺌⺍⺎⺐⺒⺓⺗⺛⺜⺝⺞⺠⺧⺩⺫⺬⺮⺶⺻⺼⻁⻄⻅⻆⻉⻋⻏⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻬⻮⻰⻱",
    "厂乙几刀卜小小兀尢巳幺心旡日月歹民牛王目示竹羊聿肉虎西见角贝车邑長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾齐齿龙龜",
)


def to_simplified(lexicon: Lexicon, text: str) -> str:
    """Character for character, so that offsets into the text still hold."""
    simple = text.translate(lexicon.simplifications)
    if "著" in text:
        return _KEEPS_ZHU.sub(lambda found: text[found.start()], simple)
    return simple


def without_look_alikes(text: str) -> str:
    """Text copied from a PDF may spell a character with the radical, or the compatibility form, that looks like it."""
    return _LOOK_ALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]).translate(_RADICALS), text)
