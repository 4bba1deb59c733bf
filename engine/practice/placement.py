"""Adaptive placement: a posterior over HSK levels, in which a right pick may be a guess."""

from collections.abc import Sequence

TOP_LEVEL = 6
OPTIONS = 4
MOST_QUESTIONS, FEWEST_QUESTIONS = 24, 8
SURE, SURE_ENOUGH_TO_DECLARE = 0.93, 0.75
Answer = tuple[int, bool | None]


def _knows(level: int, word_level: int) -> float:
    return 0.9 if word_level <= level else 0.25 if word_level == level + 1 else 0.06


def posterior(answers: Sequence[Answer]) -> list[float]:
    """An answer is the word's level and whether the pick was right; None is "I don't know"."""
    odds = []
    for level in range(TOP_LEVEL + 1):
        likelihood = 0.75**level
        for word_level, right in answers:
            knows = _knows(level, word_level)
            likelihood *= knows + (1 - knows) / OPTIONS if right else 1 - knows
        odds.append(likelihood)
    return [value / sum(odds) for value in odds]


def _at_least(answers: Sequence[Answer]) -> dict[int, float]:
    odds = posterior(answers)
    return {level: sum(odds[level:]) for level in range(1, TOP_LEVEL + 1)}


def next_level(answers: Sequence[Answer]) -> int | None:
    """The level about which least is known, or None when the test can stop."""
    if len(answers) >= MOST_QUESTIONS or (len(answers) >= FEWEST_QUESTIONS and max(posterior(answers)) >= SURE):
        return None
    chances = _at_least(answers)
    return min(chances, key=lambda level: abs(chances[level] - 0.5)) if answers else 1


def placed_level(answers: Sequence[Answer]) -> int:
    return max((level for level, chance in _at_least(answers).items() if chance >= SURE_ENOUGH_TO_DECLARE), default=0)
