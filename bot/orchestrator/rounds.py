"""What goes into a review round."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel

from bot.meaning.wishes import Size, Wish
from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Rejected
from bot.orchestrator.topics import words_on
from engine import courses
from engine.content import library
from engine.courses.course import Feature
from engine.lexicon.words import Word
from engine.path import decks
from engine.path.place import Place
from engine.scheduling import cards, due, goals
from engine.scheduling.cards import Card
from engine.scheduling.days import study_day
from engine.store.record import Record

Kind = Literal["meaning", "pinyin", "word", "gap", "dictation", "sentence", "say", "order"]
FEWEST_REVIEWS = 3
MOST_REVIEWS = 8
BACKLOG_CAP = 24
SPOT_CHECKS = 4
PLANNED_REVIEWS = 20
PLANNED_NEW_WORDS = 8
REVIEWS_BY_SIZE: dict[Size, int] = {"short": 4, "usual": MOST_REVIEWS, "long": 14}
# A round on a topic that is new to the learner has little else in it.
NEW_WORDS_ON_A_NEW_TOPIC = 4
# At a pace that the learner asked for: a round's size, and the reviews that may wait for each new word a day.
PACED_REVIEWS = 20
PACED_NEW_WORDS = 6
PACED_BACKLOG = 8
_EASY_KINDS = ("meaning",)


class Review(NamedTuple):
    """One question of a round."""

    word: Word
    kind: Kind
    # It fills a short round or a topic test on the day of its last review, and is not graded.
    extra: bool = False


class Round(NamedTuple):
    """The words of one round."""

    reviews: list[Review]
    new_words: list[Word]
    # How many reviews are due, counted to just past the cap.
    backlog: int
    # A model's line on the day's theme.
    note: str = ""
    # Words on its topic that it had no room for.
    more_words: Sequence[Word] = ()
    # The backlog has kept some of the usual new words out.
    slowed: bool = False


class Means(NamedTuple):
    """Which audio tasks have a back end that works."""

    listening: bool
    speaking: bool


class ProposedReview(BaseModel):
    """One card, and how to ask it."""

    word: str
    kind: Kind


class DayProposal(BaseModel):
    """A day's cards."""

    note: str
    reviews: list[ProposedReview]
    new_words: list[str]


class DayPlan(BaseModel):
    """A model's plan for all of a study day's rounds. It is stored, so a field may be added but never renamed."""

    day: int = 0
    # How to ask each item, and the ids of the next new words in their order.
    kinds: dict[str, Kind] = {}
    new_words: list[str] = []
    note: str = ""


def plainest_kind(word: Word, with_gloss: Kind) -> Kind:
    """A word that a learner brought may have no meaning to ask about."""
    if courses.of_text(word.hanzi).is_sentence(word):
        return "order"
    if word.gloss:
        return with_gloss
    return "pinyin" if word.pinyin else "sentence"


def kinds_for(record: Record, card: Card, means: Means) -> list[Kind]:
    """Recognition first; production as the word settles."""
    word = card.word(record)
    course = courses.of_text(word.hanzi)
    if course.is_sentence(word):
        return ["order"]
    example = card.example(record)
    settled = card.recall.reviews if card.recall and card.recall.grades[-1] >= 2 else 0
    allowed: dict[Kind, object] = {
        "meaning": word.gloss and settled < 4,
        "pinyin": word.pinyin and (settled or not word.gloss),
        "word": word.gloss and (settled or card.declared),
        "gap": settled > (0 if card.sentence else 1)
        and example
        and course.gapped(example.text, word, "") != example.text,
        "dictation": settled
        and means.listening
        and (card.sentence or (word.main and course.can_be_played(record.lexicon, word))),
        "sentence": settled > 3 and word.gloss and word.pos in ("n", "v", "a"),
        "say": settled > 2 and means.speaking and word.gloss and word.pinyin and 1 < len(word.hanzi) <= 7,
    }
    return [kind for kind, holds in allowed.items() if holds] or [plainest_kind(word, "word")]


def _kinds_as_wished(planner: Planner, card: Card, means: Means) -> list[Kind]:
    kinds = kinds_for(planner.record, card, means)
    word = card.word(planner.record)
    if planner.wish.difficulty == "easier":
        return [plainest_kind(word, "meaning")]
    if planner.wish.difficulty == "harder":
        return [kind for kind in kinds if kind not in _EASY_KINDS] or [plainest_kind(word, "word")]
    return kinds


def questions_on(planner: Planner, chosen: list[Card], means: Means, plan: DayPlan | None = None) -> list[Review]:
    """Each card in its planned kind, or else the kind used least so far. The two slow kinds count threefold."""
    used: Counter[Kind] = Counter()
    questions = []
    for card in chosen:
        kinds = _kinds_as_wished(planner, card, means)
        planned = plan.kinds.get(card.item) if plan else None
        kind = planned if planned and planned in kinds else min(kinds, key=lambda one: used[one] + planner.rng.random())
        used[kind] += 3 if kind in ("sentence", "say") else 1
        questions.append(_review(planner.record, card, kind))
    return questions


def _review(record: Record, card: Card, kind: Kind) -> Review:
    reviewed_today = card.recall is not None and card.recall.day >= study_day(record.ts, record.preferences.zone)
    return Review(card.word(record), kind, extra=reviewed_today and (card.recall_due or 0) > record.ts)


def _filed_under(record: Record, topic: str) -> list[str]:
    return [category for category in due.categories(record, limit=-1) if topic.lower() in category.lower()]


def _topic_cards(record: Record, topic: str, limit: int) -> list[Card]:
    tagged = [word.id for word in _topic_words(record, topic)]
    return cards.studied_among(record, record.preferences.course, tagged, _filed_under(record, topic), limit)


def _due_cards(record: Record, limit: int, backlog: int) -> list[Card]:
    """What is due, with spot checks of declared words in the room that is left, and never too few."""
    course = record.preferences.course
    found = due.recall(record, course, limit)
    room = max(0, MOST_REVIEWS - len(found))
    if backlog <= BACKLOG_CAP // 2:
        room += 1
    checks = due.declared(record, course, min(SPOT_CHECKS, room))
    place = MOST_REVIEWS - len(checks)
    found[place:place] = checks
    if len(found) < FEWEST_REVIEWS:
        found += due.declared(record, course, FEWEST_REVIEWS, early=True)
        found += due.soonest(record, course, 2 * FEWEST_REVIEWS)
        found = list({card.item: card for card in found}.values())[:FEWEST_REVIEWS]
    return found[:limit]


def _topic_words(record: Record, topic: str) -> list[Word]:
    return courses.BY_CODE[record.preferences.course].topic_words(record.lexicon, topic)


def unmet_words(record: Record, limit: int, topic: str = "") -> list[Word]:
    """The learner's own additions come before the course's."""
    course = courses.BY_CODE[record.preferences.course]
    own = decks.next_words(record, limit)
    if topic:
        filed = [card for card in due.waiting(record, course.code, -1) if topic.lower() in card.category.lower()]
        own = [card.word(record) for card in filed]
    if Feature.PATH in course.features and not topic:
        listed = Place(record).next_words(limit)
    else:
        met = due.met(record)
        listed = [word for word in _topic_words(record, topic) if word.hanzi not in met]
    return _first_of_each([*own, *listed])[:limit]


def _first_of_each(words: list[Word]) -> list[Word]:
    found: dict[str, Word] = {}
    for word in words:
        found.setdefault(word.id, word)
    return list(found.values())


def _most_reviews(record: Record, wish: Wish, pace: int | None) -> int:
    if wish.size != "short" and (record.preferences.long_rounds or (pace or 0) > PACED_NEW_WORDS):
        return PACED_REVIEWS
    return REVIEWS_BY_SIZE[wish.size]


def _new_words_wished(record: Record, wish: Wish, pace: int | None) -> int:
    """Once a day's pace is met, further rounds only review."""
    if wish.difficulty == "easier" and due.soonest(record, record.preferences.course, 1):
        return 0
    if pace:
        return max(0, min(PACED_NEW_WORDS, pace - goals.met_today(record)))
    usual = record.preferences.new_words
    return max(1, usual + wish.harder_by + wish.longer_by) if usual else 0


def _room_for_new_words(wished: int, backlog: int, cap: int) -> int:
    if backlog > cap:
        return 0
    return min(wished, max(1, wished // 2)) if backlog > cap * 2 // 3 else wished


async def plan_round(planner: Planner, means: Means, topic: str = "", plan: DayPlan | None = None) -> Round:
    record = planner.record
    pace = goals.pace(record)
    cap = max(BACKLOG_CAP, PACED_BACKLOG * (pace or 0))
    backlog = due.backlog(record, planner.course.code, cap + 1)
    is_free_topic = topic and topic.lower() not in library.TOPICS and not _filed_under(record, topic)
    if (is_free_topic or planner.wish.words) and (words := await words_on(planner, topic)):
        return _round_on(planner, words, means, backlog)
    most = _most_reviews(record, planner.wish, pace)
    wished = _new_words_wished(record, planner.wish, pace)
    room = _room_for_new_words(wished, backlog, cap)
    candidates = _topic_cards(record, topic, most) if topic else _due_cards(record, most, backlog)
    planned = [] if topic or plan is None else plan.new_words
    unmet = unmet_words(record, max(room, len(planned)), topic) if room else []
    unmet.sort(key=lambda word: planned.index(word.id) if word.id in planned else -1)
    return Round(questions_on(planner, candidates, means, plan), unmet[:room], backlog, slowed=room < wished)


async def plan_day(planner: Planner, means: Means) -> DayPlan:
    """One call for all of today's rounds. What is due stays due, whatever the model makes of it."""
    record = planner.record
    day = study_day(record.ts, record.preferences.zone)
    waiting = {card.text: card for card in due.recall(record, planner.course.code, PLANNED_REVIEWS)}
    kinds = {text: kinds_for(record, card, means) for text, card in waiting.items()}
    unmet = {word.hanzi: word.id for word in unmet_words(record, PLANNED_NEW_WORDS)}

    def guard(proposal: DayProposal) -> DayPlan:
        chosen = {waiting[one.word].item: one.kind for one in proposal.reviews if one.kind in kinds.get(one.word, ())}
        in_order = dict.fromkeys([*filter(unmet.__contains__, proposal.new_words), *unmet])
        plan = DayPlan(day=day, kinds=chosen, new_words=[unmet[hanzi] for hanzi in in_order])
        with suppress(Rejected):
            plan.note = guards.english(planner, proposal.note, 100)
        return plan

    to_review = [
        {"word": text, "grades": card.recall and card.recall.grades[-3:], "kinds": " ".join(kinds[text])}
        for text, card in waiting.items()
    ]
    data = {"due": to_review, "new": list(unmet)}
    proposed = await planner.ask("round", data, DayProposal, guard) if waiting or unmet else None
    return proposed or DayPlan(day=day)


def _round_on(planner: Planner, words: list[Word], means: Means, backlog: int) -> Round:
    """The learner asked for these words, so neither a backlog nor their pace keeps the new ones out."""
    studied = [
        card for card in cards.among(planner.record, [word.id for word in words]) if card.queue not in ("new", "spoken")
    ]
    taken = {card.item for card in studied}
    to_review = [card for card in studied if card.met and not card.buried][: REVIEWS_BY_SIZE[planner.wish.size]]
    room = NEW_WORDS_ON_A_NEW_TOPIC + planner.wish.longer_by + planner.wish.harder_by
    unmet = [word for word in words if word.id not in taken]
    return Round(questions_on(planner, to_review, means), unmet[:room], backlog, more_words=unmet[room:])
