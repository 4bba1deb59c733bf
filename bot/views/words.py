"""A word's card, as it is taught and looked up."""

from collections.abc import Set

from bot.views.chinese import Display
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line, Word

GLOSSED_WORDS = 14


def example_of(lexicon: Lexicon, word: Word) -> Line | None:
    if not word.is_chinese:
        from engine.content import definitions

        listed = definitions.exactly(word.hanzi)
        return Line(listed.example) if listed and word.gloss in ("", listed.word.gloss) else None
    return next(iter(lexicon.examples(word.hanzi)), None) if word.main else None


def components(display: Display, word: Word, familiar: Set[str] = frozenset()) -> str:
    """One line of parts for the unfamiliar characters, and one mnemonic.

    They describe simplified forms, in one reading.
    """
    lexicon = display.lexicon
    new = [
        char
        for char in dict.fromkeys(word.hanzi)
        if char not in familiar and (not display.traditional or char in word.traditional)
    ]
    found = [c for char in new if (c := lexicon.character(char)) and c.parts][:2]
    usual = {
        c
        for c, syllable in zip(word.hanzi, word.pinyin.split(), strict=False)
        if (alone := lexicon.get(c)) and alone.pinyin[:-1] == syllable[:-1]
    }
    fitting = [
        c.mnemonic
        for c in found
        if c.mnemonic and (c.character in usual or (len(word.hanzi) > 1 and word.hanzi in c.mnemonic))
    ]
    mnemonics = sorted(fitting, key=lambda mnemonic: word.hanzi not in mnemonic)
    return "\n".join(filter(None, ["; ".join(f"{c.character} = {c.parts}" for c in found), *mnemonics[:1]]))


def teaching_card(display: Display, word: Word, familiar: Set[str] = frozenset()) -> list[str]:
    example = example_of(display.lexicon, word)
    return list(
        filter(None, [display.entry(word), components(display, word, familiar), example and display.line(example)])
    )


def glosses(display: Display, tokens: list[Token]) -> str:
    words = list({token.word.id: token.word for token in tokens if token.word}.values())
    more = (
        f"\n…and {len(words) - GLOSSED_WORDS} more. Send a shorter piece for those."
        if len(words) > GLOSSED_WORDS
        else ""
    )
    return "\n".join(map(display.entry, words[:GLOSSED_WORDS])) + more


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def clip(text: str, length: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 3] + "..."
