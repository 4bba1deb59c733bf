"""The words and names of a whole text. It cuts as `analyse` does, but takes a book in a second or two."""

import re
from collections import Counter
from itertools import chain

from engine.lexicon import names as naming
from engine.lexicon.analysis import headword_of
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.segmentation import Segmenter
from engine.lexicon.words import HAN_RUN


def vocabulary(lexicon: Lexicon, text: str) -> tuple[Counter[str], dict[str, str]]:
    """How often each headword comes up, and the reading of each name that the dictionary lacks."""
    runs = Counter(HAN_RUN.findall(to_simplified(lexicon, text)))
    segmenter = Segmenter(lexicon, runs)
    cut = {run: segmenter.words(run) for run in runs}
    names = naming.recurring(lexicon, cut, runs, _uses(cut, runs))
    if names:
        named = re.compile("|".join(names))
        segmenter.add_names(names)
        cut |= {run: segmenter.words(run) for run in runs if named.search(run)}
    uses = _uses(cut, runs)
    for run, words in cut.items():
        if "姓" in words or not naming.TITLES.isdisjoint(words):
            for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
                uses[word] -= runs[run] * naming.is_a_surname(lexicon, word, before, after)
    uses["儿"] = runs["儿"]
    counts: Counter[str] = Counter()
    for word, count in uses.items():
        if count and word not in names:
            is_doubled = len(word) == 4 and word[0] == word[1] and not lexicon.get(word)
            counts[word[1:3] if is_doubled else headword_of(word)] += count
    for name in lexicon.names_among(counts):
        del counts[name]
    return counts, names


def _uses(cut: dict[str, list[str]], runs: Counter[str]) -> Counter[str]:
    return Counter(chain.from_iterable(words * runs[run] for run, words in cut.items()))
