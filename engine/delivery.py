"""How a piece of spoken English came across."""

from collections.abc import Sequence
from statistics import fmean

from pydantic import BaseModel


class Delivery(BaseModel):
    """One recording, or several together. It is stored, so a field may be added but never renamed."""

    # From the first word to the last.
    seconds: float
    words: int
    # Those of a second or more.
    pauses: int
    # Out of 100, where something could judge them.
    clarity: int | None = None
    fluency: int | None = None

    @property
    def words_a_minute(self) -> int:
        return round(60 * self.words / self.seconds)


def together(parts: Sequence[Delivery]) -> Delivery | None:
    """Each counts for its length."""

    def mean(scores: list[tuple[int | None, float]]) -> int | None:
        given = [(score, seconds) for score, seconds in scores if score is not None]
        return round(fmean([score for score, _ in given], [seconds for _, seconds in given])) if given else None

    if not parts:
        return None
    return Delivery(
        seconds=sum(part.seconds for part in parts),
        words=sum(part.words for part in parts),
        pauses=sum(part.pauses for part in parts),
        clarity=mean([(part.clarity, part.seconds) for part in parts]),
        fluency=mean([(part.fluency, part.seconds) for part in parts]),
    )
