from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from engine import courses


def chinese(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    text = guards.in_characters(planner, text, longest, role_play)
    guards.require_no_error(text, courses.MANDARIN.check(planner.record.lexicon, text))
    return text
