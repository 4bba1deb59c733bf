"""Fit a shipped story to a learner by choosing its slots' words. The share is measured on the finished text."""

import re
from collections import Counter
from collections.abc import Set
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.content.stories import Story, StoryTemplate
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.lexicon import Lexicon

LEAST_KNOWN, MOST_KNOWN = 0.90, 0.95
TRIES = 60


class Measure(NamedTuple):
    share: float
    new: Counter[str]

    @property
    def met_once(self) -> list[str]:
        return [word for word, count in self.new.items() if count == 1]

    @property
    def distance(self) -> float:
        """An easier story is better than a harder one, and a new word should come back."""
        too_hard, too_easy = max(0, LEAST_KNOWN - self.share), max(0, self.share - MOST_KNOWN)
        return (20 + 100 * too_hard if too_hard else 10 + 100 * too_easy if too_easy else 0) + min(
            9, len(self.met_once)
        )


@lru_cache(4000)
def _running_words(lexicon: Lexicon, text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(spelling(token) for token in analyse(lexicon, text, dict.fromkeys(names, "")) if token.counts)


def _measured(words: Counter[str], known: Set[str]) -> Measure:
    new = Counter({word: count for word, count in words.items() if word not in known})
    return Measure(1 - new.total() / max(1, words.total()), new)


def measure(lexicon: Lexicon, story: Story, known: Set[str]) -> Measure:
    return _measured(
        Counter(word for line in story.lines for word in _running_words(lexicon, line.text, tuple(story.names))), known
    )


def fit(lexicon: Lexicon, template: StoryTemplate, known: Set[str], rng: Random) -> tuple[Story, Measure]:
    """Search on word counts, which is quick, then measure the best few for real."""
    names = tuple(template.names)
    fixed = [Counter(_running_words(lexicon, re.sub(r"\{\w+\}", " ", line[0]), names)) for line in template.lines]
    slots = [re.findall(r"\{(\w+)\}", line[0]) for line in template.lines]
    options = []
    for _ in range(TRIES):
        values = {
            name: rng.choice([v for v in choices if (v.text in known) == easy] or choices)
            for name, choices in template.slots.items()
            for easy in [rng.random() < 0.5]
        }
        dropped = [index for index in template.optional if rng.random() < 0.4]
        words: Counter[str] = Counter()
        for index, line in enumerate(fixed):
            if index not in dropped:
                words.update(line)
                words.update(values[name].text for name in slots[index])
        options.append((_measured(words, known).distance + 0.1 * len(dropped), values, dropped))
        if options[0][0] > 45 or options[-1][0] == 0:
            break
    options.sort(key=lambda option: option[0])
    told = [template.tell(values, dropped) for _, values, dropped in options[: 3 if options[0][0] < 22 else 1]]
    return min(((story, measure(lexicon, story, known)) for story in told), key=lambda pair: pair[1].distance)
