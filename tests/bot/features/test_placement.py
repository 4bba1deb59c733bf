from random import Random

import pytest

from bot.tasks import card_wording
from bot.tasks.card import CardTask
from engine.practice import placement
from engine.scheduling import due


def placed(level, guesses, rng):
    """A learner who knows most words up to their level and some beyond, and now and then slips."""
    answers, depth = [], rng.uniform(0.8, 0.99)
    while (asked := placement.next_level(answers)) is not None:
        knows = rng.random() < (
            depth if asked <= level else 0.3 if asked == level + 1 and level else 0.05 * bool(level)
        )
        answers.append((asked, rng.random() > 0.02 if knows else rng.random() < 0.25 if guesses else None))
    return placement.placed_level(answers)


@pytest.mark.parametrize("guesses", [False, True])
@pytest.mark.parametrize("level", range(7))
def test_placement_lands_within_a_level_and_guessing_does_not_pay(level, guesses):
    rng = Random(level)
    results = [placed(level, guesses, rng) for _ in range(150)]
    assert sum(abs(result - level) <= 1 for result in results) >= 0.95 * len(results)
    assert sum(results) / len(results) <= level + 0.2


async def test_placement_declares_and_a_review_puts_it_right(chat):
    await chat.say("/placement")
    while "Don't know" in chat.last.buttons:
        word = chat.app.lexicon.by_id(chat.activity.asked[-1])
        await chat.send(button=chat.last.buttons[card_wording.label(word) if word.hsk <= 2 else "Don't know"])
    assert "HSK 2" in chat.last
    await chat.say("yes")
    assert len(due.known(chat.record)) == 497
    assert "0 of 497 known" in await chat.say("/hsk 2")
    await chat.put(CardTask(item=chat.card("茶").item, kind="word"))
    await chat.tap("Don't know")
    assert "茶" not in due.known(chat.record)
    assert chat.card("茶").queue == "review"
