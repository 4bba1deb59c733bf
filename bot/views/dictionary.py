"""A word's whole entry: every reading and sense, examples, its relatives, and the learner's history with it."""

import re
from collections.abc import Iterator
from datetime import datetime

from bot.views.chinese import Display
from engine import courses
from engine.lexicon import senses
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line, Word, only_han
from engine.scheduling.cards import Card
from engine.store.record import Record
from engine.wording import later, tr, tr_count

EXAMPLES = 2
RELATIVES = 4
CHARACTERS_FOLLOWED = 3
_BRACKETED_PINYIN = re.compile(r"\[[^\]]*\]")
_STANDINGS = {
    "buried": later("Buried."),
    "declared": later("Known on your word."),
    "new": later("Waiting to be taught."),
    "spoken": later("Practised aloud."),
}


def all_senses(word: Word) -> list[str]:
    """Each once, without those that are not fit for a child."""
    found: dict[str, str] = {}
    for sense in re.split(r"/|;(?![^()]*\))", f"{word.gloss}/{word.more_senses}"):
        text = re.sub(r"\(CL:[^)]*\)|\w+\|", "", _BRACKETED_PINYIN.sub("", sense)).strip()
        if text and not senses.is_coarse(text):
            found.setdefault(senses.plain(text), text)
    return list(found.values())


def sentences(lexicon: Lexicon, word: Word) -> Iterator[Line]:
    """Its own example first, then any other word's that uses it in this reading. Each is found only when asked for."""
    own = courses.of_text(word.hanzi).example(lexicon, word)
    if own:
        yield own
    for line in dict.fromkeys(lexicon.sentences_with(word.hanzi) if word.pinyin else []):
        if line != own and any(token.word and token.word.id == word.id for token in analyse(lexicon, line.text)):
            yield line


def relatives(display: Display, word: Word) -> list[str]:
    """A line for each character."""
    lines = []
    for character in list(dict.fromkeys(only_han(word.hanzi)))[:CHARACTERS_FOLLOWED]:
        others = [
            other for other in display.lexicon.with_character(character, RELATIVES + 1) if other.hanzi != word.hanzi
        ]
        if others:
            listed = ", ".join(f"{display.word(other)} ({other.gloss.split(';')[0]})" for other in others[:RELATIVES])
            lines.append(tr("With {character}: {words}", character=character, words=listed))
    return lines


def history(record: Record, card: Card) -> list[str]:
    zone = record.preferences.zone
    sentences = [tr("Added on {day:%Y-%m-%d}.", day=datetime.fromtimestamp(card.added, zone))]
    if card.queue in _STANDINGS:
        sentences.append(tr(_STANDINGS[card.queue]))
    if card.recall:
        sentences.append(tr_count("Reviewed {count} time.", "Reviewed {count} times.", card.recall.reviews))
        sentences.append(tr("Last grades, of 5: {grades}.", grades=" ".join(map(str, card.recall.grades))))
    if card.queue == "review" and card.recall_due:
        sentences.append(
            tr("Next due on {day:%Y-%m-%d}.", day=datetime.fromtimestamp(max(card.recall_due, record.ts), zone))
        )
    lines = [" ".join(sentences)]
    if card.category:
        lines.append(tr("Category: {category}", category=card.category))
    if card.sentence:
        lines.append(tr("Your sentence: {sentence}", sentence=card.sentence))
    if card.note:
        lines.append(tr("Your note: {note}", note=card.note))
    return lines
