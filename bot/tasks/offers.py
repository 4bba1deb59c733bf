"""Buttons that several features offer: to add words, to read a text, to have one checked, to start a planned step."""

from collections.abc import Sequence

from bot.kernel.payloads import Payloads
from bot.kernel.turn import Choice, Turn
from bot.meaning.wishes import PlanStep
from engine.lexicon.words import Word
from engine.practice import writings
from engine.practice.writings import Writing
from engine.scheduling import cards, reviews
from engine.wording import later, tr, tr_count

WORDS = Payloads("words", list[Word], later("That list is no longer here."))
TEXTS = Payloads("text", str, later("That text is no longer here. Send it again."))
STEPS = Payloads("step", PlanStep, later("That plan is no longer here. Tell me what you would like to do."))


def add_button(turn: Turn, words: list[Word]) -> Choice:
    return tr("Add the new words"), f"/addall {WORDS.keep(turn, words)}"


def read_button(turn: Turn, text: str) -> Choice:
    return tr("Read it"), f"/texts {TEXTS.keep(turn, text)}"


def step_button(turn: Turn, label: str, step: PlanStep) -> Choice:
    return label, f"/plan {STEPS.keep(turn, step)}"


def check_button(turn: Turn, text: str, label: str = "") -> Choice:
    writing = Writing(text=text)
    turn.write(writings.keep, writing)
    return label or tr("Check it"), f"/changes {writing.key}"


async def add_kept(turn: Turn, key: str) -> None:
    add_new(turn, WORDS.get(turn, key))


def add_new(turn: Turn, words: Sequence[Word]) -> None:
    new = [word for word in words if not cards.is_held(turn.record, word.id)]
    for word in new:
        turn.write(reviews.add, word)
    if new:
        turn.say(tr_count("Added {count} word to your reviews.", "Added {count} words to your reviews.", len(new)))
    else:
        turn.say(tr("They are already in your reviews."))
