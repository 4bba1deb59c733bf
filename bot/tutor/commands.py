"""Every command, one line each, and those that need to know them all: /help, /stop and a plan's buttons."""

import difflib
import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, cast

from bot.activities import ahead, grammar, speak, story, word_lists, writing
from bot.activities.chat import Chat
from bot.activities.exam import exam, results
from bot.activities.lesson import lesson
from bot.activities.placement import Placement
from bot.activities.reader import articles, opening, pages
from bot.activities.review import Review
from bot.activities.scenario import Scenario
from bot.activities.sorting import Sort
from bot.activities.sounds import Sounds
from bot.activities.tones import Tones
from bot.kernel.turn import Activity, Turn
from bot.messages import Button
from bot.orchestrator.wishes import PlanStep
from bot.tutor import languages
from bot.tutor.pages import (
    admin,
    assigning,
    cards,
    classroom,
    corrections,
    data,
    goals,
    homework,
    imports,
    memory,
    plans,
    reports,
    settings,
    start,
    today,
    words,
)
from bot.views.words import clip
from engine import courses, wording
from engine.courses.course import Course, Feature
from engine.errors import NotFound
from engine.spans import joined
from engine.wording import later, tr

Handler = Callable[[Turn, str], Awaitable[None]]
COMMAND = re.compile(r"[/／](?P<name>[A-Za-z_]\w*)(?:@\w+)?\s*(?P<argument>.*)", re.DOTALL | re.ASCII)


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

    def applies_to(self, course: Course) -> bool:
        return self.needs is None or self.needs in course.features


async def show_help(turn: Turn, argument: str) -> None:
    """The few commands that matter, and with `all` the rest."""
    short = argument.lower() != "all"
    own: list[str] = []
    for_admins: list[str] = []
    for name, description in menu(turn.course.code, turn.is_admin, short):
        if COMMANDS[name].target is not show_help:
            (for_admins if COMMANDS[name].admin else own).append(f"/{name}: {description}")
    turn.say("\n".join(own), long=True)
    if for_admins:
        turn.say("\n".join([tr("For admins:"), *for_admins]), long=True)
    tips = ""
    if turn.offers(Feature.READINGS):
        tips = tr(
            "No Chinese keyboard needed: type ni3 hao3. "
            'Send any Chinese to get its pinyin, or a word list to import it. Ask at any time: "how do I say taxi?"'
        )
    buttons = [(tr("Today"), "/today"), *([(tr("All commands"), "/help all")] if short else [])]
    closing = joined("\n\n", [tips, start.what_admins_see(turn)]) or tr("/today leads to everything in its time.")
    turn.say(closing, buttons, long=True)


async def stop(turn: Turn, argument: str) -> None:
    turn.session.plan = []
    if turn.activity is None and turn.session.paused:
        turn.activity = load_activity(turn.session.paused)
        turn.session.paused = None
    if turn.activity is None:
        turn.say(tr("Nothing is running."))
        return
    await turn.activity.on_stop(turn)
    turn.end()


async def follow_plan(turn: Turn, key: str) -> None:
    step = ahead.step_of(turn, key)
    if step is None:
        raise NotFound(tr("That plan is no longer here. Tell me what you would like to do."))
    turn.session.plan = [button for button in turn.session.plan if button.data != f"/plan {key}"]
    await run_step(turn, step)


async def run_step(turn: Turn, step: PlanStep) -> None:
    turn.wish = plans.wish_for(turn, step)
    await run_command(turn, step.command)
    if turn.activity is None:
        plans.offer_next(turn)


async def continue_today(turn: Turn, argument: str) -> None:
    """The next step of the day's plan. Its end leads back here."""
    step = next((step for step in today.plan(turn) if not step.done), None)
    turn.session.plan = [Button(tr("Continue"), "/continue")] if step else []
    await run_command(turn, step.command if step else "/today")


async def start_homework(turn: Turn, key: str) -> None:
    if not key:
        await today.today(turn, "")
        return
    assignment = homework.find(turn, key)
    with wording.in_language(languages.of_activity(Review, turn.preferences)):
        command = await homework.start(turn, assignment)
    if command:
        await run_command(turn, command)


COMMANDS = {
    "today": Command(today.today, later("the day's short plan")),
    "review": Command(Review, later("a short round of words")),
    "speak": Command(speak.Speak, later("say a phrase and get it checked")),
    "story": Command(story.Reading, later("a story at your level"), needs=Feature.STORIES),
    "tones": Command(Tones, later("drill tone pairs"), needs=Feature.TONES),
    "sounds": Command(Sounds, later("learn pinyin's sounds"), needs=Feature.TONES),
    "grammar": Command(grammar.Grammar, later("practise a pattern"), needs=Feature.GRAMMAR_POINTS),
    "scenario": Command(Scenario, later("a role-play")),
    "chat": Command(Chat, later("a short conversation"), needs=Feature.STORIES),
    "write": Command(writing.Repair, later("have a text corrected")),
    "english": Command(lesson.Lesson, later("a spoken English lesson")),
    "word": Command(words.word, later("look up a word")),
    "add": Command(words.add, later("add words to your reviews")),
    "read": Command(opening.Reader, later("read a text of your own")),
    "words": Command(cards.words, later("your cards, to search and change")),
    "goal": Command(goals.goal, later("a level and a date, or minutes a day"), needs=Feature.LEVELS),
    "exam": Command(exam.Exam, later("a practice paper"), needs=Feature.LEVELS),
    "sort": Command(Sort, later("sort a level's words into known and not"), needs=Feature.LEVELS),
    "break": Command(goals.take_a_break, later("plan some days away")),
    "progress": Command(reports.progress, later("your charts")),
    "hsk": Command(reports.hsk, later("your HSK audit"), needs=Feature.LEVELS),
    "why": Command(corrections.why, later("the evidence for my last correction")),
    "undo": Command(corrections.undo, later("take back the last grade")),
    "stop": Command(stop, later("end the activity")),
    "settings": Command(settings.settings, later("course, time zone, reminders and more")),
    "memory": Command(memory.memory, later("what I have noted about you")),
    "start": Command(start.start, later("set-up and placement")),
    "export": Command(data.export, later("take your words or data along")),
    "forget": Command(data.forget, later("erase everything about you")),
    "help": Command(show_help, later("what I can do")),
    "class": Command(classroom.whole_class, later("everyone's audit, and what they miss"), admin=True),
    "assign": Command(assigning.assign, later("set homework, and see who has done it"), admin=True),
    "report": Command(classroom.report, later("a learner's week, to forward"), admin=True),
    "audit": Command(reports.audit, later("a learner's HSK audit"), admin=True),
    "learners": Command(admin.list_learners, later("who is learning"), admin=True),
    "invite": Command(admin.invite, later("an invite link"), admin=True),
    "revoke": Command(admin.revoke, later("shut a learner out"), admin=True),
    "claims": Command(corrections.review_claims, later("rule on suggestions and disputes"), admin=True),
    "status": Command(admin.status, later("back ends, queues and budgets"), admin=True),
    "profile": Command(admin.profile, later("set a learner's profile"), admin=True),
    "lessons": Command(admin.lessons, later("a learner's lesson transcripts"), admin=True),
    "placement": Command(Placement, later("find your level"), needs=Feature.LEVELS),
    "homework": Command(start_homework),
    "continue": Command(continue_today),
    "library": Command(articles.library_page, needs=Feature.STORIES),
    "paper": Command(results.follow_up, needs=Feature.LEVELS),
    "explain": Command(grammar.explain, needs=Feature.GRAMMAR_POINTS),
    "reread": Command(story.reread, needs=Feature.STORIES),
    "drill": Command(speak.play_drill),
    "heard": Command(lesson.heard),
    "listen": Command(words.listen),
    "known": Command(imports.declare_imported),
    "import": Command(imports.follow_up),
    "texts": Command(opening.texts),
    "page": Command(pages.page),
    "card": Command(cards.card),
    "wordlist": Command(cards.turn_page),
    "addall": Command(word_lists.add_kept),
    "plan": Command(follow_plan),
    "changes": Command(writing.show_changes),
    "practise": Command(corrections.practise),
}


_MAIN = "today review speak story read word progress settings stop help class assign report claims invite".split()


def handler(name: str) -> Handler:
    target = COMMANDS[name].target
    return cast(type[Activity], target).start if isinstance(target, type) else target


def load_activity(stored: dict[str, Any]) -> Activity:
    """An activity is stored under the name of its command."""
    return cast(type[Activity], COMMANDS[stored["name"]].target).model_validate(stored)


def menu(course: str, admin: bool, short: bool = False) -> list[tuple[str, str]]:
    """The name and description of each command that this person can use, or with `short` of the main ones."""
    listed = []
    is_immersion = Feature.IMMERSION in courses.BY_CODE[course].features
    for name, command in COMMANDS.items():
        if short and name not in _MAIN and not (is_immersion and name == "english"):
            continue
        if command.description and command.applies_to(courses.BY_CODE[course]) and (admin or not command.admin):
            listed.append((name, tr(command.description)))
    return listed


async def run_command(turn: Turn, text: str) -> None:
    """Buttons come through here too, so rights are checked on both."""
    found = COMMAND.fullmatch(text.strip())
    assert found
    name = found["name"].lower()
    command = COMMANDS.get(name)
    if command is None:
        _unknown_command(turn, name)
    elif command.admin and not turn.is_admin:
        turn.say(tr("Only an admin can use /{command}.", command=name))
    elif not command.applies_to(turn.course):
        home = next(filter(command.applies_to, courses.BY_CODE.values()))
        elsewhere = later("/{command} belongs to the {course} course. You can change course in /settings.")
        turn.say(tr(elsewhere, command=name, course=tr(home.name)))
    else:
        # An admin's pages hold invites and other people's records.
        turn.off_the_record = turn.off_the_record or command.admin
        activity = cast(type[Activity], command.target) if command.is_activity else None
        language = languages.of_activity(activity, turn.preferences)
        is_translated = language != wording.SOURCE_LANGUAGE and name != "stop"
        turn.keeps_chinese = turn.keeps_chinese or command.admin or is_translated
        # Stopping says the last words of the activity, in that one's language.
        with wording.in_language(wording.language() if name == "stop" else language):
            await handler(name)(turn, found["argument"].strip())


def _unknown_command(turn: Turn, name: str) -> None:
    known = [known for known, _ in menu(turn.course.code, turn.is_admin)]
    if near := difflib.get_close_matches(name, known, 1):
        turn.say(tr("I don't know /{name}. Did you mean /{near}?", name=clip(name, 30), near=near[0]))
    else:
        turn.say(tr("I don't know /{name}. /help lists what I do.", name=clip(name, 30)))
