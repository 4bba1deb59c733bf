"""Help for a word that keeps being missed, where asking it again in the same way has not worked."""

from collections import Counter

from bot.kernel.turn import Turn
from bot.views import dictionary
from engine.lexicon.words import Line, Word
from engine.practice import claims
from engine.scheduling import cards, due
from engine.scheduling.cards import STUBBORN_FROM
from engine.spans import joined
from engine.store import events
from engine.store.record import DAY
from engine.wording import tr

HELP_EVERY_DAYS = 3
# Once may be a stray tap.
TIMES_CONFUSED = 2


def help_after_a_miss(turn: Turn, word: Word, answer: str) -> None:
    """The card does not have this miss yet."""
    card = cards.get(turn.record, word.id)
    if card and card.note:
        turn.say(tr("Your note: {note}", note=card.note), role="teaching")
    if card is None or card.misses + 1 < STUBBORN_FROM:
        return
    helped = [event for event in events.of_item(turn.record, word.id) if event.type == "stubborn"]
    if helped and turn.ts - helped[-1].ts < HELP_EVERY_DAYS * DAY:
        return
    turn.write(events.append, "stubborn", word.id)
    paragraphs = [tr("{word} keeps slipping away, so let's try something else.", word=turn.display.word(word))]
    if other := _confused_with(turn, word, answer):
        paragraphs.append(tr("You may be mixing it up with {other}", other=turn.display.entry(other)))
    unseen = [line for line in dictionary.sentences(turn.lexicon, word) if line != card.example(turn.record)]
    if unseen:
        easiest_first = sorted(unseen, key=lambda line: _words_not_met(turn, line))
        paragraphs.append(turn.display.line(easiest_first[len(helped) % len(unseen)]))
    buttons = [(tr("Write my own mnemonic"), f"/card {word.id} note"), (tr("Rest it"), f"/card {word.id} rest")]
    turn.say(joined("\n\n", paragraphs), buttons, role="teaching")


def _confused_with(turn: Turn, word: Word, answer: str) -> Word | None:
    """The word that the wrong answers have most often named."""
    earlier = [claim.answer for claim in claims.of_skill(turn.record, word.id)[-12:] if claim.rule == "dictionary"]
    named: Counter[Word] = Counter()
    for text in filter(None, [answer, *earlier]):
        found = turn.course.look_up(turn.lexicon, text.split(";")[0])
        named.update(other for other in found[:1] if other.hanzi != word.hanzi)
    return next((other for other, count in named.most_common(1) if count >= TIMES_CONFUSED), None)


def _words_not_met(turn: Turn, line: Line) -> int:
    words = {token.word.hanzi for token in turn.course.tokens(turn.lexicon, line.text, {}) if token.word}
    return len(words - due.met(turn.record, list(words)))
