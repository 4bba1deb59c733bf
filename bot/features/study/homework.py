"""A learner's side of homework: being told of it, and starting it."""

from bot.features.study.handing_in import HandingIn
from bot.features.study.review import Review
from bot.kernel.turn import Choice, Turn
from bot.messages import Button
from bot.orchestrator.rounds import plainest_kind
from bot.tasks.card import CardTask
from bot.tasks.meet import MeetTask
from bot.tasks.sequence import AnyTask
from bot.views.words import clip
from engine.errors import NotFound
from engine.lexicon.words import Word
from engine.practice import sittings
from engine.reports import assignments
from engine.reports.assignments import Assignment
from engine.scheduling import cards, goals, reviews
from engine.wording import tr

WORDS_A_ROUND = 6
MOST_OFFERED = 12
# Homework that is this late no longer leads the day.
DROPPED_AFTER_DAYS = 14
_COMMANDS = {
    "grammar": ("grammar", "{} anyway"),
    "scenario": ("scenario", "{}"),
    "lesson": ("english", "{}"),
}


def label(turn: Turn, assignment: Assignment) -> str:
    if assignment.due < goals.today(turn.record):
        return tr("Late homework, due {day}: {title}", day=assignment.due, title=assignment.title)
    return tr("Homework, due {day}: {title}", day=assignment.due, title=assignment.title)


def receive(turn: Turn, assignment: Assignment) -> None:
    turn.write(assignments.save, assignment)
    turn.say(label(turn, assignment), [(tr("Start it"), f"/homework {assignment.id}")])


def tell_of_a_change(turn: Turn, assignment: Assignment, is_withdrawn: bool) -> None:
    """Only to someone who still had it to do."""
    if assignments.result(turn.record, assignment).done:
        return
    if is_withdrawn:
        turn.say(tr("You no longer need to do this homework: {title}", title=assignment.title))
    else:
        turn.say(tr("Now due {day}: {title}", day=assignment.due, title=assignment.title))


def catch_up(turn: Turn) -> list[Assignment]:
    """Take on the open homework of the class and the groups that the learner has joined since it was set."""
    missed = [] if turn.is_admin else assignments.missed_by_joining_late(turn.record)
    for assignment in missed:
        turn.write(assignments.save, assignment)
    return missed


def _own(turn: Turn) -> list[Assignment]:
    return sorted([*assignments.of_learner(turn.record), *catch_up(turn)], key=lambda one: one.due)


def waiting(turn: Turn) -> list[Assignment]:
    """What is still to do. Work that the teacher has asked for again waits however late it is."""
    today = goals.today(turn.record)

    def waits(assignment: Assignment) -> bool:
        is_dropped = (today - assignment.due).days > DROPPED_AFTER_DAYS
        if is_dropped and assignment.kind not in assignments.HANDED_IN:
            return False
        result = assignments.result(turn.record, assignment)
        return result.grade == "again" if is_dropped else not result.done

    return [one for one in _own(turn) if one.is_for(turn.course.code) and waits(one)]


def buttons(turn: Turn) -> list[Choice]:
    """The learner chooses which to do. What can still be on time comes first."""
    today = goals.today(turn.record)
    in_order = sorted(waiting(turn), key=lambda one: one.due < today)
    return [(_button_label(one), f"/homework {one.id}") for one in in_order[:MOST_OFFERED]]


def _button_label(assignment: Assignment) -> str:
    title = clip(assignment.title, 24)
    return tr("Hand in: {title}", title=title) if assignment.kind in assignments.HANDED_IN else title


def find(turn: Turn, key: str) -> Assignment:
    for assignment in _own(turn):
        if assignment.id == key:
            return assignment
    raise NotFound(tr("That homework is no longer set. /today shows what is."))


async def start(turn: Turn, assignment: Assignment) -> None:
    graded = assignments.first_grades(turn.record, assignment)
    has_words_left = len(graded) < len(assignment.words)
    if assignment.words and (has_words_left or not assignment.subject):
        turn.session.plan = turn.session.plan or [Button(tr("Continue"), "/continue")]
        await Review(tasks=_word_tasks(turn, assignment)).open(turn)
    elif assignment.kind in assignments.HANDED_IN:
        await HandingIn.begin(turn, assignment)
    elif assignment.kind in ("text", "unit"):
        await turn.run("read", assignment.subject)
    elif assignment.kind == "paper":
        await turn.run("exam", _paper_to_sit(turn, assignment))
    else:
        command, argument = _COMMANDS[assignment.kind]
        await turn.run(command, argument.format(assignment.subject))


def _paper_to_sit(turn: Turn, assignment: Assignment) -> str:
    """One that was begun is resumed, and a section that was sat is not set again."""
    level = int(assignment.subject.split()[0])
    sat = assignments.sections_sat(turn.record, assignment)
    left = [section for section in assignments.sections_set(assignment) if section not in sat]
    for sitting in sittings.unfinished(turn.record):
        if sitting.level == level and set(sitting.sections) & set(left):
            return f"resume {sitting.key}"
    return f"{level} {left[0]}" if sat and left else assignment.subject


def _word_tasks(turn: Turn, assignment: Assignment) -> list[AnyTask]:
    graded = assignments.first_grades(turn.record, assignment)
    left = [word for word in assignment.words if word.id not in graded] or assignment.words
    put_right = _put_right_by(turn, assignment)
    tasks: list[AnyTask] = []
    for word in left[:WORDS_A_ROUND]:
        card = cards.get(turn.record, word.id)
        if card and word.id in put_right:
            turn.write(reviews.edit, word, **_own_description(turn, word))
        if card and card.buried:
            turn.write(reviews.unbury, word)
        if card and card.met and word.id not in put_right:
            tasks.append(CardTask(item=word.id, kind=plainest_kind(word, "word")))
        else:
            turn.write(reviews.add, word, assignment.title if assignment.kind == "unit" else "")
            tasks.append(MeetTask(item=word.id, own=(word.hanzi, word.pinyin, word.gloss)))
    return tasks


def _put_right_by(turn: Turn, assignment: Assignment) -> set[str]:
    """The words whose card has a meaning from earlier homework, where this homework gives another.

    A meaning that the learner wrote themselves stays.
    """
    earlier = {word.gloss for one in _own(turn) if one.given < assignment.given for word in one.words}
    meanings = {word.id: word.gloss for word in assignment.words}
    held = cards.among(turn.record, meanings)
    return {card.item for card in held if card.gloss and card.gloss in earlier and card.gloss != meanings[card.item]}


def _own_description(turn: Turn, word: Word) -> dict[str, str]:
    described = reviews.description(turn.record, word, "")
    return {name: described.get(name, "") for name in ("reading", "gloss")}
