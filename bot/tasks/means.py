"""Whether the learner can speak and listen just now: by their settings, by their word today, and by the back ends."""

from bot.kernel.session import Channel
from bot.kernel.turn import Turn
from bot.orchestrator.rounds import Means
from engine.courses.course import Feature


def may_speak(turn: Turn) -> bool:
    return turn.preferences.speaking and turn.session.off_on.get("speaking") != turn.day


def may_listen(turn: Turn) -> bool:
    return turn.preferences.listening and turn.session.off_on.get("listening") != turn.day


def do_without_today(turn: Turn, channel: Channel) -> None:
    turn.session.off_on[channel] = turn.day


def means_of(turn: Turn) -> Means:
    speech = turn.services.speech
    can_be_judged = turn.offers(Feature.TONES) or speech.can_assess
    return Means(
        listening=speech.synthesiser.available and may_listen(turn),
        speaking=can_be_judged and may_speak(turn),
    )
