"""The lower three rungs of the ladder. None of them shows the answer."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from bot.kernel.turn import Turn
from bot.views.words import clip
from engine import courses
from engine.checking.findings import Finding
from engine.lexicon.analysis import analyse
from engine.lexicon.words import has_han
from engine.practice.ladder import gives_away
from engine.spans import joined
from engine.wording import tr

GAP = "___"
FEWEST_TILES = 3


def _words(turn: Turn, text: str) -> list[str]:
    return [token.text for token in analyse(turn.lexicon, text) if token.text[0].isalnum()]


def safe_hint(turn: Turn, hints: Sequence[str], answers: Sequence[str]) -> str:
    """A hint that holds the answer, or the fix, is passed over, whoever wrote it."""
    return next((text for text in hints if text and not gives_away(turn.lexicon, text, answers)), "")


def hint(turn: Turn, answer: str, corrections: Sequence[Finding], hints: Sequence[str]) -> str:
    fixes = [finding.replacement for finding in corrections if finding.replacement not in finding.evidence]
    candidates = [*(finding.hint for finding in corrections), *hints]
    safe = turn.display.inline(safe_hint(turn, candidates, [answer, *fixes]))
    safe = safe or tr("My sentence has {count} words.", count=len(_words(turn, answer)))
    if not corrections:
        return tr("Hint: {hint}", hint=safe)
    if gives_away(turn.lexicon, corrections[0].evidence, [answer]):
        return tr("Not quite. {hint}", hint=safe)
    return tr('Not quite. Look again at "{words}". {hint}', words=clip(corrections[0].evidence, 30), hint=safe)


def _places_to_show(words: list[str], attempt: list[str]) -> set[int]:
    """Those that the attempt got right or, if that is all or few, every other one."""
    blocks = SequenceMatcher(None, [word.lower() for word in words], attempt, autojunk=False).get_matching_blocks()
    right = {place for block in blocks for place in range(block.a, block.a + block.size)}
    if len(words) / 2 <= len(right) < len(words):
        return right
    return set(range(0, len(words) - 1, 2))


def frame(turn: Turn, answer: str, attempt: str) -> str:
    """The sentence with gaps where the learner's differs."""
    words = _words(turn, answer)
    shown = _places_to_show(words, _words(turn, attempt.lower()))
    if not shown:
        return tr("It is one word, and it starts with {letter}.", letter=(turn.display.pinyin(answer) or answer)[0])
    pieces = []
    for place, word in enumerate(words):
        first_letters = "" if has_han(answer) else word[: len(word) // 3]
        pieces.append(word if place in shown else f" {first_letters}{GAP} ")
    gapped = " ".join(courses.of_text(answer).joint.join(pieces).split())
    return joined("\n", [tr("Fill the gaps, and send the whole sentence:"), turn.display.sentence(gapped)])


def tiles(turn: Turn, answer: str) -> str:
    """The sentence's words, out of order."""
    words = _words(turn, answer)
    spare = [word for word in courses.of_text(answer).spare_words if word not in words]
    spare = spare[: max(0, FEWEST_TILES - len(words))]
    mixed = turn.rng.sample([*words, *spare], len(words) + len(spare))
    if "".join(words) in "".join(mixed):
        mixed.reverse()
    in_context = {token.text: turn.display.word(token.word) for token in analyse(turn.lexicon, answer) if token.word}
    shown = " / ".join(in_context.get(word) or turn.display.short(word) for word in mixed)
    instruction = tr("Choose from these:") if spare else tr("Put these in order:")
    return f"{instruction}\n{shown}"
