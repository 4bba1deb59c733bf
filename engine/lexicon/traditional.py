"""Simplified text in traditional characters: word by word, each in the form of the sense that is meant."""

import re
from typing import NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN, HAN_RUN, NUMERALS

_CLAUSES = re.compile(f"[{HAN}][{HAN}，、0-9]*")


class Sense(NamedTuple):
    """A lone character's other form, and what around it calls for that. The character itself is shown as _."""

    form: str
    where: str


_SENSES = {
    "面": Sense("麵", "^(?!.*(?:一|两|这|那)_(?:镜|墙|旗|鼓)).*(?:吃|碗|煮|汤|饭|菜|辣|肉|炒|香|盘|份|餐|饿|筷|饺|米)"),
    "喂": Sense("餵", "_[^，]"),
    "表": Sense("錶", "[戴块只修]_|[戴块只].{0,3}_|_.{0,3}(?:[快慢停]了|几点|不走|不准)"),
    "里": Sense("里", f"[{NUMERALS}0-9几半]_"),
    "刮": Sense("颳", "风"),
    "冲": Sense("沖", "_.{0,3}(?:茶|咖啡|奶|水|洗|澡|凉|干净|厕所|马桶)|水.{0,3}_"),
    "准": Sense("准", "不_[^，确了的]|_[你我他她假]"),
    "游": Sense("遊", "[日夜环畅出]_|_(?:遍|览|北京|中国|世界|西湖)"),
    "周": Sense("周", "^_(?:先生|老师|小姐|太太|经理)|[姓老小]_"),
    "卷": Sense("捲", "_(?:起|上|好|成|走|进|入)|头发"),
    "系": Sense("繫", "_.{0,2}(?:带|绳|扣|围巾)"),
    "台": Sense("台", ""),
    "松": Sense("松", "_[林树柏]"),
    "云": Sense("云", "[曰诗人]_"),
    "余": Sense("余", "姓_"),
    "后": Sense("后", "[王皇太]_"),
}


def _form(token: Token, clause: str) -> str:
    assert token.word
    sense = _SENSES.get(token.simplified)
    if sense and re.search(sense.where, f"{clause[: token.start]}_{clause[token.end :]}"):
        return sense.form
    forms = dict(zip(token.word.hanzi, token.word.traditional, strict=False)) | {"儿": "兒"}
    if token.simplified == token.word.hanzi and len(token.word.traditional) == len(token.text):
        return token.word.traditional
    return "".join(forms.get(character, character) for character in token.simplified)


def _clause(lexicon: Lexicon, clause: str) -> str:
    """A word that is already traditional stays as it was written."""
    tokens = analyse(lexicon, clause)
    return "".join(
        _form(token, clause) if token.word and token.text == token.simplified else token.text for token in tokens
    )


def _in_stated_reading(lexicon: Lexicon, character: str, after: str) -> str:
    """A lone character that is followed by its reading, as in 只 (zhī), takes that reading's form."""
    stated = re.match(r" \(?([^\s(),.:;]+)", after) if len(character) == 1 and character not in _SENSES else None
    word = lexicon.get(character, pinyin.numbered(stated[1]) or "") if stated else None
    return word.traditional if word and len(word.traditional) == 1 else ""


def in_traditional(lexicon: Lexicon, text: str, typed: str = "") -> str:
    """It keeps its length. What it quotes from `typed` is left alone, if that was itself in traditional characters."""
    is_traditional = typed.translate(lexicon.simplifications) != typed

    def converted(found: re.Match[str]) -> str:
        if stated := _in_stated_reading(lexicon, found[0], text[found.end() : found.end() + 12]):
            return stated
        is_quoted = is_traditional and found[0] in (typed if len(found[0]) > 1 else HAN_RUN.findall(typed))
        return found[0] if is_quoted else _clause(lexicon, found[0])

    return _CLAUSES.sub(converted, text)
