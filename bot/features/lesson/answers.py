"""What the tutor can say, with no model, to a pupil's question in a lesson."""

from typing import NamedTuple

from bot.features.lesson.clock import Clock
from bot.features.lesson.conversation import RETEST_AFTER_TURNS, Conversation
from bot.kernel.turn import Turn
from bot.meaning.meanings import Kind, Request
from bot.tasks import english
from engine.content import lessons as content
from engine.wording import later, tr

# After each of these comes an easier question.
REASSURANCES: dict[Kind, str] = {
    "robot": later("I'm an AI tutor, not a person."),
    "easier": later("No problem, here is an easier one."),
    "unknown": later("That is all right. Let's try another one, in English."),
    "skip": later("No problem, here is another one."),
    "shy": later("I can understand you, and every try makes your English better."),
    "chinese": later("We keep to English here, but send me one Chinese word and I will give you its English."),
}


class Moment(NamedTuple):
    """Where the lesson stands when something is asked."""

    talk: Conversation
    clock: Clock
    # The tutor's last.
    question: str


def fact_for(turn: Turn, now: Moment, request: Request) -> str:
    """What is known that answers a question. Empty if nothing does."""
    if request.kind == "time":
        minutes = now.clock.minutes_left(turn.services.lesson_times)
        return tr("We have about {minutes} minutes left.", minutes=minutes)
    is_on_the_new_word = bool(now.talk.words) and now.talk.words[-1] in now.question
    if request.kind in ("mean", "hint", "examples") and not request.named and is_on_the_new_word:
        request = Request("mean", (now.talk.words[-1],))
    was_just_recast = bool(now.talk.slips) and now.talk.turns - now.talk.slips[-1].turn <= RETEST_AFTER_TURNS
    reason = now.talk.slips[-1].spoken_why if request.kind == "why" and was_just_recast else ""
    return english.explanation(turn.lexicon, turn.services.content_dir, request) or reason


def reply_to(turn: Turn, now: Moment, request: Request) -> str:
    """A question's answer, or an honest word that there is none."""
    if fact := fact_for(turn, now, request):
        return fact
    if request.kind in REASSURANCES:
        return tr(REASSURANCES[request.kind])
    if request.kind in ("mean", "say"):
        return tr("Sorry, I have no definition of that word.")
    if request.kind == "asks":
        return now.talk.script.phrase(content.talk(turn.services.content_dir).asked_back, turn.rng)
    return tr("Sorry, I can't answer that one. It would be a good question for your teacher.")
