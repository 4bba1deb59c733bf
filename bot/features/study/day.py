"""What a day on the path has next. Each kind of stage says whether it is wanted now, in the order of the day."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.features.study import day_reviews, own_units, stages, story
from bot.features.study.day_reviews import USUALLY_HEARD
from bot.features.study.sounds import next_lesson
from bot.features.study.stages import Stage
from bot.kernel.turn import Turn
from bot.messages import Button
from bot.tasks.forms import round_extra
from bot.tasks.means import means_of
from bot.views.path import step_label
from engine.path import day as sizes
from engine.path import decks
from engine.path.day import Day
from engine.reading import articles
from engine.scheduling import due, goals
from engine.store import events
from engine.store.record import DAY
from engine.wording import tr, tr_count

MOST_REVIEWS_A_STAGE = 25
MOST_SENTENCES_A_STAGE = 12
SPARE_STAGES_OF_SENTENCES = 3
# So few added words are taught at once, without waiting for their turn.
A_FEW_WORDS = 4
WORDS_BEFORE_STORIES = 40
SCENE_RESTS_DAYS = 3
SCENES_IN_THE_LAST_DAYS = 7
ARTICLE_EVERY_DAYS = 3
PAPER_EVERY_DAYS = 7
PAPER_RESTS_DAYS = 2
PAPERS_IN_THE_LAST_DAYS = 60
# A section of a paper that scored less shapes the days after it.
WEAK_SCORE = 0.6
# Seconds.
STORY_SECONDS = 90
SOUNDS_SECONDS = 180
ROLE_PLAY_SECONDS = 240
ARTICLE_SECONDS = 360


class Offer(NamedTuple):
    """A stage that the day could have next."""

    # Empty for one that only fills spare minutes, which /today does not list.
    label: str
    # Gives False if there turned out to be nothing fresh for it.
    start: Callable[[], Awaitable[bool | None]]


def of(turn: Turn) -> Day:
    return Day(turn.record, turn.session.seconds_on(turn.day))


def offers(turn: Turn, day: Day) -> Iterator[Offer]:
    """The first is the next. Reading and its words lead, then come the reviews, and then using what was met."""
    if not day.has_time_for(0):
        yield from filter(None, [_listening(turn, day)])
        return
    for kind in (_own_words, _new_text, _listening, _reviews, _paper, _using, _occasion, _weak_section, _second_look):
        if offer := kind(turn, day):
            yield offer
    if day.is_timed:
        yield from filter(None, (kind(turn, day) for kind in (_scene_again, _sounds, _story, _article, _sentences)))


def _is_own_turn(turn: Turn, day: Day) -> bool:
    """Whether the path had the last day's new words."""
    served = events.latest(turn.record, "content_served", 200, since=day.start - 7 * DAY)
    earlier = (event.data.get("content") for event in served if event.ts < day.start)
    return (
        day.place.unit is None or next((one for one in earlier if one in ("own words", "unit text")), "") != "own words"
    )


def _own_words(turn: Turn, day: Day) -> Offer | None:
    room = day.words_that_fit()
    if not room or ("own words" in day.served and day.place.unit and day.is_timed):
        return None
    deck = next(iter(decks.active(turn.record)), None)
    goes_first = deck is not None and (deck.comes_before_the_path or deck.waiting <= A_FEW_WORDS)
    if not (goes_first or _is_own_turn(turn, day)):
        return None
    title = own_units.title_of(deck) if deck else tr("Words from units that you passed over")
    words = decks.words_of(turn.record, deck, room) if deck else day.place.words_missed()[: min(room, A_FEW_WORDS)]
    return Offer(title, partial(own_units.teach, turn, "own words", title, words)) if words else None


def _new_text(turn: Turn, day: Day) -> Offer | None:
    step = next(iter(day.place.steps_left), None)
    words = day.words_for(step) if step and step.kind in ("text", "words") else None
    if step is None or words is None:
        return None
    return Offer(step_label(day.place, step), partial(stages.take_step, turn, day.place, words))


def _listening(turn: Turn, day: Day) -> Offer | None:
    """No day goes without it, however short."""
    if "listening" in day.served or not means_of(turn).listening:
        return None

    async def start() -> bool:
        if tasks := day_reviews.listening_tasks(turn, day.place):
            await stages.begin(turn, "listening", Stage(tasks=tasks))
        return bool(tasks)

    has_lines = bool(day.place.parts_read() or day.place.behind)
    return Offer(tr("Sentences by ear"), start) if has_lines else None


def _reviews(turn: Turn, day: Day) -> Offer | None:
    """They leave room for the unit's next step, so that a backlog does not leave only cards."""
    is_first = "reviews" not in day.served
    if not day.backlog and not (is_first and due.declared(turn.record, turn.course.code, 1)):
        return None
    step = next(iter(day.place.steps_left), None)
    kept = day.seconds_for(step) if step and step.kind not in ("text", "words") else 0
    seconds = day.left - kept
    if seconds < sizes.SHORTEST_STAGE_SECONDS and day.has_time_for(kept) and kept:
        return None
    seconds = max(seconds, min(day.left, sizes.SHORTEST_STAGE_SECONDS))

    async def start() -> bool:
        count = min(MOST_REVIEWS_A_STAGE, int(seconds // sizes.REVIEW_SECONDS) + 2)
        tasks = day_reviews.review_tasks(turn, day.place, count, is_first, _share_heard(turn))
        await stages.begin(turn, "reviews", Stage(tasks=tasks, longest=seconds))
        return True

    label = tr_count("{count} review", "{count} reviews", day.backlog) if day.backlog else tr("A few spot checks")
    return Offer(label, start)


def _using(turn: Turn, day: Day) -> Offer | None:
    """The shortest of days still has room for one such step."""
    step = next(iter(day.place.steps_left), None)
    if step is None or step.kind in ("text", "words"):
        return None
    has_had_one = any(kind.startswith("unit ") for kind in day.served)
    if has_had_one and not day.has_time_for(day.seconds_for(step)):
        return None
    return Offer(step_label(day.place, step), partial(stages.take_step, turn, day.place, 0))


def _occasion(turn: Turn, day: Day) -> Offer | None:
    if "scenario" in day.served or not day.has_time_for(ROLE_PLAY_SECONDS / 2):
        return None
    runs = events.served(turn.record, "scenario", since=turn.ts - SCENES_IN_THE_LAST_DAYS * DAY)
    played = {facts.get("scenario") for facts in runs}
    for name, occasion in decks.coming(turn.record).items():
        is_near = (occasion.day - goals.today(turn.record)).days <= SCENES_IN_THE_LAST_DAYS
        if is_near and (scene := next((one for one in occasion.scenarios if one not in played), None)):
            return Offer(tr("A role-play for {name}", name=name), partial(turn.run, "scenario", scene))
    return None


def _paper(turn: Turn, day: Day) -> Offer | None:
    """It is longer than many a day, and so is only offered."""
    goal = turn.preferences.goal
    if goal is None or not 0 <= (goal.by - goals.today(turn.record)).days <= PAPERS_IN_THE_LAST_DAYS:
        return None
    sat_lately = events.latest(turn.record, "paper", 1, since=turn.ts - PAPER_EVERY_DAYS * DAY)
    declined_lately = events.served(turn.record, "paper offered", since=day.start - PAPER_RESTS_DAYS * DAY)
    if sat_lately or declined_lately or "paper" in day.served:
        return None

    async def start() -> None:
        turn.write(events.append, "content_served", content="paper offered", modality="mixed")
        await turn.run("exam", str(goal.level))
        turn.messages[-1].buttons.append(Button(tr("Not today"), "/continue"))

    return Offer(tr("A section of a practice paper"), start)


def weak_sections(turn: Turn) -> set[str]:
    """Those that went badly the last time that they were sat, if that was lately."""
    scores: dict[str, dict[str, int]] = {}
    for paper in events.latest(turn.record, "paper", -1, since=turn.ts - PAPER_EVERY_DAYS * DAY):
        scores = paper.data["sections"] | scores
    return {name for name, score in scores.items() if score["right"] < WEAK_SCORE * score["total"]}


def _share_heard(turn: Turn) -> float:
    weak = weak_sections(turn) & {"listening", "reading"}
    return float("listening" in weak) if len(weak) == 1 else USUALLY_HEARD


def _practice(turn: Turn, day: Day, content: str, label: str, seconds: float) -> Offer:
    async def start() -> bool:
        count = min(MOST_SENTENCES_A_STAGE, int(seconds // sizes.QUESTION_SECONDS) + 2)
        if tasks := day_reviews.sentence_tasks(turn, day.place, count, _share_heard(turn)):
            turn.say(label)
            await stages.begin(turn, content, Stage(tasks=tasks, longest=seconds))
        return bool(tasks)

    return Offer(label, start)


def _weak_section(turn: Turn, day: Day) -> Offer | None:
    weak = weak_sections(turn)
    if "after a paper" in day.served or not weak & {"listening", "reading"}:
        return None
    by_ear = "listening" in weak and means_of(turn).listening
    label = tr("Listening, after your last paper") if by_ear else tr("Reading, after your last paper")
    return _practice(turn, day, "after a paper", label, min(day.left, ROLE_PLAY_SECONDS))


def _second_look(turn: Turn, day: Day) -> Offer | None:
    """A slip from writing or a scene, or a pattern that is due to be carried further."""
    if "second look" in day.served or day.place.began is None:
        return None

    async def start() -> bool:
        name, tasks = round_extra(turn, set(), with_new=False)
        if tasks:
            turn.say(tr("Now {what}.", what=name))
            await stages.begin(turn, "second look", Stage(tasks=tasks))
        return bool(tasks)

    return Offer("", start)


def _scene_again(turn: Turn, day: Day) -> Offer | None:
    waiting = day.place.scenes_to_replay(before=turn.ts - SCENE_RESTS_DAYS * DAY)
    if not waiting or "scene again" in day.served or not day.has_time_for(3 * sizes.SENTENCE_SECONDS):
        return None
    return Offer("", partial(stages.play_scene, turn, waiting[0]))


def _sounds(turn: Turn, day: Day) -> Offer | None:
    is_a_beginner = day.place.unit is not None and day.place.unit.level == 1
    has_room = "sounds" not in day.served and day.has_time_for(SOUNDS_SECONDS)
    if is_a_beginner and has_room and means_of(turn).listening and next_lesson(turn):
        return Offer("", partial(turn.run, "sounds"))
    return None


def _story(turn: Turn, day: Day) -> Offer | None:
    if "story" in day.served or not day.has_time_for(STORY_SECONDS) or len(due.met(turn.record)) < WORDS_BEFORE_STORIES:
        return None
    return Offer("", partial(story.start_if_unread, turn))


def _article(turn: Turn, day: Day) -> Offer | None:
    has_read_one = events.latest(turn.record, "article_opened", 1, since=turn.ts - ARTICLE_EVERY_DAYS * DAY)
    if has_read_one or not day.has_time_for(ARTICLE_SECONDS) or not articles.next_unread(turn.record):
        return None
    return Offer("", partial(turn.run, "library", "next"))


def _sentences(turn: Turn, day: Day) -> Offer | None:
    if day.served.count("sentences") >= SPARE_STAGES_OF_SENTENCES:
        return None
    return _practice(turn, day, "sentences", tr("Sentences from the story"), day.left)._replace(label="")
