"""/review: a short round of reviews, new words, one spoken phrase and one piece of grammar."""

from typing import Any, ClassVar

from bot.features.study import ahead, sounds
from bot.features.study.phrases import built_in_phrase
from bot.kernel.turn import Choice, Turn
from bot.meaning.wishes import PlanStep, Wish
from bot.orchestrator.rounds import (
    BACKLOG_CAP,
    FEWEST_REVIEWS,
    MOST_REVIEWS,
    Kind,
    Means,
    Round,
    plainest_kind,
    plan_round,
)
from bot.tasks import offers
from bot.tasks.card import CardTask
from bot.tasks.forms import round_extra
from bot.tasks.means import means_of
from bot.tasks.meet import MeetTask
from bot.tasks.sequence import AnyTask, Sequence
from bot.tasks.speak import SpeakTask
from bot.views.words import clip
from engine import wording
from engine.courses.course import Feature
from engine.lexicon.words import Word
from engine.scheduling import due
from engine.spans import joined
from engine.store import events
from engine.wording import later, tr, tr_count

_REMINDERS = ("08:00", "19:00")
TONE_PRIMER = later(
    "Every syllable has a tone: mā is high, má rises, mǎ is low, mà falls. "
    "To type them, add a digit: ma1, ma2, ma3, ma4."
)


class Review(Sequence):
    """One round."""

    name: ClassVar[str] = "review"

    topic: str = ""
    # Words on that topic for the next round.
    more_words: list[str] = []
    is_first: bool = False

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        means = means_of(turn)
        topic = argument
        for_today = None if topic or turn.wish.words else await ahead.day_plan(turn)
        plan = await plan_round(turn.planner, means, topic, for_today)
        plan = plan._replace(note=for_today.note) if for_today else plan
        if topic and not (plan.reviews or plan.new_words):
            turn.say(tr('I have no words filed under "{topic}", so here is a usual round.', topic=clip(topic, 40)))
            topic = ""
            turn.wish = turn.wish.model_copy(update={"words": []})
            plan = await plan_round(turn.planner, means)
        is_light = turn.wish.size == "short" or turn.wish.difficulty == "easier"
        extras = {} if topic or turn.wish.words or is_light else _extras(turn, plan, means)
        is_first = bool(plan.new_words) and not plan.reviews and not events.latest(turn.record, "review", 1)
        tasks = _word_tasks(plan)
        for more in extras.values():
            tasks += more
        if not tasks:
            _nothing_to_do(turn)
            return
        turn.write(events.append, "content_served", content="round", modality="mixed")
        turn.say(_opening(plan, list(extras), turn.course.phrases.bullet, bool(topic)))
        if is_first:
            introduce_tones(turn)
        more_words = [word.hanzi for word in plan.more_words]
        await cls(tasks=tasks, topic=topic, more_words=more_words, is_first=is_first).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        buttons = [(tr("More"), "/review"), longer_activity(turn)]
        if self.topic or self.more_words:
            step = PlanStep(activity="review", topic=self.topic, words=self.more_words)
            buttons.insert(0, offers.step_button(turn, tr("Same topic"), step))
        if self.is_first and turn.offers(Feature.TONES):
            buttons.append((tr("Sounds"), "/sounds"))
        turn.say(joined(" ", [tr("That's the round."), self.score]), buttons)
        if self.is_first:
            offer_reminder(turn)
        ahead.prepare_story(turn)

    async def on_wish(self, turn: Turn, wish: Wish) -> None:
        """The open question is put away ungraded if its kind changes, since it has shown half of the answer."""
        before = self.tasks[0]
        if wish.difficulty == "easier":
            self.tasks = [task for task in self.tasks if _stays_when_tired(task, task is before)]
        if wish.size == "short" or wish.difficulty == "easier":
            self.tasks = self.tasks[:FEWEST_REVIEWS]
        for task in self.tasks:
            if isinstance(task, CardTask) and task is not before and not task.first:
                task.kind = _kind_as_wished(task, task.word(turn), wish)
        if not self.tasks or self.tasks[0] is not before:
            await self.advance(turn)

    async def on_undo(self, turn: Turn, task: dict[str, Any]) -> None:
        """Ask the question again, in place of any return that its answer had earned."""
        again = CardTask.model_validate(task | {"seen": True, "options": []})

        def is_its_return(other: AnyTask) -> bool:
            return isinstance(other, CardTask) and other.item == again.item and other.returns > again.returns

        self.tasks = [again, *(other for other in self.tasks if not is_its_return(other))]
        await self.advance(turn)


def introduce_tones(turn: Turn) -> None:
    """Before a learner's very first word."""
    if turn.offers(Feature.TONES) and not events.latest(turn.record, "review", 1):
        turn.say(tr(TONE_PRIMER), role="teaching")


def offer_reminder(turn: Turn) -> None:
    if turn.preferences.reminder is not None:
        return
    with wording.in_language(turn.preferences.interface):
        buttons = [(tr("Remind me at {time}", time=time), f"/settings reminder {time}") for time in _REMINDERS]
        offer = tr(
            "A little each day works best. Would you like a reminder? Your time zone is {zone}; /settings changes it.",
            zone=turn.preferences.timezone,
        )
        turn.say(offer, buttons)


def longer_activity(turn: Turn) -> Choice:
    """The button for what this course offers beside its rounds."""
    if turn.offers(Feature.STORIES):
        return tr("Story"), "/story"
    return tr("Lesson"), "/english"


def _stays_when_tired(task: AnyTask, is_open: bool) -> bool:
    return isinstance(task, CardTask) and (task.kind == "meaning" or not is_open)


def _kind_as_wished(task: CardTask, word: Word, wish: Wish) -> Kind:
    if wish.difficulty == "easier":
        return plainest_kind(word, "meaning")
    if wish.difficulty == "harder" and task.kind == "meaning":
        return "word"
    return task.kind


def _nothing_to_do(turn: Turn) -> None:
    buttons = [(tr("Role-play"), "/scenario")]
    if turn.offers(Feature.STORIES):
        buttons.insert(0, longer_activity(turn))
    turn.say(tr("Nothing is due, and new words are turned off in /settings."), buttons)


def _extras(turn: Turn, plan: Round, means: Means) -> dict[str, list[AnyTask]]:
    """What follows the words, by its name in the plan."""
    extras: dict[str, list[AnyTask]] = {}
    if turn.offers(Feature.TONES) and (retest := sounds.retest(turn)):
        extras[tr("a sound to try again")] = retest
    elif means.speaking and (means.listening or due.speech(turn.record, turn.course.code, 1)):
        extras[tr("a phrase to say")] = [SpeakTask.of(built_in_phrase(turn.planner, plan.new_words))]
    name, tasks = round_extra(turn, {word.hanzi for word in plan.new_words})
    if tasks:
        extras[name] = tasks
    return extras


def _word_tasks(plan: Round) -> list[AnyTask]:
    """New words come after a short warm-up, so that there are other cards between meeting one and being asked."""
    questions = [CardTask(item=review.word.id, kind=review.kind, extra=review.extra) for review in plan.reviews]
    twice = len(questions) + 2 * len(plan.new_words) <= MOST_REVIEWS
    meetings = [MeetTask.of(word, twice) for word in plan.new_words]
    split = max(0, len(questions) - FEWEST_REVIEWS)
    return [*questions[:split], *meetings, *questions[split:]]


def _opening(plan: Round, extras: list[str], bullet: str, on_a_topic: bool) -> str:
    words = []
    if plan.reviews:
        words.append(tr_count("{count} review", "{count} reviews", len(plan.reviews)))
    if plan.new_words:
        words.append(tr_count("{count} new word", "{count} new words", len(plan.new_words)))
    lines = [f"{bullet} {_both(parts).capitalize()}" for parts in (words, extras) if parts]
    return "\n".join([_heading(plan, on_a_topic), *lines])


def _both(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else tr("{first} and {second}", first=parts[0], second=parts[1])


def _heading(plan: Round, on_a_topic: bool) -> str:
    if plan.slowed and plan.new_words:
        return joined(" ", [tr("Reviews are waiting, so this round has fewer new words."), plan.note])
    if plan.backlog > BACKLOG_CAP and plan.slowed:
        waiting = tr("Some reviews are waiting. A few a day will clear them, and new words can wait.")
        return joined(" ", [waiting, plan.note])
    if plan.note:
        return plan.note
    if plan.reviews and not plan.backlog and not on_a_topic:
        return tr("Nothing is due, so let's get ahead:")
    return tr("This round:")
