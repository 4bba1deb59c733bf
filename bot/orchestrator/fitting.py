"""Fit a shipped story to a learner by choosing its slots' words. The share is measured on the finished text."""

import re
from collections import Counter
from collections.abc import Set
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.content import library
from engine.content.stories import Story, StoryTemplate
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line
from engine.skills import graph

LEAST_KNOWN = 0.90
MOST_KNOWN = 0.95
TRIES = 60
CHANCE_OF_DROPPING = 0.4
# A story this far from fitting at its first try is given up.
HOPELESS = 45
TELLINGS_MEASURED = 3
_SLOT = re.compile(r"\{(\w+)\}")


class Measure(NamedTuple):
    """A story against what one learner knows."""

    share: float
    # How often each new word comes up.
    new: Counter[str]

    @property
    def met_once(self) -> list[str]:
        return [word for word, count in self.new.items() if count == 1]

    @property
    def distance(self) -> float:
        """How badly it fits. An easier story is better than a harder one, and a new word should come back."""
        distance = 0.0
        if self.share < LEAST_KNOWN:
            distance = 20 + 100 * (LEAST_KNOWN - self.share)
        elif self.share > MOST_KNOWN:
            distance = 10 + 100 * (self.share - MOST_KNOWN)
        return distance + min(9, len(self.met_once))


class Telling(NamedTuple):
    """One way of filling a story's slots and leaving out its optional lines."""

    cost: float
    share: float
    values: dict[str, Line]
    dropped: list[int]


@lru_cache(4000)
def _running_words(lexicon: Lexicon, text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(spelling(token) for token in analyse(lexicon, text, dict.fromkeys(names, "")) if token.counts)


def _measured(words: Counter[str], known: Set[str]) -> Measure:
    new = Counter({word: count for word, count in words.items() if word not in known})
    return Measure(share=1 - new.total() / max(1, words.total()), new=new)


def measure(lexicon: Lexicon, story: Story, known: Set[str]) -> Measure:
    words: Counter[str] = Counter()
    for line in story.lines:
        words.update(_running_words(lexicon, line.text, tuple(story.names)))
    return _measured(words, known)


@lru_cache(4000)
def _fixed_and_slots(lexicon: Lexicon, line: str, names: tuple[str, ...]) -> tuple[tuple[str, ...], list[str]]:
    return _running_words(lexicon, _SLOT.sub(" ", line), names), _SLOT.findall(line)


def search(lexicon: Lexicon, template: StoryTemplate, known: Set[str], rng: Random) -> list[Telling]:
    """The best few tellings, judged on word counts, which is quick. `fit` measures them for real."""
    lines = [_fixed_and_slots(lexicon, text, tuple(template.names)) for text, *_ in template.lines]
    unknown = [[word for word in words if word not in known] for words, _ in lines]
    choices = {
        name: [[one for one in values if (one.text in known) == wanted] or values for wanted in (True, False)]
        for name, values in template.slots.items()
    }
    has_a_choice = any(familiar != new for familiar, new in choices.values()) or any(
        unknown[at] for at in template.optional
    )
    tellings = []
    for _ in range(TRIES if has_a_choice else 1):
        values = {name: rng.choice(rng.choice(kinds)) for name, kinds in choices.items()}
        dropped = [index for index in template.optional if rng.random() < CHANCE_OF_DROPPING]
        total = 0
        new = []
        for index, (words, slots) in enumerate(lines):
            if index not in dropped:
                total += len(words) + len(slots)
                new += unknown[index]
                new += [values[name].text for name in slots if values[name].text not in known]
        found = Measure(1 - len(new) / total, Counter(new))
        tellings.append(Telling(found.distance + 0.1 * len(dropped), found.share, values, dropped))
        if tellings[0].cost > HOPELESS or tellings[-1].cost < 1:
            break
    return sorted(tellings, key=lambda telling: telling.cost)[:TELLINGS_MEASURED]


def fit(lexicon: Lexicon, template: StoryTemplate, known: Set[str], tellings: list[Telling]) -> tuple[Story, Measure]:
    stories = [template.tell(telling.values, telling.dropped) for telling in tellings]
    return min(((story, measure(lexicon, story, known)) for story in stories), key=lambda pair: pair[1].distance)


def load_stories(lexicon: Lexicon) -> None:
    """Build the skill graph, and search each shipped story once, after which its lines are remembered."""
    graph.graph()
    for template in library.stories():
        search(lexicon, template, set(), Random(0))
