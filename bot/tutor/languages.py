"""Which language a reply is worded in: the learner's interface, but English for practice in English."""

from bot.kernel.turn import Activity, Turn
from engine import courses, wording
from engine.courses.course import Feature
from engine.lexicon.words import has_han
from engine.scheduling import due
from engine.store import lessons
from engine.store.learners import Preferences
from engine.store.record import Record
from engine.wording import CHINESE, tr


def of_activity(activity: type[Activity] | None, preferences: Preferences) -> str:
    """With no activity, the interface's."""
    course = (activity and activity.own_course) or courses.BY_CODE[preferences.course]
    is_practice = activity is not None and activity.is_practice
    return wording.SOURCE_LANGUAGE if is_practice and Feature.IMMERSION in course.features else preferences.interface


def reads_chinese(turn: Turn) -> bool:
    """Whether the sender may be a parent or a pupil whose own language is Chinese."""
    is_new = turn.record.learner.last_turn is None
    if turn.offers(Feature.IMMERSION) or is_new:
        return True
    has_signs_of_it = turn.is_admin or turn.incoming.from_a_chinese_phone or turn.preferences.interface == CHINESE
    return has_signs_of_it and not studies_mandarin(turn)


def studies_mandarin(turn: Turn) -> bool:
    return _has_begun_mandarin(turn.record)


def _has_begun_mandarin(record: Record) -> bool:
    return bool(record.preferences.placed or due.met(record))


def has_studied(record: Record) -> bool:
    return _has_begun_mandarin(record) or bool(lessons.taken(record))


def is_a_learner(turn: Turn) -> bool:
    """An admin may be only a teacher or a parent."""
    return not turn.is_admin or has_studied(turn.record)


def is_from_a_parent(turn: Turn) -> bool:
    """Whether the message is in Chinese, from an admin who uses the bot in Chinese and does not study."""
    is_in_chinese = turn.preferences.interface == CHINESE and has_han(turn.words)
    return is_in_chinese and turn.activity is None and not is_a_learner(turn)


async def set_up_for_a_child(turn: Turn) -> None:
    """Someone has asked, in Chinese and before any study, for English lessons."""
    turn.prefer(interface=CHINESE)
    wording.switch_to(CHINESE)
    if turn.is_admin:
        choices = [(tr("Their own phone"), "/invite"), (tr("This phone"), "/start course en")]
        turn.say(
            tr("Which phone will your child learn on? On their own, you get the reports here."),
            choices,
            role="question",
        )
    else:
        await turn.run("start", "course en")


def help_in_chinese(turn: Turn) -> None:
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
        turn.say(f"{advice}\n\n{for_parents}", buttons, keeps_chinese=True)
