"""What goes into a review round."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from bot.meaning.wishes import Size, Wish
from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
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
CANDIDATES = 16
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
    # A model's line on the round's theme.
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

    item_id: str
    kind: Kind


class RoundProposal(BaseModel):
    """A review round."""

    note: str
    reviews: list[ProposedReview]
    new_words: list[str]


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


def questions_on(planner: Planner, chosen: list[Card], means: Means) -> list[Review]:
    """Each card in the kind used least so far. The two slow kinds count threefold."""
    used: Counter[Kind] = Counter()
    questions = []
    for card in chosen:
        kind = min(_kinds_as_wished(planner, card, means), key=lambda kind: used[kind] + planner.rng.random())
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


async def plan_round(planner: Planner, means: Means, topic: str = "") -> Round:
    """A model is offered more than a round holds, and chooses."""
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
    wanted = max(most, CANDIDATES) if planner.has_model else most
    candidates = _topic_cards(record, topic, wanted) if topic else _due_cards(record, wanted, backlog)
    unmet = unmet_words(record, max(room, CANDIDATES // 2) if planner.has_model else room, topic) if room else []
    built_in = Round(questions_on(planner, candidates[:most], means), unmet[:room], backlog, slowed=room < wished)
    if not planner.has_model or not (candidates or unmet):
        return built_in
    with_kinds = {card.item: (card, _kinds_as_wished(planner, card, means)) for card in candidates}
    offer = _Offer(with_kinds, unmet, most, room, backlog)
    data = {"topic": topic, **offer.described()}
    proposed = await planner.ask("round", data, RoundProposal, partial(offer.guard, planner), tools=True)
    if proposed is None:
        return built_in
    # A pace is a promise, so the model may choose among its words, but not teach fewer.
    taught = _first_of_each([*proposed.new_words, *unmet])[:room] if pace else proposed.new_words
    return proposed._replace(new_words=taught, slowed=built_in.slowed)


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


class _Offer(NamedTuple):
    """What a model may build a round from: each card with its kinds of question, and `room` of the `unmet` words."""

    candidates: dict[str, tuple[Card, list[Kind]]]
    unmet: list[Word]
    most: int
    room: int
    backlog: int

    @property
    def review_limits(self) -> tuple[int, int]:
        return min(FEWEST_REVIEWS, len(self.candidates)), min(self.most, len(self.candidates))

    @property
    def new_word_limits(self) -> tuple[int, int]:
        return min(1, self.room, len(self.unmet)), self.room

    def described(self) -> dict[str, Any]:
        return {
            "limits": {"reviews": self.review_limits, "new_words": self.new_word_limits},
            "review_candidates": [
                {"item_id": card.item, "word": card.text, "grades": card.recall and card.recall.grades, "kinds": kinds}
                for card, kinds in self.candidates.values()
            ],
            "new_candidates": [{"item_id": word.id, "word": word.hanzi, "gloss": word.gloss} for word in self.unmet],
        }

    def guard(self, planner: Planner, proposal: RoundProposal) -> Round:
        reviews = self._reviews(planner.record, proposal.reviews)
        taught = self._new_words(proposal.new_words)
        note = guards.english(planner, proposal.note, 100) if proposal.note.strip() else ""
        return Round(reviews, taught, self.backlog, note)

    def _reviews(self, record: Record, proposed: list[ProposedReview]) -> list[Review]:
        asked = {review.item_id: review.kind for review in proposed}
        fewest, most = self.review_limits
        guards.require(fewest <= len(asked) == len(proposed) <= most, "Keep to the limit on reviews, each item once.")
        for item, kind in asked.items():
            allowed = item in self.candidates and kind in self.candidates[item][1]
            guards.require(allowed, f"{item} must be a review candidate, asked in one of its kinds.")
        could_mix = len(asked) > FEWEST_REVIEWS and any(len(self.candidates[item][1]) > 1 for item in asked)
        guards.require(len(set(asked.values())) > 1 or not could_mix, "Mix the kinds.")
        return [_review(record, self.candidates[item][0], kind) for item, kind in asked.items()]

    def _new_words(self, proposed: list[str]) -> list[Word]:
        by_name = {key: word for word in self.unmet for key in (word.id, word.hanzi)}
        fewest, most = self.new_word_limits
        guards.require(set(proposed) <= by_name.keys(), "Take new words from new_candidates.")
        taught = _first_of_each([by_name[key] for key in proposed])
        guards.require(fewest <= len(taught) <= most, "Keep to the limit on new words.")
        return taught
