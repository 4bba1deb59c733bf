"""Which language a reply is worded in: the learner's interface, but English for practice in English."""

import re

from bot.kernel.turn import Activity, Turn
from engine import courses, wording
from engine.courses.course import Feature
from engine.store.learners import Preferences
from engine.wording import CHINESE, tr

_GREETING = re.compile(r"(老师)?(你好|您好|在吗|哈[喽啰])(老师)?\W*")
_ASKS_FOR_HELP = re.compile(
    r".{0,6}(怎么(上课|用|使用|开始|学|设置|操作)|如何(上课|使用|开始)|帮助|看不懂|不[会懂]英[语文]|中文).{0,6}"
)


def of_activity(activity: type[Activity] | None, preferences: Preferences) -> str:
    """With no activity, the interface's."""
    course = (activity and activity.own_course) or courses.BY_CODE[preferences.course]
    return wording.SOURCE_LANGUAGE if activity and Feature.IMMERSION in course.features else preferences.interface


def phone_is_chinese(turn: Turn) -> bool:
    return turn.incoming.language.lower().startswith(CHINESE)


def help_in_chinese(turn: Turn, text: str) -> bool:
    """For a parent or a pupil who writes in Chinese. Gives whether that was the whole reply.

    A learner of Mandarin may try a greeting too, so theirs is also answered as usual.
    """
    is_greeting = _GREETING.fullmatch(text) is not None
    reads_chinese = turn.offers(Feature.IMMERSION) or phone_is_chinese(turn) or turn.preferences.interface == CHINESE
    if not (is_greeting or _ASKS_FOR_HELP.fullmatch(text)) or not (
        reads_chinese or turn.record.learner.last_turn is None
    ):
        return False
    turn.keeps_chinese = True
    with wording.in_language(CHINESE):
        advice = tr(
            "Hello! I'm Yidian, a tutor for spoken English and for Mandarin. "
            "/english starts a 30-minute English lesson: answer by voice or by typing, and /stop ends it. "
            "The buttons below put the menus into Chinese, and set me up."
        )
        turn.say(advice, [(tr("Set up in Chinese"), "/start interface zh"), (tr("Start a lesson"), "/english")])
    return reads_chinese or not is_greeting
