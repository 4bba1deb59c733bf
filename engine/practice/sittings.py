"""One sitting of a practice paper: its questions as they were set, and what was answered."""

from collections.abc import Iterator, Sequence
from random import Random

from pydantic import BaseModel

from engine.content import library
from engine.content.papers import Kind, Paper, Part, Passage, Section, Voice
from engine.lexicon.lexicon import Lexicon
from engine.practice import drawn_items
from engine.store import cache
from engine.store.record import Record

RESUMABLE = 4
LETTERS = "ABCD"


class Item(BaseModel):
    """One question as it is put. It is stored, so a field may be added but never renamed."""

    section: Section
    kind: Kind
    instruction: str
    heard: list[tuple[Voice, str]]
    text: str
    # It is not the first question on its passage.
    follows: bool
    ask: str
    options: list[str]
    answer: str
    why: str
    words: list[str]


class Response(BaseModel):
    """What became of one question."""

    given: str = ""
    seconds: float = 0
    helped: bool = False
    # There was no audio for it.
    left_out: bool = False


class Score(BaseModel):
    """One section's marks. Free writing has none."""

    right: int = 0
    total: int = 0
    minutes: float = 0
    # Of the right answers, those given after the section's time, and those given with help.
    late: int = 0
    helped: int = 0
    skipped: int = 0


class Sitting(BaseModel):
    """A paper, or one section of it. It is stored, like `Item`."""

    key: str
    level: int
    minutes: dict[Section, int]
    names: dict[str, str]
    items: list[Item]
    responses: list[Response] = []
    # What there is so far for the open question: the parts of an essay, or the time and help of an answer taken back.
    draft: Response = Response()

    @property
    def sections(self) -> list[Section]:
        return list(dict.fromkeys(item.section for item in self.items))

    @property
    def is_blank(self) -> bool:
        return not (self.responses or self.draft.given)

    @property
    def can_go_back(self) -> bool:
        return bool(self.responses) and not self.responses[-1].left_out and not self.draft.given

    def marked(self) -> Iterator[tuple[int, Item, Response]]:
        """Each question that carries a mark, with its number."""
        for number, (item, response) in enumerate(zip(self.items, self.responses, strict=False), 1):
            if item.kind != "free" and not response.left_out:
                yield number, item, response

    def misses(self) -> list[tuple[int, Item, Response]]:
        return [(number, item, response) for number, item, response in self.marked() if response.given != item.answer]

    def minutes_in(self, section: Section, upto: int | None = None) -> float:
        answered = zip(self.items[:upto], self.responses, strict=False)
        return sum(response.seconds for item, response in answered if item.section == section) / 60

    def scores(self) -> dict[Section, Score]:
        scores: dict[Section, Score] = {}
        for number, item, response in self.marked():
            score = scores.setdefault(item.section, Score(minutes=round(self.minutes_in(item.section), 1)))
            score.total += 1
            score.skipped += not response.given
            if response.given == item.answer:
                score.right += 1
                score.late += self.minutes_in(item.section, number) > self.minutes[item.section]
                score.helped += response.helped
        return scores

    def free_writing(self) -> list[tuple[Item, str]]:
        answered = zip(self.items, self.responses, strict=False)
        return [(item, response.given) for item, response in answered if item.kind == "free" and response.given]


def save(record: Record, sitting: Sitting) -> None:
    cache.put(record, "exercise", sitting.key, sitting.model_dump_json())


def load(record: Record, key: str) -> Sitting | None:
    body = cache.get(record, "exercise", key) if key.startswith("paper-") else None
    return Sitting.model_validate_json(body) if body else None


def unfinished(record: Record) -> list[Sitting]:
    """Those of the latest few sittings that have questions left, the latest first."""
    latest = map(Sitting.model_validate_json, cache.latest(record, "exercise", "paper-", RESUMABLE))
    return [sitting for sitting in latest if len(sitting.responses) < len(sitting.items)]


def _passages(lexicon: Lexicon, paper: Paper, part: Part, rng: Random) -> tuple[str, list[Passage]]:
    """For a later sitting: drawn items where the content can give them, and else the paper's own in another order."""
    count = sum(len(passage.questions) for passage in part.passages)
    if drawn := drawn_items.drawn(lexicon, paper.level, part.kind, count, rng):
        return drawn
    return part.instruction, rng.sample(part.passages, len(part.passages))


def _with_even_keys(items: list[Item], rng: Random) -> None:
    """Each option list comes with its key first. Every letter is then the key about as often as any other."""
    for size in {len(item.options) for item in items} - {0}:
        of_size = [item for item in items if len(item.options) == size]
        places = [number % size for number in range(len(of_size))]
        for item, place in zip(of_size, rng.sample(places, len(places)), strict=True):
            item.options = rng.sample(item.options[1:], size - 1)
            item.options.insert(place, item.answer)


def set_paper(lexicon: Lexicon, key: str, level: int, sections: Sequence[Section], is_resit: bool) -> Sitting:
    rng = Random(key)
    paper = library.paper(level)
    items = []
    for part in (part for part in paper.parts if part.section in sections):
        instruction, passages = _passages(lexicon, paper, part, rng) if is_resit else (part.instruction, part.passages)
        for passage in passages:
            for place, question in enumerate(passage.questions):
                item = Item(
                    section=part.section,
                    kind=part.kind,
                    instruction=instruction,
                    heard=passage.heard,
                    text=passage.text,
                    follows=place > 0,
                    options=[question.answer, *question.wrong] if question.wrong else [],
                    **question.model_dump(exclude={"wrong"}),
                )
                items.append(item)
    _with_even_keys(items, rng)
    return Sitting(key=key, level=level, minutes=paper.minutes, names=paper.names, items=items)
