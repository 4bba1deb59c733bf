from engine import courses
from engine.lexicon.words import Word


def is_sentence_with(word: Word, text: str) -> bool:
    return courses.of_text(word.hanzi).is_sentence_with(word, text)
