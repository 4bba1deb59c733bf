"""Which language a reply is worded in: the learner's interface, but English for practice in English."""

import re

from bot.kernel.turn import Activity, Turn
from engine import courses, wording
from engine.courses.course import Feature
from engine.scheduling import due
from engine.store.learners import Preferences
from engine.wording import CHINESE, tr

_GREETING = re.compile(r"(老师)?(你好|您好|在吗|哈[喽啰])(老师)?\W*")
_WAYS_TO_NEED_HELP = [
    "(怎么|如何)(上课|用|使用|开始|学|设置|操作)",
    "帮助|看不懂|不[会懂]英[语文]|^中文$|(请|能|可以|有没有)[说用]?中文(?!怎么)|学英[语文]|收费",
    "我是.{0,4}(妈妈|爸爸|家长)|(孩子|女儿|儿子).*(学得|几节课|作业)",
]
_ASKS_FOR_HELP = re.compile("|".join(_WAYS_TO_NEED_HELP))
LONGEST_PLEA = 40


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
    is_plea = len(text) <= LONGEST_PLEA and len(re.findall("[A-Za-z]+", text)) < 2 and _ASKS_FOR_HELP.search(text)
    if not (is_plea or is_greeting):
        return False
    studies_mandarin = turn.offers(Feature.READINGS) and (turn.preferences.placed or due.met(turn.record))
    is_new = turn.record.learner.last_turn is None
    may_be_a_look_up = turn.lexicon.get(text) is not None
    may_be_practice = not reads_chinese and (is_greeting or may_be_a_look_up)
    if not is_new and (studies_mandarin or may_be_practice):
        return False
    turn.keeps_chinese = True
    with wording.in_language(CHINESE):
        advice = tr(
            "Hello! I'm Yidian, a tutor for spoken English and for Mandarin. "
            "/english starts a 30-minute English lesson: answer by voice or by typing, and /stop ends it. "
            "The buttons below put the menus into Chinese, and set me up."
        )
        for_parents = tr(
            "For parents: /progress on your child's phone shows their lessons and homework, "
            "and whoever runs this bot can send you a weekly report."
        )
        buttons = [(tr("Set up in Chinese"), "/start interface zh"), (tr("Start a lesson"), "/english")]
        turn.say(f"{advice}\n\n{for_parents}", buttons)
    return reads_chinese or not is_greeting
