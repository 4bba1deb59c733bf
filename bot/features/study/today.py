"""/today: the day's short plan, and one button that leads through it."""

from collections.abc import Iterator
from functools import partial

from bot.features.study import day as path_day
from bot.features.study import goals as goal_pages
from bot.features.study import homework
from bot.features.study.day import Offer
from bot.features.study.listen import prepare_episode
from bot.features.study.review import introduce_tones, offer_reminder
from bot.kernel.turn import Turn
from bot.messages import Button
from bot.tasks.means import means_of
from bot.views.path import step_label
from engine.courses.course import Feature
from engine.path.day import Day
from engine.practice import attempts
from engine.scheduling import goals
from engine.scheduling.days import day_start
from engine.store import lessons
from engine.store.record import DAY, Record
from engine.wording import tr, tr_count

# In a course with no path, one round is the day's work unless more than this many reviews wait.
LEFT_FOR_TOMORROW = 16
LESSON_EVERY_DAYS = 2.5


def has_studied_today(record: Record) -> bool:
    return attempts.any_since(record, day_start(goals.today(record).toordinal(), record.preferences.zone))


def _offers(turn: Turn, day: Day) -> Iterator[Offer]:
    for assignment in homework.waiting(turn):
        if assignment.id not in turn.session.put_off_on(turn.day):
            yield Offer(homework.label(turn, assignment), partial(turn.run, "homework", assignment.id))
    yield from path_day.offers(turn, day) if turn.offers(Feature.PATH) else _rounds_and_lessons(turn, day)


def _rounds_and_lessons(turn: Turn, day: Day) -> Iterator[Offer]:
    has_had_a_round = "round" in day.served and has_studied_today(turn.record)
    is_short_of_the_pace = day.pace is not None and day.backlog > 0
    if not has_had_a_round or is_short_of_the_pace or day.backlog > LEFT_FOR_TOMORROW:
        yield Offer(tr("A round of words"), partial(turn.run, "review"))
    latest = max((ts for ts, _ in lessons.taken(turn.record)), default=0)
    if turn.ts - latest > LESSON_EVERY_DAYS * DAY:
        yield Offer(tr("A lesson"), partial(turn.run, "english"))
    elif turn.ts - latest >= DAY / 2 and "scenario" not in day.served:
        yield Offer(tr("A role-play"), partial(turn.run, "scenario"))


async def go_on(turn: Turn, argument: str) -> None:
    """The next stage of the day. Its end leads back here."""
    day = path_day.of(turn)
    if not day.served and day.is_after_a_gap:
        turn.say(_welcome_back())
    if turn.offers(Feature.PATH) and day.place.began is None and not day.place.behind:
        introduce_tones(turn)
    for offer in _offers(turn, day):
        turn.session.plan = [Button(tr("Continue"), "/continue")]
        if await offer.start() is not False:
            return
    turn.session.plan = []
    _close(turn, day)


async def today(turn: Turn, argument: str) -> None:
    day = path_day.of(turn)
    offers = list(_offers(turn, day))
    if not offers:
        _close(turn, day)
        return
    labels = [offer.label for offer in offers if offer.label]
    has_a_text = turn.offers(Feature.PATH) and day.place.steps_left and day.place.steps_left[0].kind == "text"
    if has_a_text and step_label(day.place, day.place.steps_left[0]) in labels:
        labels.append(tr("Using its words"))
    lines = [_heading(turn, day)]
    lines += [f"{turn.course.phrases.bullet} {label}" for label in labels or [tr("A little more practice")]]
    if turn.offers(Feature.PATH) and day.backlog and not day.room_for_words and not day.words_met:
        lines.append(tr("New words wait until the reviews are down."))
    buttons = [(tr("Continue"), "/continue"), *homework.buttons(turn)]
    if turn.offers(Feature.PATH):
        buttons += [(tr("My path"), "/path"), (tr("My goal"), "/goal")]
    turn.say("\n".join(lines), buttons, long=True)
    await goal_pages.tell_if_it_does_not_fit(turn)


def _welcome_back() -> str:
    return tr("Welcome back! Nothing is lost. Today is a light day, to get the feel of it again.")


def _heading(turn: Turn, day: Day) -> str:
    back = turn.preferences.back_on
    if back and goals.today(turn.record) < back:
        return tr("You are on a break until {day}, so all of this can wait.", day=back)
    if day.is_after_a_gap and not day.served:
        return _welcome_back()
    if not (turn.offers(Feature.PATH) and day.is_timed):
        return tr("Today:")
    minutes = max(1, round(day.left / 60))
    if day.spent:
        return tr_count("About {count} minute is left of today:", "About {count} minutes are left of today:", minutes)
    return tr("Today, in about {count} minutes:", count=minutes)


def _close(turn: Turn, day: Day) -> None:
    sentences = [tr("That's all for today. Well done!")]
    if day.spent >= 60:
        sentences.append(
            tr_count("You studied for {count} minute.", "You studied for {count} minutes.", round(day.spent / 60))
        )
    buttons = [(tr("One more round"), "/review"), *homework.buttons(turn)]
    if turn.offers(Feature.PATH):
        buttons.append((tr("My path"), "/path"))
    if turn.offers(Feature.PATH) and means_of(turn).listening:
        buttons.append((tr("An episode"), "/listen"))
        prepare_episode(turn)
    is_the_first_day = day.place.began is not None and day.place.began >= day.start
    turn.say(" ".join(sentences), buttons)
    if is_the_first_day:
        offer_reminder(turn)
