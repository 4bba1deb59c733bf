from collections.abc import Sequence
from random import Random

from engine import courses
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word


def wrong_options(lexicon: Lexicon, word: Word, rng: Random, count: int = 3, pool: Sequence[Word] = ()) -> list[Word]:
    return courses.of_text(word.hanzi).wrong_options(lexicon, word, rng, count, pool)
