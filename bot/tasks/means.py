"""Whether the learner can speak and listen just now: by their settings, by their word today, and by the back ends."""

from bot.kernel.session import Channel
from bot.kernel.turn import Turn
from bot.orchestrator.rounds import Means
from engine.courses.course import Feature
from engine.scheduling.days import study_day


def _today(turn: Turn) -> int:
    return study_day(turn.ts, turn.preferences.zone)


def may_speak(turn: Turn) -> bool:
    return turn.preferences.speaking and turn.session.off_on.get("speaking") != _today(turn)


def may_listen(turn: Turn) -> bool:
    return turn.preferences.listening and turn.session.off_on.get("listening") != _today(turn)


def do_without_today(turn: Turn, channel: Channel) -> None:
    turn.session.off_on[channel] = _today(turn)


def means_of(turn: Turn) -> Means:
    speech = turn.services.speech
    can_be_judged = turn.offers(Feature.TONES) or speech.can_assess
    return Means(
        listening=speech.synthesiser.available and may_listen(turn),
        speaking=can_be_judged and may_speak(turn),
    )
