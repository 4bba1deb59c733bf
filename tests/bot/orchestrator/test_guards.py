"""What no line of a model's may hold."""

from random import Random

import pytest

from bot.orchestrator import guards
from bot.orchestrator.feedback import ProposedClaim, provisional
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Rejected
from engine import courses
from engine.courses.judging import Target
from engine.lexicon.words import Line


@pytest.fixture
def planner(chat):
    return Planner(chat.record, Random(0), meter=None, model=None)


@pytest.mark.parametrize(
    ("text", "reason"), [("Tell me about sex.", "fit for a child"), ("Where do you live?", "personal details")]
)
def test_a_text_that_is_unfit_or_prying_is_rejected(planner, text, reason):
    with pytest.raises(Rejected, match=reason):
        guards.fit_text(planner, text, 100)


async def test_a_line_to_learn_from_has_no_known_error(planner):
    assert await guards.taught_line(planner, courses.MANDARIN, Line("我没有书。", "I have no book."), 20)
    with pytest.raises(Rejected, match="has an error"):
        await guards.taught_line(planner, courses.MANDARIN, Line("我不有书。", "I have no book."), 20)


@pytest.mark.parametrize(("quote", "kept"), [("喝", 1), ("吃", 0)])
def test_a_claim_must_quote_the_learner(planner, quote, kept):
    claim = ProposedClaim(layer="lexical", quote=quote, replacement="看", why="Another verb.")
    assert len(provisional(planner, [claim], "我喝书", Target(answer=""))) == kept
