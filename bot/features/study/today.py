"""/today: the day's short plan, and one button that leads through it."""

from typing import NamedTuple

from bot.features.study import homework
from bot.features.study.sounds import next_lesson
from bot.kernel.turn import Turn
from engine.courses.course import Feature
from engine.practice import attempts, load
from engine.reading import articles
from engine.scheduling import due, goals
from engine.scheduling.days import day_start
from engine.store import events, lessons
from engine.store.record import DAY, Record
from engine.wording import tr, tr_count

# With no pace set, one round is the day's work unless more than this many reviews wait.
LEFT_FOR_TOMORROW = 16
WORDS_BEFORE_PATTERNS = 30
LESSON_EVERY_DAYS = 2.5
PAPER_EVERY_DAYS = 7
PAPERS_IN_THE_LAST_DAYS = 60


class Step(NamedTuple):
    """One thing to do today."""

    label: str
    command: str
    done: bool


def _start_of_today(record: Record) -> float:
    return day_start(goals.today(record).toordinal(), record.preferences.zone)


def has_studied_today(record: Record) -> bool:
    return attempts.any_since(record, _start_of_today(record))


def _round_step(turn: Turn, served: list[str]) -> Step:
    waiting = due.backlog(turn.record, turn.course.code)
    pace = goals.pace(turn.record)
    if pace is None:
        is_done = "round" in served and has_studied_today(turn.record) and waiting <= LEFT_FOR_TOMORROW
        return Step(tr("A round of words"), "/review", is_done)
    new = max(0, pace - goals.met_today(turn.record)) if due.unmet_in_order(turn.record, 1, turn.course.code) else 0
    if not (new or waiting):
        return Step(tr("Reviews and new words"), "/review", done=True)
    reviews = tr_count("{count} review", "{count} reviews", waiting)
    words = tr_count("{count} new word", "{count} new words", new)
    if waiting and new:
        return Step(tr("{first} and {second}", first=reviews, second=words), "/review", done=False)
    return Step(reviews if waiting else words, "/review", done=False)


def _second_step(turn: Turn, served: list[str]) -> Step:
    """Something beside the words, which changes from day to day."""
    if not turn.offers(Feature.STORIES):
        latest = max((lesson.ts for lesson in lessons.history(turn.record) if lesson.summary), default=0)
        if not DAY / 2 <= turn.ts - latest <= LESSON_EVERY_DAYS * DAY:
            return Step(tr("A lesson"), "/english", done=turn.ts - latest < DAY / 2)
        return Step(tr("A role-play"), "/scenario", "scenario" in served)
    level = load.level_reached(turn.record)
    day = goals.today(turn.record).toordinal()
    if level <= 1 and day % 2 and ("sounds" in served or next_lesson(turn)):
        return Step(tr("A lesson on sounds"), "/sounds", "sounds" in served)
    if day % 3 == 0 and len(due.met(turn.record)) >= WORDS_BEFORE_PATTERNS:
        return Step(tr("A role-play"), "/scenario", "scenario" in served)
    if "page" in served or articles.next_unread(turn.record):
        return Step(tr("A text at your level"), "/library next", "page" in served)
    return Step(tr("A story"), "/story", "story" in served)


def _goal_steps(turn: Turn, served: list[str]) -> list[Step]:
    goal = turn.preferences.goal
    if goal is None or goal.by < goals.today(turn.record) or not turn.offers(Feature.LEVELS):
        return []
    steps = []
    if len(due.met(turn.record)) >= WORDS_BEFORE_PATTERNS:
        steps.append(Step(tr("A grammar pattern"), "/grammar", "grammar" in served))
    is_near = (goal.by - goals.today(turn.record)).days <= PAPERS_IN_THE_LAST_DAYS
    sat_lately = events.latest(turn.record, "paper", 1, since=turn.ts - PAPER_EVERY_DAYS * DAY)
    if is_near and ("paper" in served or not sat_lately):
        steps.append(Step(tr("A section of a practice paper"), f"/exam {goal.level}", done=bool(sat_lately)))
    return steps


def plan(turn: Turn) -> list[Step]:
    since = _start_of_today(turn.record)
    served = [event.data.get("content", "") for event in events.latest(turn.record, "content_served", -1, since)]
    set_work = [Step(homework.label(one), f"/homework {one.id}", done=False) for one in homework.waiting(turn)]
    return [*set_work, _round_step(turn, served), _second_step(turn, served), *_goal_steps(turn, served)]


async def today(turn: Turn, argument: str) -> None:
    steps = plan(turn)
    left = [step for step in steps if not step.done]
    lines = [tr("Today:") if left else tr("That's all for today. Well done!")]
    back = turn.preferences.back_on
    if back and goals.today(turn.record) < back:
        lines.insert(0, tr("You are on a break until {day}, so all of this can wait.", day=back))
    for step in steps:
        lines.append(tr("{step} (done)", step=step.label) if step.done else step.label)
        lines[-1] = f"{turn.course.phrases.bullet} {lines[-1]}"
    buttons = [(tr("Continue"), "/continue")] if left else [(tr("One more round"), "/review")]
    if turn.offers(Feature.LEVELS):
        buttons.append((tr("My goal"), "/goal"))
    turn.say("\n".join(lines), buttons)
