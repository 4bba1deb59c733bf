"""/review: a short round of reviews, new words, one spoken phrase and one piece of grammar."""

from typing import ClassVar

from bot.activities.forms import round_extra
from bot.activities.sequence import AnyTask, Sequence
from bot.activities.tasks.card import CardTask
from bot.activities.tasks.meet import MeetTask
from bot.activities.tasks.speak import SpeakTask
from bot.activities.turn import Turn
from bot.orchestrator.phrases import built_in_phrase
from bot.orchestrator.rounds import BACKLOG_CAP, FEWEST_REVIEWS, MOST_REVIEWS, Means, Round, plan_round
from bot.views.words import clip, plural
from engine.scheduling import due
from engine.store import events

TONE_PRIMER = (
    "Every syllable has a tone: mā is high, má rises, mǎ is low, mà falls. To type them, add a digit: ma1, ma2, ma3,"
    " ma4."
)


class Review(Sequence):
    name: ClassVar[str] = "review"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        speech, course = turn.services.speech, turn.preferences.course
        means = Means(listening=speech.synthesiser.available, speaking=course == "zh" or speech.can_assess)
        plan = await plan_round(turn.planner, means, argument)
        if argument and not (plan.reviews or plan.new_words):
            turn.say(f'I have no words filed under "{clip(argument, 40)}", so here is a usual round.')
            argument, plan = "", await plan_round(turn.planner, means)
        tasks = _word_tasks(plan)
        extras = []
        if means.speaking and not argument and (means.listening or due.speech(turn.record, course, 1)):
            extras.append("a phrase to say")
            tasks.append(SpeakTask.of(built_in_phrase(turn.planner, plan.new_words)))
        if not argument:
            label, more = round_extra(turn, {word.hanzi for word in plan.new_words})
            extras, tasks = [*extras, *filter(None, [label])], tasks + more
        if not tasks:
            turn.say(
                "Nothing is due, and new words are turned off in /settings.",
                [("Story", "/story")] * (course == "zh") + [("Role-play", "/scenario")],
            )
            return
        turn.write(events.append, "content_served", content="round", modality="mixed")
        turn.say(_opening(plan, extras, "•" if course == "zh" else "-"))
        if course == "zh" and plan.new_words and not plan.reviews and not events.latest(turn.record, "review", 1):
            turn.say(TONE_PRIMER)
        await cls(tasks=tasks).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        other = ("Story", "/story") if turn.preferences.course == "zh" else ("Lesson", "/english")
        turn.say(f"That's the round. {self.score}".strip(), [("More", "/review"), other])


def _word_tasks(plan: Round) -> list[AnyTask]:
    """New words come after a short warm-up, so that there are other cards between meeting one and being asked."""
    reviews: list[AnyTask] = [CardTask(item=r.word.id, kind=r.kind, extra=r.extra) for r in plan.reviews]
    twice = len(reviews) + 2 * len(plan.new_words) <= MOST_REVIEWS
    meetings = [
        MeetTask(item=w.id, twice=twice, english=None if w.is_chinese else (w.hanzi, w.gloss)) for w in plan.new_words
    ]
    split = max(0, len(reviews) - FEWEST_REVIEWS)
    return [*reviews[:split], *meetings, *reviews[split:]]


def _opening(plan: Round, extras: list[str], bullet: str) -> str:
    words = [
        plural(len(found), noun) for found, noun in ((plan.reviews, "review"), (plan.new_words, "new word")) if found
    ]
    lines = [f"{bullet} {' and '.join(parts).capitalize()}" for parts in (words, extras) if parts]
    if plan.backlog > BACKLOG_CAP:
        return "\n".join(["Some reviews are waiting. A few a day will clear them, and new words can wait.", *lines])
    return "\n".join(
        [
            plan.note
            or ("Nothing is due, so let's get ahead:" if plan.reviews and not plan.backlog else "This round:"),
            *lines,
        ]
    )
