"""Questions for a paper, drawn from the shipped examples and patterns, so that a second sitting differs.

An example comes with its English, as that alone makes one answer the only right one.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from engine import courses
from engine.content import library
from engine.content.papers import Kind, Passage, Question
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.grading import beyond_level
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line, Word
from engine.wording import later, tr

GAP = "＿＿"
FOUR_OPTIONS_FROM = 4
SHORTEST_EXAMPLE = 6
_INSTRUCTIONS: dict[Kind, str] = {
    "gap": later("Choose the word that makes the sentence mean the English."),
    "character": later("Type the character that the pinyin stands for."),
    "ordering": later("Choose the sentence whose words are in the right order."),
}


def _examples(lexicon: Lexicon, level: int, rng: Random) -> Iterator[tuple[Word, Line]]:
    """The level's words, each with a sentence that uses it once and keeps to the level."""
    words = [word for word in lexicon.level(level) if word.pos in ("n", "v", "a")]
    for word in rng.sample(words, len(words)):
        for line in lexicon.examples(word.hanzi)[:1]:
            is_whole = any(token.word and token.word.id == word.id for token in analyse(lexicon, line.text))
            is_fit = line.text.count(word.hanzi) == 1 and len(line.text) >= SHORTEST_EXAMPLE
            if is_whole and is_fit and not beyond_level(lexicon, line.text, level):
                yield word, line


def _why(word: Word, line: Line) -> str:
    return tr('{word} means "{meaning}": {sentence}', word=word.hanzi, meaning=word.gloss, sentence=line.text)


def _gaps(lexicon: Lexicon, level: int, rng: Random) -> Iterator[Passage]:
    """The wrong options are as long as the key, and mean something else."""
    count = 3 if level >= FOUR_OPTIONS_FROM else 2
    for word, line in _examples(lexicon, level, rng):
        alike = [one for one in lexicon.level(level) if one.pos == word.pos and len(one.hanzi) == len(word.hanzi)]
        others = courses.MANDARIN.wrong_options(lexicon, word, rng, 3 * count, alike)
        wrong = [one.hanzi for one in others if one in alike and set(one.hanzi).isdisjoint(word.hanzi)][:count]
        if len(wrong) == count:
            question = Question(
                ask=line.english, answer=word.hanzi, wrong=wrong, why=_why(word, line), words=[word.hanzi]
            )
            yield Passage(text=line.text.replace(word.hanzi, GAP), questions=[question])


def _characters(lexicon: Lexicon, level: int, rng: Random) -> Iterator[Passage]:
    for word, line in _examples(lexicon, level, rng):
        if len(set(word.hanzi)) == len(word.hanzi) == 2 and line.text.count(word.hanzi[0]) == 1:
            text = line.text.replace(word.hanzi[0], f"（{pinyin.mark(word.pinyin.split()[0])}）")
            question = Question(ask=line.english, answer=word.hanzi[0], why=_why(word, line), words=[word.hanzi])
            yield Passage(text=text, questions=[question])


def _orderings(lexicon: Lexicon, level: int, rng: Random) -> Iterator[Passage]:
    """A pattern's own wrong sentence, where only its order is wrong. One made by shuffling might be right too."""
    points = [point for point in library.grammar().values() if level - 1 <= point.level <= level]
    for point in rng.sample(points, len(points)):
        right, wrong = point.contrast.right, point.contrast.wrong
        if sorted(right) == sorted(wrong) and not beyond_level(lexicon, right, level):
            yield Passage(questions=[Question(answer=right, wrong=[wrong], why=point.contrast.why)])


def drawn(lexicon: Lexicon, level: int, kind: Kind, count: int, rng: Random) -> tuple[str, list[Passage]] | None:
    """An instruction and that many questions, or None if the content has too few of the kind."""
    makers = {"gap": _gaps, "character": _characters, "ordering": _orderings}
    passages = list(islice(makers[kind](lexicon, level, rng), count)) if kind in makers else []
    return (tr(_INSTRUCTIONS[kind]), passages) if len(passages) == count else None
