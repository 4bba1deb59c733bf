"""What goes into a review round."""

from collections import Counter
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from engine import courses
from engine.lexicon.words import Word
from engine.scheduling import cards, due
from engine.scheduling.cards import Card
from engine.scheduling.days import study_day
from engine.store.record import Record

Kind = Literal["meaning", "pinyin", "word", "gap", "dictation", "sentence", "say"]
FEWEST_REVIEWS = 3
MOST_REVIEWS = 8
BACKLOG_CAP = 24
SPOT_CHECKS = 4
CANDIDATES = 16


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
    if word.gloss:
        return with_gloss
    return "pinyin" if word.pinyin else "sentence"


def kinds_for(record: Record, card: Card, means: Means) -> list[Kind]:
    """Recognition first; production as the word settles."""
    word = card.word(record)
    course = courses.of_text(word.hanzi)
    example = course.example(record.lexicon, word)
    settled = card.recall.reviews if card.recall and card.recall.grades[-1] >= 2 else 0
    allowed: dict[Kind, object] = {
        "meaning": word.gloss and settled < 4,
        "pinyin": word.pinyin and (settled or not word.gloss),
        "word": word.gloss and (settled or card.declared),
        "gap": settled > 1 and example and word.hanzi in example.text,
        "dictation": settled and means.listening and word.main and course.can_be_played(record.lexicon, word),
        "sentence": settled > 3 and word.gloss and word.pos in ("n", "v", "a"),
        "say": settled > 2 and means.speaking and word.gloss and word.pinyin and 1 < len(word.hanzi) <= 7,
    }
    return [kind for kind, holds in allowed.items() if holds] or [plainest_kind(word, "word")]


def _mixed(record: Record, chosen: list[Card], means: Means, rng: Random) -> list[Review]:
    """Each card in the kind used least so far. The two slow kinds count threefold."""
    used: Counter[Kind] = Counter()
    questions = []
    for card in chosen:
        kind = min(kinds_for(record, card, means), key=lambda kind: used[kind] + rng.random())
        used[kind] += 3 if kind in ("sentence", "say") else 1
        questions.append(_review(record, card, kind))
    return questions


def _review(record: Record, card: Card, kind: Kind) -> Review:
    reviewed_today = card.recall is not None and card.recall.day >= study_day(record.ts, record.preferences.zone)
    return Review(card.word(record), kind, extra=reviewed_today and (card.recall_due or 0) > record.ts)


def _topic_cards(record: Record, topic: str, limit: int) -> list[Card]:
    tagged = [word.id for word in _topic_words(record, topic)]
    filed = [category for category in due.categories(record, limit=-1) if topic.lower() in category.lower()]
    return cards.studied_among(record, record.preferences.course, tagged, filed, limit)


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


def _unmet(record: Record, topic: str, limit: int) -> list[Word]:
    """The learner's own additions come before the syllabus."""
    course = courses.BY_CODE[record.preferences.course]
    waiting = due.waiting(record, course.code, -1 if topic else limit)
    own = [card.word(record) for card in waiting if topic.lower() in card.category.lower()]
    if course.syllabus(record.lexicon) and not topic:
        listed = due.unmet_in_order(record, limit, course.code)
    else:
        met = due.met(record)
        listed = [word for word in _topic_words(record, topic) if word.hanzi not in met]
    return _first_of_each([*own, *listed])[:limit]


def _first_of_each(words: list[Word]) -> list[Word]:
    found: dict[str, Word] = {}
    for word in words:
        found.setdefault(word.id, word)
    return list(found.values())


def _room_for_new_words(record: Record, backlog: int) -> int:
    if backlog > BACKLOG_CAP:
        return 0
    if backlog > BACKLOG_CAP * 2 // 3:
        return min(1, record.preferences.new_words)
    return record.preferences.new_words


async def plan_round(planner: Planner, means: Means, topic: str = "") -> Round:
    """A model is offered more than a round holds, and chooses."""
    record = planner.record
    backlog = due.backlog(record, planner.course.code, BACKLOG_CAP + 1)
    room = _room_for_new_words(record, backlog)
    wanted = CANDIDATES if planner.has_model else MOST_REVIEWS
    candidates = _topic_cards(record, topic, wanted) if topic else _due_cards(record, wanted, backlog)
    unmet = _unmet(record, topic, CANDIDATES // 2 if planner.has_model else room) if room else []
    built_in = Round(_mixed(record, candidates[:MOST_REVIEWS], means, planner.rng), unmet[:room], backlog)
    if not planner.has_model or not (candidates or unmet):
        return built_in
    offer = _Offer({card.item: (card, kinds_for(record, card, means)) for card in candidates}, unmet, room, backlog)
    data = {"topic": topic, **offer.described()}
    return await planner.ask("round", data, RoundProposal, partial(offer.guard, planner), tools=True) or built_in


class _Offer(NamedTuple):
    """What a model may build a round from: each card with its kinds of question, and `room` of the `unmet` words."""

    candidates: dict[str, tuple[Card, list[Kind]]]
    unmet: list[Word]
    room: int
    backlog: int

    @property
    def review_limits(self) -> tuple[int, int]:
        return min(FEWEST_REVIEWS, len(self.candidates)), min(MOST_REVIEWS, len(self.candidates))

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
