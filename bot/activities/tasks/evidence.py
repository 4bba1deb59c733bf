"""Which skills a sentence of the learner's own shows."""

import re

from bot.activities.turn import Turn
from engine.ids import grammar_id, word_id
from engine.lexicon.analysis import analyse
from engine.lexicon.words import has_han
from engine.practice.evaluation import forms_in
from engine.practice.patterns import normalise
from engine.practice.records import Transfer, Use
from engine.scheduling import cards


def uses_in(turn: Turn, text: str, transfer: Transfer, given: str = "") -> list[Use]:
    """Its grammar points, and its words that the learner has studied. Words in `given` were on the screen."""
    if has_han(text):
        items = [token.word.id for token in analyse(turn.lexicon, text) if token.word and token.simplified not in given]
    else:
        items = [word_id(word) for word in re.findall("[a-z]+", text.lower()) if word not in given.lower()]
    studied = [item for item in dict.fromkeys(items) if (card := cards.get(turn.record, item)) and card.met]
    return [Use(skill, normalise(text), transfer=transfer) for skill in (*map(grammar_id, forms_in(text)), *studied)]
