"""The lower three rungs of the ladder. None of them shows the answer."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from bot.activities.turn import Turn
from bot.views.words import clip
from engine.checking.findings import Finding
from engine.lexicon.analysis import analyse
from engine.lexicon.words import has_han
from engine.practice.ladder import gives_away

GAP = "___"
_SPARE_TILES = {True: ["吗", "很", "不"], False: ["very", "is", "to"]}


def _words(turn: Turn, text: str) -> list[str]:
    return [token.text for token in analyse(turn.lexicon, text) if token.text[0].isalnum()]


def safe_hint(turn: Turn, hints: Sequence[str], answers: Sequence[str]) -> str:
    """A hint that holds the answer, or the fix, is passed over, whoever wrote it."""
    return next((text for text in hints if text and not gives_away(turn.lexicon, text, answers)), "")


def hint(turn: Turn, answer: str, corrections: Sequence[Finding], hints: Sequence[str]) -> str:
    answers = [answer, *(f.replacement for f in corrections if f.replacement not in f.evidence)]
    candidates = [*(finding.hint for finding in corrections), *hints]
    safe = safe_hint(turn, candidates, answers) or f"My sentence has {len(_words(turn, answer))} words."
    if corrections and not gives_away(turn.lexicon, corrections[0].evidence, [answer]):
        return f'Not quite. Look again at "{clip(corrections[0].evidence, 30)}". {safe}'
    return f"{'Not quite.' if corrections else 'Hint:'} {safe}"


def frame(turn: Turn, answer: str, attempt: str) -> str:
    """The sentence with gaps where the learner's differs, or else at every other word."""
    words = _words(turn, answer)
    blocks = SequenceMatcher(
        None, [word.lower() for word in words], _words(turn, attempt.lower()), autojunk=False
    ).get_matching_blocks()
    kept = {index for block in blocks for index in range(block.a, block.a + block.size)}
    if len(kept) == len(words) or 2 * len(kept) < len(words):
        kept = set(range(0, len(words) - 1, 2))
    gaps = {index: GAP if has_han(answer) else word[: len(word) // 3] + GAP for index, word in enumerate(words)}
    if not kept:
        return f"It is one word, and it starts with {(turn.display.pinyin(answer) or answer)[0]}."
    gapped = ("" if has_han(answer) else " ").join(
        word if index in kept else f" {gaps[index]} " for index, word in enumerate(words)
    )
    return "Fill the gaps, and send the whole sentence:\n" + turn.display.sentence(" ".join(gapped.split()))


def tiles(turn: Turn, answer: str) -> str:
    words = _words(turn, answer)
    spare = [word for word in _SPARE_TILES[has_han(answer)] if word not in words][: max(0, 3 - len(words))]
    mixed = turn.rng.sample([*words, *spare], len(words) + len(spare))
    if "".join(words) in "".join(mixed):
        mixed.reverse()
    readings = {token.text: token for token in analyse(turn.lexicon, answer)}
    shown = [
        turn.display.word(token.word) if (token := readings.get(word)) and token.word else turn.display.short(word)
        for word in mixed
    ]
    return f"{'Choose from these' if spare else 'Put these in order'}:\n" + " / ".join(shown)
