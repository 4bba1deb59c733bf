"""Every command, one line each, and those that need to know them all: /help, /stop and a plan's buttons."""

import difflib
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Any, NamedTuple, cast

from bot.features.account import care, data, memory, settings, start
from bot.features.exam import exam, results
from bot.features.exam.oral import Oral
from bot.features.lesson import lesson
from bot.features.reader import articles, opening, pages
from bot.features.study import goals, grammar, homework, listen, path_page, reports, speak, story, today
from bot.features.study.handing_in import HandingIn
from bot.features.study.placement import Placement
from bot.features.study.review import Review
from bot.features.study.sorting import Sort
from bot.features.study.sounds import Sounds
from bot.features.study.stages import Stage
from bot.features.study.tones import Tones
from bot.features.talk.chat import Chat
from bot.features.talk.scenario import Scenario
from bot.features.teacher import admin, assigning, classroom, rulings, weekly
from bot.features.teacher.marking import Marking
from bot.features.words import cards, corrections, imports, words
from bot.features.writing import writing
from bot.kernel.payloads import STALE_BUTTON, Payloads
from bot.kernel.turn import Activity, Turn
from bot.meaning.meanings import Command, Request
from bot.tasks import glossing, offers
from bot.tutor import languages, plans
from bot.views.words import clip
from engine import courses, wording
from engine.courses.course import Course, Feature
from engine.scheduling.goals import today as today_of
from engine.spans import joined
from engine.wording import later, tr

Handler = Callable[[Turn, str], Awaitable[None]]
MEANT = Payloads("meant", Request, STALE_BUTTON)
PROPOSED = Payloads("proposed", Command, STALE_BUTTON)


class Entry(NamedTuple):
    """What a command runs, and for whom."""

    target: Handler | type[Activity]
    # Without one, it is only behind buttons.
    description: str = ""
    # What a course must have for it to apply.
    needs: Feature | None = None
    admin: bool = False
    # Its replies show the learner's own words and meanings, whose Chinese even a learner of English sees.
    keeps_chinese: bool = False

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
    for name, description in menu(turn.course.code, turn.is_admin, short, languages.is_a_learner(turn)):
        if COMMANDS[name].target is not show_help:
            (for_admins if COMMANDS[name].admin else own).append(f"/{name}: {description}")
    turn.say("\n".join(own), long=True)
    if for_admins:
        turn.say("\n".join([tr("For admins:"), *for_admins]), long=True)
    tips = ""
    if turn.offers(Feature.READINGS) and languages.is_a_learner(turn):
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
        is_on_a_break = (turn.preferences.back_on or date.min) > today_of(turn.record)
        turn.say(tr("Nothing is running."), [(tr("End my break"), "/break off")] if is_on_a_break else [])
        return
    await turn.activity.on_stop(turn)
    turn.end()


async def as_meant(turn: Turn, key: str) -> None:
    """The buttons under a message that was unclear."""
    await turn.handle(MEANT.get(turn, key))


async def as_proposed(turn: Turn, key: str) -> None:
    """A button whose command is too long for it."""
    await run_command(turn, PROPOSED.get(turn, key))


async def follow_plan(turn: Turn, key: str) -> None:
    turn.session.plan = [button for button in turn.session.plan if button.data != f"/plan {key}"]
    await plans.run_step(turn, offers.STEPS.get(turn, key))


async def start_homework(turn: Turn, key: str) -> None:
    if not key:
        await today.today(turn, "")
        return
    assignment = homework.find(turn, key)
    with wording.in_language(languages.of_activity(Review, turn.preferences)):
        await homework.start(turn, assignment)


COMMANDS = {
    "today": Entry(today.today, later("the day's short plan"), keeps_chinese=True),
    "path": Entry(path_page.path, later("where you are, and what you can do"), needs=Feature.PATH),
    "review": Entry(Review, later("a short round of words")),
    "speak": Entry(speak.Speak, later("say a phrase and get it checked")),
    "listen": Entry(listen.listen, later("a hands-free episode")),
    "story": Entry(story.Reading, later("a story at your level"), needs=Feature.STORIES),
    "tones": Entry(Tones, later("drill tone pairs"), needs=Feature.TONES),
    "sounds": Entry(Sounds, later("learn pinyin's sounds"), needs=Feature.TONES),
    "grammar": Entry(grammar.Grammar, later("practise a pattern"), needs=Feature.GRAMMAR_POINTS),
    "scenario": Entry(Scenario, later("a role-play")),
    "chat": Entry(Chat, later("a short conversation"), needs=Feature.STORIES),
    "write": Entry(writing.Repair, later("have a text corrected")),
    "english": Entry(lesson.Lesson, later("a spoken English lesson")),
    "word": Entry(words.word, later("look up a word")),
    "add": Entry(words.add, later("add words to your reviews")),
    "read": Entry(opening.Reader, later("read a text of your own")),
    "words": Entry(cards.words, later("your cards, to search and change"), keeps_chinese=True),
    "goal": Entry(goals.goal, later("a level and a date, or minutes a day"), needs=Feature.LEVELS),
    "exam": Entry(exam.Exam, later("a practice paper"), needs=Feature.LEVELS),
    "sort": Entry(Sort, later("sort a level's words into known and not"), needs=Feature.LEVELS),
    "break": Entry(goals.take_a_break, later("plan some days away")),
    "progress": Entry(reports.progress, later("your charts")),
    "hsk": Entry(reports.hsk, later("your HSK audit"), needs=Feature.LEVELS),
    "why": Entry(corrections.why, later("the evidence for my last correction")),
    "undo": Entry(corrections.undo, later("take back the last grade")),
    "stop": Entry(stop, later("end the activity")),
    "settings": Entry(settings.settings, later("course, time zone, reminders and more"), keeps_chinese=True),
    "memory": Entry(memory.memory, later("what I have noted about you")),
    "start": Entry(start.start, later("set-up and placement"), keeps_chinese=True),
    "export": Entry(data.export, later("take your words or data along")),
    "forget": Entry(data.forget, later("erase everything about you")),
    "help": Entry(show_help, later("what I can do")),
    "class": Entry(classroom.whole_class, later("the gradebook, groups and announcements"), admin=True),
    "assign": Entry(assigning.assign, later("set homework, and see who has done it"), admin=True),
    "report": Entry(weekly.report, later("a learner's week, to forward"), admin=True),
    "audit": Entry(reports.audit, later("a learner's HSK audit"), admin=True),
    "learners": Entry(admin.list_learners, later("who is learning"), admin=True),
    "invite": Entry(admin.invite, later("an invite link"), admin=True),
    "revoke": Entry(admin.revoke, later("shut a learner out"), admin=True),
    "claims": Entry(rulings.review_claims, later("rule on suggestions and disputes"), admin=True),
    "status": Entry(admin.status, later("back ends, queues and budgets"), admin=True),
    "profile": Entry(admin.profile, later("set a learner's profile"), admin=True),
    "lessons": Entry(admin.lessons, later("a learner's lesson transcripts"), admin=True),
    "placement": Entry(Placement, later("find your level"), needs=Feature.LEVELS),
    "homework": Entry(start_homework),
    "mark": Entry(Marking, admin=True),
    "continue": Entry(today.go_on),
    "library": Entry(articles.library_page, needs=Feature.STORIES),
    "paper": Entry(results.follow_up, needs=Feature.LEVELS),
    "explain": Entry(grammar.explain, needs=Feature.GRAMMAR_POINTS),
    "reread": Entry(story.reread, needs=Feature.STORIES),
    "drill": Entry(speak.play_drill),
    "heard": Entry(lesson.heard),
    "known": Entry(imports.declare_imported),
    "import": Entry(imports.follow_up, keeps_chinese=True),
    "texts": Entry(opening.texts),
    "page": Entry(pages.page),
    "card": Entry(cards.card, keeps_chinese=True),
    "wordlist": Entry(cards.turn_page, keeps_chinese=True),
    "addall": Entry(offers.add_kept),
    "plan": Entry(follow_plan),
    "changes": Entry(writing.show_changes),
    "gloss": Entry(glossing.follow_up),
    "care": Entry(care.follow_up),
    "meant": Entry(as_meant),
    "proposed": Entry(as_proposed),
    "practise": Entry(corrections.practise),
}


_WITHOUT_A_COMMAND: dict[str, type[Activity]] = {Stage.name: Stage, Oral.name: Oral, HandingIn.name: HandingIn}
_FOR_ANYONE = ("today", "settings", "help")
_MAIN = "today path review speak story read word progress settings stop help class assign report claims invite".split()


def handler(name: str) -> Handler:
    target = COMMANDS[name].target
    return cast(type[Activity], target).start if isinstance(target, type) else target


def load_activity(stored: dict[str, Any]) -> Activity:
    """An activity is stored under the name of its command, if it has one to itself."""
    kind = _WITHOUT_A_COMMAND.get(stored["name"]) or cast(type[Activity], COMMANDS[stored["name"]].target)
    return kind.model_validate(stored)


def menu(course: str, admin: bool, short: bool = False, studies: bool = True) -> list[tuple[str, str]]:
    """The name and description of each command that this person can use, or with `short` of the main ones."""
    listed = []
    is_immersion = Feature.IMMERSION in courses.BY_CODE[course].features
    for name, command in COMMANDS.items():
        if short and name not in _MAIN and not (is_immersion and name == "english"):
            continue
        if short and not (studies or command.admin or name in _FOR_ANYONE):
            continue
        if command.description and command.applies_to(courses.BY_CODE[course]) and (admin or not command.admin):
            listed.append((name, tr(command.description)))
    return listed


async def run_command(turn: Turn, command: Command) -> None:
    """Buttons come through here too, so rights are checked on both."""
    name = command.name
    entry = COMMANDS.get(name)
    if entry is None:
        _unknown_command(turn, name)
    elif entry.admin and not turn.is_admin:
        turn.say(tr("Only an admin can use /{command}.", command=name))
    elif not entry.applies_to(turn.course):
        home = next(filter(entry.applies_to, courses.BY_CODE.values()))
        elsewhere = later("/{command} belongs to the {course} course. You can change course in /settings.")
        turn.say(tr(elsewhere, command=name, course=tr(home.name)))
    else:
        await _run(turn, entry, command)


async def _run(turn: Turn, entry: Entry, command: Command) -> None:
    # An admin's pages hold invites and other people's records.
    turn.off_the_record = turn.off_the_record or entry.admin
    activity = cast(type[Activity], entry.target) if entry.is_activity else None
    # Stopping says the last words of the activity, in that one's language.
    language = wording.language() if command.name == "stop" else languages.of_activity(activity, turn.preferences)
    before = len(turn.messages)
    with wording.in_language(language):
        await handler(command.name)(turn, command.argument)
    if entry.keeps_chinese or entry.admin or language != wording.SOURCE_LANGUAGE:
        for message in turn.messages[before:]:
            message.keeps_chinese = True


def _unknown_command(turn: Turn, name: str) -> None:
    known = [known for known, _ in menu(turn.course.code, turn.is_admin)]
    if near := difflib.get_close_matches(name, known, 1):
        turn.say(tr("I don't know /{name}. Did you mean /{near}?", name=clip(name, 30), near=near[0]))
    else:
        turn.say(tr("I don't know /{name}. /help lists what I do.", name=clip(name, 30)))
