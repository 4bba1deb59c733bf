"""A learner's side of homework: being told of it, and starting it."""

from bot.features.study.review import Review
from bot.kernel.turn import Turn
from bot.orchestrator.rounds import plainest_kind
from bot.tasks.card import CardTask
from bot.tasks.meet import MeetTask
from bot.tasks.sequence import AnyTask
from engine.errors import NotFound
from engine.reports import assignments
from engine.reports.assignments import Assignment
from engine.scheduling import cards, goals, reviews
from engine.wording import tr

WORDS_A_ROUND = 6
# Homework that is this late no longer leads the day.
DROPPED_AFTER_DAYS = 14
_COMMANDS = {
    "text": ("read", "{}"),
    "grammar": ("grammar", "{} anyway"),
    "scenario": ("scenario", "{}"),
    "lesson": ("english", "{}"),
    "paper": ("exam", "{}"),
}


def label(assignment: Assignment) -> str:
    return tr("Homework, due {day}: {title}", day=assignment.due, title=assignment.title)


def receive(turn: Turn, assignment: Assignment) -> None:
    turn.write(assignments.save, assignment)
    turn.say(label(assignment), [(tr("Start it"), f"/homework {assignment.id}")])


def waiting(turn: Turn) -> list[Assignment]:
    today = goals.today(turn.record)
    current = [one for one in assignments.of_learner(turn.record) if (today - one.due).days <= DROPPED_AFTER_DAYS]
    possible = [one for one in current if one.course == turn.course.code or one.kind == "lesson"]
    return [one for one in possible if not assignments.result(turn.record, one).done]


def find(turn: Turn, key: str) -> Assignment:
    for assignment in assignments.of_learner(turn.record):
        if assignment.id == key:
            return assignment
    raise NotFound(tr("That homework is no longer set. /today shows what is."))


async def start(turn: Turn, assignment: Assignment) -> None:
    if assignment.kind == "words":
        await Review(tasks=_word_tasks(turn, assignment)).open(turn)
    else:
        command, argument = _COMMANDS[assignment.kind]
        await turn.run(command, argument.format(assignment.subject))


def _word_tasks(turn: Turn, assignment: Assignment) -> list[AnyTask]:
    graded = assignments.first_grades(turn.record, assignment)
    left = [word for word in assignment.words if word.id not in graded] or assignment.words
    tasks: list[AnyTask] = []
    for word in left[:WORDS_A_ROUND]:
        card = cards.get(turn.record, word.id)
        if card and card.met:
            tasks.append(CardTask(item=word.id, kind=plainest_kind(word, "word")))
        else:
            turn.write(reviews.add, word)
            tasks.append(MeetTask.of(word, twice=False))
    return tasks
