"""A synthesiser guesses the reading of a lone character that has several, so one is played inside a word."""

from functools import lru_cache

from engine.lexicon import pinyin
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import speak
from engine.lexicon.words import only_han

WORDS_TRIED = 60


def needs_one(lexicon: Lexicon, text: str) -> bool:
    characters = only_han(text)
    return len(characters) == 1 == sum(map(str.isalnum, text)) and len(lexicon.readings(characters)) > 1


def _says(tokens: list[Token], character: str, reading: str) -> bool:
    """Whether the character is heard in that reading, with no change of tone."""
    return any((spoken.character, spoken.numbered) == (character, reading) for spoken in speak(tokens))


@lru_cache(1000)
def carrier(lexicon: Lexicon, text: str, reading: str = "") -> str:
    """What to play for the text: itself, or else a word or a sentence that holds it, or else a plain homophone."""
    if not needs_one(lexicon, text):
        return text
    character = only_han(text)
    reading = reading or lexicon.readings(character)[0].pinyin
    words = [word for word in lexicon.with_character(character, WORDS_TRIED) if len(lexicon.readings(word.hanzi)) == 1]
    for word in sorted(words, key=lambda word: len(word.hanzi) > 2):
        if _says([Token(word.hanzi, word.hanzi, 0, word.pinyin)], character, reading):
            return word.hanzi
    for line in lexicon.sentences_with(character):
        if len(only_han(line.text)) > 1 and _says(analyse(lexicon, line.text), character, reading):
            return line.text
    for word in lexicon.by_sound(pinyin.base(reading)):
        if word.pinyin == reading and len(lexicon.readings(word.hanzi)) == 1:
            return word.hanzi
    return pinyin.mark(reading)
