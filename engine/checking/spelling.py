"""The likeliest English word behind a misspelt one."""

from functools import cache, lru_cache

# Rarer words are more often a wrong guess than what a learner meant.
COMMON_WORDS = 30_000
# A shorter word may be only one slip from its guess, and a longer one two.
LONG_WORD = 6
LONGEST_WORD = 24
SHORTEST_HALF = 3


class WordList:
    """pyspellchecker's words as one string, so that its own table of them can be freed."""

    def __init__(self) -> None:
        from spellchecker import SpellChecker

        counts = SpellChecker().word_frequency.dictionary
        by_frequency = "\n".join(sorted(counts, key=counts.__getitem__, reverse=True))
        self._lines = f"\n{by_frequency}\n"
        self.common = [word for word in by_frequency.split("\n", COMMON_WORDS)[:-1] if word.isalpha()]

    def __contains__(self, word: str) -> bool:
        return f"\n{word}\n" in self._lines


@cache
def word_list() -> WordList:
    return WordList()


def _is_a_compound(word: str) -> bool:
    """Whether it is two words run together, as new words such as "lockdown" are."""
    cuts = range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1)
    return any(word[:cut] in word_list() and word[cut:] in word_list() for cut in cuts)


@lru_cache(1000)
def respelt(word: str) -> str | None:
    """The commonest of the words that are fewest slips away. None for a listed word, or one that is near none."""
    from rapidfuzz import distance, process

    if word in word_list() or len(word) > LONGEST_WORD:
        return None
    most_slips = 2 if len(word) >= LONG_WORD and not _is_a_compound(word) else 1
    near = process.extract(word, word_list().common, scorer=distance.OSA.distance, score_cutoff=most_slips, limit=None)
    # Learners seldom get the first letter wrong.
    ranked = [(slips, rank, guess) for guess, slips, rank in near if guess[0] == word[0]]
    return min(ranked)[-1] if ranked else None
