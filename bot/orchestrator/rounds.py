"""What goes into a review round."""

from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from bot.views.words import example_of
from engine.content import library
from engine.lexicon.words import Word
from engine.scheduling import cards, due
from engine.scheduling.cards import Card
from engine.scheduling.days import study_day
from engine.store.record import Record

Kind = Literal["meaning", "pinyin", "word", "gap", "dictation", "sentence", "say"]
FEWEST_REVIEWS, MOST_REVIEWS = 3, 8
BACKLOG_CAP = 24
SPOT_CHECKS = 4
CANDIDATES = 16


class Review(NamedTuple):
    """An `extra` one fills a short round or a topic test on the day of its last review, and is not graded."""

    word: Word
    kind: Kind
    extra: bool = False


class Round(NamedTuple):
    reviews: list[Review]
    new_words: list[Word]
    backlog: int
    note: str = ""


class Means(NamedTuple):
    """Which audio tasks have a back end that works."""

    listening: bool
    speaking: bool


class ProposedReview(BaseModel):
    item_id: str
    kind: Kind


class RoundProposal(BaseModel):
    note: str
    reviews: list[ProposedReview]
    new_words: list[str]


def plainest_kind(word: Word, with_gloss: Kind) -> Kind:
    """A word that a learner brought may have no meaning to ask about."""
    return with_gloss if word.gloss else "pinyin" if word.is_chinese else "sentence"


def kinds_for(record: Record, card: Card, means: Means) -> list[Kind]:
    """Recognition first; production as the word settles."""
    word = card.word(record)
    example = example_of(record.lexicon, word)
    settled = card.recall.reviews if card.recall and card.recall.grades[-1] >= 2 else 0
    allowed: dict[Kind, object] = {
        "meaning": word.gloss and settled < 4,
        "pinyin": word.is_chinese and (settled or not word.gloss),
        "word": word.gloss and (settled or card.declared),
        "gap": settled > 1 and example and word.hanzi in example.text,
        "dictation": settled
        and means.listening
        and (
            not word.is_chinese
            or (word.main and (len(word.hanzi) > 1 or len(record.lexicon.readings(word.hanzi)) == 1))
        ),
        "sentence": settled > 3 and word.gloss and word.pos in ("n", "v", "a"),
        "say": settled > 2 and means.speaking and word.gloss and word.is_chinese and 1 < len(word.hanzi) <= 7,
    }
    return [kind for kind, holds in allowed.items() if holds] or [plainest_kind(word, "word")]


def _mixed(record: Record, chosen: list[Card], means: Means, rng: Random) -> list[Review]:
    reviews: list[Review] = []
    for card in chosen:
        used = [review.kind for review in reviews]
        kind = min(
            kinds_for(record, card, means),
            key=lambda kind: used.count(kind) * (3 if kind in ("sentence", "say") else 1) + rng.random(),
        )
        reviews.append(_review(record, card, kind))
    return reviews


def _review(record: Record, card: Card, kind: Kind) -> Review:
    early = card.recall is not None and (card.recall_due or 0) > record.ts
    return Review(
        card.word(record),
        kind,
        extra=early and card.recall is not None and card.recall.day >= study_day(record.ts, record.preferences.zone),
    )


def _candidates(record: Record, topic: str, limit: int, backlog: int) -> list[Card]:
    course = record.preferences.course
    if topic:
        tagged = {word.id for word in _topic_words(record, topic)}
        studied = cards.select(record, "AND course = ? AND queue IN ('review', 'declared') ORDER BY recall_due", course)
        return [card for card in studied if card.item in tagged or topic.lower() in card.category.lower()][:limit]
    found = due.recall(record, course, limit)
    checks = due.declared(
        record, course, min(SPOT_CHECKS, MOST_REVIEWS - len(found[:MOST_REVIEWS]) + (backlog <= BACKLOG_CAP // 2))
    )
    found = found[: MOST_REVIEWS - len(checks)] + checks + found[MOST_REVIEWS - len(checks) :]
    if len(found) < FEWEST_REVIEWS:
        spare = [
            *due.declared(record, course, FEWEST_REVIEWS, early=True),
            *due.soonest(record, course, 2 * FEWEST_REVIEWS),
        ]
        found = list({card.item: card for card in (*found, *spare)}.values())[:FEWEST_REVIEWS]
    return found[:limit]


def _topic_words(record: Record, topic: str) -> list[Word]:
    if record.preferences.course == "zh":
        return record.lexicon.by_topic(library.find_topic(topic) or topic)
    from engine.content import lessons

    return [word for word in lessons.all_words() if topic.lower() in word.topic]


def _unmet(record: Record, topic: str, limit: int) -> list[Word]:
    """The learner's own additions come before the syllabus."""
    course = record.preferences.course
    waiting = [
        card.word(record)
        for card in due.waiting(record, course, -1 if topic else limit)
        if topic.lower() in card.category.lower()
    ]
    if course == "zh" and not topic:
        listed = due.unmet_in_order(record, limit)
    else:
        met = due.met(record)
        listed = [word for word in _topic_words(record, topic) if word.hanzi not in met]
    return _first_of_each([*waiting, *listed])[:limit]


def _first_of_each(words: list[Word]) -> list[Word]:
    found: dict[str, Word] = {}
    for word in words:
        found.setdefault(word.id, word)
    return list(found.values())


async def plan_round(planner: Planner, means: Means, topic: str = "") -> Round:
    record = planner.record
    backlog = due.backlog(record, record.preferences.course, BACKLOG_CAP + 1)
    room = min(record.preferences.new_words, 0 if backlog > BACKLOG_CAP else 1 if backlog > BACKLOG_CAP * 2 // 3 else 2)
    candidates = _candidates(record, topic, CANDIDATES if planner.has_model else MOST_REVIEWS, backlog)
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
        reviews, taught = self._reviews(planner.record, proposal.reviews), self._new_words(proposal.new_words)
        note = guards.english(planner, proposal.note, 100) if proposal.note.strip() else ""
        return Round(reviews, taught, self.backlog, note)

    def _reviews(self, record: Record, proposed: list[ProposedReview]) -> list[Review]:
        asked, (fewest, most) = {review.item_id: review.kind for review in proposed}, self.review_limits
        guards.require(fewest <= len(asked) == len(proposed) <= most, "Keep to the limit on reviews, each item once.")
        for item, kind in asked.items():
            allowed = item in self.candidates and kind in self.candidates[item][1]
            guards.require(allowed, f"{item} must be a review candidate, asked in one of its kinds.")
        could_mix = len(asked) > FEWEST_REVIEWS and any(len(self.candidates[item][1]) > 1 for item in asked)
        guards.require(len(set(asked.values())) > 1 or not could_mix, "Mix the kinds.")
        return [_review(record, self.candidates[item][0], kind) for item, kind in asked.items()]

    def _new_words(self, proposed: list[str]) -> list[Word]:
        by_name, (fewest, most) = (
            {key: word for word in self.unmet for key in (word.id, word.hanzi)},
            self.new_word_limits,
        )
        guards.require(set(proposed) <= by_name.keys(), "Take new words from new_candidates.")
        taught = _first_of_each([by_name[key] for key in proposed])
        guards.require(fewest <= len(taught) <= most, "Keep to the limit on new words.")
        return taught
