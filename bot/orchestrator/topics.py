"""The words for a topic that a learner names. Whoever suggests them, each is the dictionary's."""

from collections.abc import Sequence

from pydantic import BaseModel

from bot.orchestrator import context, guards
from bot.orchestrator.planner import Planner
from engine import courses
from engine.lexicon.words import Word

MOST_WORDS = 12


class TopicWords(BaseModel):
    """Words on a topic."""

    words: list[str]


def in_dictionary(planner: Planner, names: Sequence[str]) -> list[Word]:
    own_script = [name.strip() for name in names if courses.of_text(name) is planner.course]
    found = [planner.course.look_up(planner.record.lexicon, name) for name in own_script]
    return list(dict.fromkeys(words[0] for words in found if words))


def fit_words(planner: Planner, names: Sequence[str]) -> list[Word]:
    """Those of a model's words that the dictionary has, and that this learner may meet."""
    return in_dictionary(planner, [name for name in names if not planner.is_unfit(name)])[:MOST_WORDS]


async def words_on(planner: Planner, topic: str) -> list[Word]:
    """The words that were wished for, or else a model's. Nothing, if it has none."""
    if planner.wish.words:
        return in_dictionary(planner, planner.wish.words)

    def guard(proposal: TopicWords) -> list[Word]:
        words = fit_words(planner, proposal.words)
        guards.require(words or not proposal.words, "Name single words that a dictionary lists, not phrases.")
        return words

    return await planner.ask("topic", {**context.brief(planner.record), "topic": topic}, TopicWords, guard) or []
