"""The words for a topic that a learner names. Whoever suggests them, each is the dictionary's."""

from collections.abc import Sequence

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from engine import courses
from engine.content.safety import safety
from engine.lexicon.words import Word

MOST_WORDS = 12


class TopicWords(BaseModel):
    """Words on a topic."""

    words: list[str]


def in_dictionary(planner: Planner, names: Sequence[str]) -> list[Word]:
    own_script = [name.strip() for name in names if courses.of_text(name) is planner.course]
    found = [planner.course.look_up(planner.record.lexicon, name) for name in own_script]
    return list(dict.fromkeys(words[0] for words in found if words))


def listed_words(planner: Planner, names: Sequence[str]) -> list[Word]:
    """The guard for words that a model names. Those that the dictionary lacks go back to it."""
    guards.require(len(names) <= MOST_WORDS, f"Name at most {MOST_WORDS} words.")
    guards.require(not safety(planner.content_dir).shows("unfit", " ".join(names)), "Keep it fit for a child.")
    unlisted = [name for name in names if not in_dictionary(planner, [name])]
    guards.require(not unlisted, f"The dictionary lacks {', '.join(unlisted)}. Name single words, not phrases.")
    return in_dictionary(planner, names)


async def words_on(planner: Planner, topic: str) -> list[Word]:
    """The words that were wished for, or else a model's. Nothing, if it has none."""
    if planner.wish.words:
        return in_dictionary(planner, planner.wish.words)

    def guard(proposal: TopicWords) -> list[Word]:
        return listed_words(planner, proposal.words)

    return await planner.ask("topic", {"topic": topic}, TopicWords, guard) or []
