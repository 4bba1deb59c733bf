"""Every command, one line each, and the two that need to know them all: /help and /stop."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, cast

from bot.activities import grammar, speak, story
from bot.activities.lesson import lesson
from bot.activities.placement import Placement
from bot.activities.review import Review
from bot.activities.scenario import Scenario
from bot.activities.tones import Tones
from bot.kernel.turn import Activity, Turn
from bot.tutor.pages import admin, corrections, data, reports, settings, start, words
from engine import courses
from engine.courses.course import Course, Feature
from engine.wording import later, tr

Handler = Callable[[Turn, str], Awaitable[None]]


class Command(NamedTuple):
    """What a command runs, and for whom."""

    target: Handler | type[Activity]
    # Without one, it is only behind buttons.
    description: str = ""
    # What a course must have for it to apply.
    needs: Feature | None = None
    admin: bool = False

    @property
    def is_activity(self) -> bool:
        return isinstance(self.target, type)

    @property
    def mandarin_only(self) -> bool:
        return not all(map(self.applies_to, courses.BY_CODE.values()))

    def applies_to(self, course: Course) -> bool:
        return self.needs is None or self.needs in course.features


async def show_help(turn: Turn, argument: str) -> None:
    activities = []
    pages = []
    for_admins = [tr("For admins:")]
    for name, description in menu(turn.course.code, turn.is_admin):
        line = f"/{name}: {description}"
        if COMMANDS[name].is_activity:
            activities.append(line)
        elif COMMANDS[name].admin:
            for_admins.append(line)
        elif COMMANDS[name].target is not show_help:
            pages.append(line)
    turn.say("\n".join(activities))
    turn.say("\n".join(pages))
    if turn.is_admin:
        turn.say("\n".join(for_admins))
    if turn.offers(Feature.READINGS):
        tips = tr(
            "No Chinese keyboard needed: type ni3 hao3. "
            'Send any Chinese to get its pinyin, send a word list to import it, or just ask: "test me on food words".'
        )
        turn.say(tips)


async def stop(turn: Turn, argument: str) -> None:
    if turn.activity is None and turn.session.paused:
        turn.activity = load_activity(turn.session.paused)
        turn.session.paused = None
    if turn.activity is None:
        turn.say(tr("Nothing is running."))
        return
    await turn.activity.on_stop(turn)
    turn.end()


COMMANDS = {
    "review": Command(Review, later("a short round of words")),
    "speak": Command(speak.Speak, later("say a phrase and get it checked")),
    "story": Command(story.Reading, later("a story at your level"), needs=Feature.STORIES),
    "tones": Command(Tones, later("drill tone pairs"), needs=Feature.TONES),
    "grammar": Command(grammar.Grammar, later("practise a pattern"), needs=Feature.GRAMMAR_POINTS),
    "scenario": Command(Scenario, later("a role-play")),
    "english": Command(lesson.Lesson, later("a spoken English lesson")),
    "word": Command(words.word, later("look up a word")),
    "add": Command(words.add, later("add words to your reviews")),
    "progress": Command(reports.progress, later("your charts")),
    "hsk": Command(reports.hsk, later("your HSK audit"), needs=Feature.LEVELS),
    "why": Command(corrections.why, later("the evidence for my last correction")),
    "undo": Command(corrections.undo, later("take back the last grade")),
    "stop": Command(stop, later("end the activity")),
    "settings": Command(settings.settings, later("course, time zone, reminders and more")),
    "start": Command(start.start, later("set-up and placement")),
    "export": Command(data.export, later("take your words or data along")),
    "forget": Command(data.forget, later("erase everything about you")),
    "help": Command(show_help, later("what I can do")),
    "audit": Command(reports.audit, later("a learner's HSK audit"), admin=True),
    "learners": Command(admin.list_learners, later("who is learning"), admin=True),
    "invite": Command(admin.invite, later("a one-time invite link"), admin=True),
    "revoke": Command(admin.revoke, later("shut a learner out"), admin=True),
    "claims": Command(corrections.review_claims, later("rule on suggestions and disputes"), admin=True),
    "status": Command(admin.status, later("back ends, queues and budgets"), admin=True),
    "profile": Command(admin.profile, later("set a learner's profile"), admin=True),
    "lessons": Command(admin.lessons, later("a learner's lesson transcripts"), admin=True),
    "placement": Command(Placement, later("find your level"), needs=Feature.LEVELS),
    "explain": Command(grammar.explain, needs=Feature.GRAMMAR_POINTS),
    "reread": Command(story.reread, needs=Feature.STORIES),
    "drill": Command(speak.play_drill),
    "heard": Command(lesson.heard),
    "listen": Command(words.listen),
    "known": Command(data.declare_imported),
}


def handler(name: str) -> Handler:
    target = COMMANDS[name].target
    return cast(type[Activity], target).start if isinstance(target, type) else target


def load_activity(stored: dict[str, Any]) -> Activity:
    """An activity is stored under the name of its command."""
    return cast(type[Activity], COMMANDS[stored["name"]].target).model_validate(stored)


def menu(course: str, admin: bool) -> list[tuple[str, str]]:
    """The name and description of each command that this person can use."""
    listed = []
    for name, command in COMMANDS.items():
        if command.description and command.applies_to(courses.BY_CODE[course]) and (admin or not command.admin):
            listed.append((name, tr(command.description)))
    return listed
