from bot.orchestrator.phrases import weakest_drills
from bot.orchestrator.planner import Planner
from engine.courses.english import MAX_WORDS as MAX_ENGLISH_WORDS
from engine.lexicon.words import Word

__all__ = ["MAX_ENGLISH_WORDS", "tone_drills"]


def tone_drills(planner: Planner, count: int) -> list[tuple[str, Word]]:
    return weakest_drills(planner.record, planner.rng, count)
