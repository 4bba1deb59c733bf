"""Brief a model on the pupil and the lesson so far, and take in its next turn."""

from typing import Any

from bot.features.lesson import leading
from bot.features.lesson.clock import FEWEST_WORDS, Clock
from bot.features.lesson.conversation import Conversation, planner_for
from bot.features.lesson.leading import Brief
from bot.features.lesson.speech import word_count
from bot.kernel.turn import Turn
from engine.courses.judging import Said
from engine.store import lessons

LESSONS_REMEMBERED = 8


async def next_turn(
    turn: Turn, lesson: str, talk: Conversation, clock: Clock, said: Said, said_first: str = "", **more: Any
) -> str:
    """A model's next turn in the lesson of that id, or nothing. `more` has the other fields of its `Brief`."""
    planner = planner_for(turn)
    if not planner.can("lesson"):
        return ""
    phase = clock.phase(turn.services.lesson_times)
    room = max(FEWEST_WORDS, clock.room(phase) - word_count(said_first))
    brief = Brief(phase, int(clock.minute), room, said_first=said_first, came=_how_it_came(said), **more)
    history = leading.as_turns(lessons.transcript(turn.record, lesson))
    line = await planner.put(leading.request_for(planner, said.text, brief, talk.script, history, _pupil(talk, turn)))
    if line is None:
        return ""
    talk.take_in(turn, line)
    return line.text


def _how_it_came(said: Said) -> str:
    if said.doubtful:
        return "spoken, and may be misheard"
    return "spoken" if said.spoken else "typed"


def _pupil(talk: Conversation, turn: Turn) -> dict[str, Any]:
    """What a tutor would know of them at the door."""
    earlier = talk.earlier(turn)[-LESSONS_REMEMBERED:]
    interests = [*turn.preferences.interests, *(one for summary in earlier for one in summary.interests)]
    return {
        **turn.preferences.model_dump(include={"name", "age", "level", "needs"}),
        "interests": ", ".join(dict.fromkeys(interests)),
        "earlier_topics": ", ".join(topic for summary in earlier[-3:] for topic in summary.topics),
        "words_taught_before": ", ".join(word for summary in earlier[-3:] for word in summary.words),
    }
