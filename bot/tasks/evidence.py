"""Which skills a sentence of the learner's own shows."""

from collections.abc import Iterable

from bot.kernel.turn import Turn
from engine import courses
from engine.content.patterns import normalise
from engine.ids import grammar_id
from engine.practice.evaluation import forms_in
from engine.scheduling import cards, reviews
from engine.scheduling.cards import Card
from engine.skills.evidence import Transfer, Use
from engine.store.record import Record

IN_A_SENTENCE = 4


def uses_in(turn: Turn, text: str, transfer: Transfer, given: str = "") -> list[Use]:
    """Its grammar points, and its words that the learner has studied. Words in `given` were on the screen."""
    skills = [grammar_id(point) for point in forms_in(text)]
    for item in dict.fromkeys(courses.of_text(text).words_in(turn.lexicon, text, given)):
        card = cards.get(turn.record, item)
        if card and card.met:
            skills.append(item)
    task = normalise(text)
    return [Use(skill, task, transfer=transfer) for skill in skills]


def a_sentence_will_do(card: Card) -> bool:
    """Whether understanding it in a sentence can stand for a word's review.

    A sentence gives clues, so it only keeps up what the word's own card has shown, and one review in three
    is still the card's.
    """
    return card.queue == "review" and card.recall is not None and card.recall.proven and card.recall.reviews % 3 != 0


def count_as_reviewed(turn: Turn, items: Iterable[str], attempt: str, modality: str) -> None:
    """Those of these words that are due need no card of their own today."""

    def review(record: Record) -> None:
        for card in cards.among(record, items):
            if a_sentence_will_do(card) and (card.recall_due or 0) <= record.ts:
                reviews.grade(record, card.word(record), IN_A_SENTENCE, attempt=attempt, modality=modality)

    turn.write(review)
