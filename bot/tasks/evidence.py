"""Which skills a sentence of the learner's own shows."""

from bot.kernel.turn import Turn
from engine import courses
from engine.content.patterns import normalise
from engine.ids import grammar_id
from engine.practice.evaluation import forms_in
from engine.scheduling import cards
from engine.skills.evidence import Transfer, Use


def uses_in(turn: Turn, text: str, transfer: Transfer, given: str = "") -> list[Use]:
    """Its grammar points, and its words that the learner has studied. Words in `given` were on the screen."""
    skills = [grammar_id(point) for point in forms_in(text)]
    for item in dict.fromkeys(courses.of_text(text).words_in(turn.lexicon, text, given)):
        card = cards.get(turn.record, item)
        if card and card.met:
            skills.append(item)
    task = normalise(text)
    return [Use(skill, task, transfer=transfer) for skill in skills]
