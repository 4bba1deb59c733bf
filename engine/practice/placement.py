"""Adaptive placement: a posterior over HSK levels, in which a right pick may be a guess."""

import math
from collections.abc import Sequence
from functools import cache

TOP_LEVEL = 6
OPTIONS = 4
MOST_QUESTIONS = 26
FEWEST_QUESTIONS = 10
SURE = 0.97
SURE_ENOUGH_TO_DECLARE = 0.6
GUESSING_RATES = (0.1, 0.5, 0.95)
# Each level is this much less likely beforehand than the one below.
PRIOR_RATIO = 0.9
# A climb through the levels, so that an unlucky miss on an easy word cannot hide an advanced learner.
OPENING = (1, 2, 3, 4, 5)
Answer = tuple[int, bool | None]


def _knows(level: int, word_level: int) -> float:
    """The chance that a learner of one level knows a word of another."""
    if word_level <= level:
        return 0.85
    return 0.3 if word_level == level + 1 else 0.04


@cache
def _chances(level: int, guessing: float) -> dict[Answer, float]:
    """Of each answer, from a learner of that level."""
    chances: dict[Answer, float] = {}
    for word_level in range(1, TOP_LEVEL + 2):
        knows = _knows(level, word_level)
        guesses = (1 - knows) * guessing
        chances[word_level, True] = knows + guesses / OPTIONS
        chances[word_level, False] = guesses * (1 - 1 / OPTIONS)
        chances[word_level, None] = 1 - knows - guesses
    return chances


def _likelihood(answers: Sequence[Answer], level: int, guessing: float) -> float:
    chances = _chances(level, guessing)
    return math.prod(chances[word_level, right] for word_level, right in answers)


def posterior(answers: Sequence[Answer]) -> list[float]:
    """An answer is the word's level and whether the pick was right; None is "I don't know".

    Wrong picks show how readily the learner guesses, and so how much their right ones are worth.
    """
    odds = []
    for level in range(TOP_LEVEL + 1):
        likelihood = sum(_likelihood(answers, level, guessing) for guessing in GUESSING_RATES)
        odds.append(PRIOR_RATIO**level * likelihood)
    return [value / sum(odds) for value in odds]


def _at_least(answers: Sequence[Answer]) -> dict[int, float]:
    odds = posterior(answers)
    return {level: sum(odds[level:]) for level in range(1, TOP_LEVEL + 1)}


def next_level(answers: Sequence[Answer]) -> int | None:
    """The level about which least is known, or None when the test can stop."""
    if len(answers) >= MOST_QUESTIONS or (len(answers) >= FEWEST_QUESTIONS and max(posterior(answers)) >= SURE):
        return None
    if len(answers) < len(OPENING) and (len(answers) < 3 or any(right for _, right in answers)):
        return OPENING[len(answers)]
    chances = _at_least(answers)
    return min(chances, key=lambda level: abs(chances[level] - 0.5))


def placed_level(answers: Sequence[Answer]) -> int:
    return max((level for level, chance in _at_least(answers).items() if chance >= SURE_ENOUGH_TO_DECLARE), default=0)
