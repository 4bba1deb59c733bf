"""The order in which the lines found in a photo are read: tilted or not, across or down, in one column or more."""

import cmath
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from engine.reading.printed import run_together

Corners = Sequence[Sequence[float]]
# Beside a narrower column, such as of speakers or numbers, a row is read across.
NARROWEST_COLUMN = 4
WIDE_GAP = 1.5


class Box(NamedTuple):
    """A line, as it stands once the page is level and runs from left to right."""

    text: str
    left: float
    right: float
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def parted(text: str, corners: Corners, characters: Sequence[Corners]) -> list[tuple[str, Corners]]:
    """A line, cut at each wide gap between its characters: the finder of lines runs across a narrow gutter."""
    if len(characters) != len(text) or len(text) < 2 * NARROWEST_COLUMN:
        return [(text, corners)]
    middles = [sum(complex(x, y) for x, y in box) / 4 for box in characters]
    steps = [abs(second - first) for first, second in pairwise(middles)]
    cuts = [place for place, step in enumerate(steps, 1) if step > WIDE_GAP * median(steps)]
    is_across = abs((middles[-1] - middles[0]).real) > abs((middles[-1] - middles[0]).imag)
    parts: list[tuple[str, Corners]] = []
    for start, end in pairwise([0, *cuts, len(text)]):
        first, last = characters[start], characters[end - 1]
        around = [first[0], last[1], last[2], first[3]] if is_across else [first[0], first[1], last[2], last[3]]
        parts.append((text[start:end], around))
    return parts if cuts else [(text, corners)]


def in_reading_order(found: Sequence[tuple[str, Corners]]) -> list[str]:
    """Each line comes with its corners, clockwise from the top left."""
    points = [[complex(x, y) for x, y in corners] for _, corners in found]
    across = [corners[1] - corners[0] for corners in points]
    down = [corners[3] - corners[0] for corners in points]
    sides = down if sum(map(abs, down)) > sum(map(abs, across)) else across
    level = cmath.rect(1, -cmath.phase(sum(sides)))
    boxes = []
    for (text, _), corners in zip(found, points, strict=True):
        xs, ys = zip(*(((point * level).real, (point * level).imag) for point in corners), strict=True)
        boxes.append(Box(text, min(xs), max(xs), min(ys), max(ys)))
    return _ordered(sorted(boxes, key=lambda box: box.middle))


def _ordered(boxes: list[Box]) -> list[str]:
    """A title or a caption that runs across the columns parts those above it from those below."""
    gutter = _gutter(boxes)
    if gutter is None:
        return _rows(boxes)
    lines: list[str] = []
    left: list[Box] = []
    right: list[Box] = []
    for box in boxes:
        if box.left < gutter < box.right:
            lines += [*_ordered(left), *_ordered(right), box.text]
            left, right = [], []
        else:
            (left if box.right <= gutter else right).append(box)
    return [*lines, *_ordered(left), *_ordered(right)]


def _gutter(boxes: list[Box]) -> float | None:
    """A line down the page that few boxes cross, with a column on either side."""
    best = None
    fewest = len(boxes) / 3
    for place in sorted(box.left + box.height / 4 for box in boxes):
        sides = (
            [box for box in boxes if box.right <= place],
            [box for box in boxes if box.left + box.height / 4 >= place],
        )
        crossing = len(boxes) - sum(map(len, sides))
        are_columns = all(len(side) > 1 and median(len(box.text) for box in side) >= NARROWEST_COLUMN for side in sides)
        if are_columns and crossing < fewest and _stand_side_by_side(*sides):
            best = (max(box.right for box in sides[0]) + min(box.left for box in sides[1])) / 2
            fewest = crossing
    return best


def _stand_side_by_side(left: list[Box], right: list[Box]) -> bool:
    """The bubbles of a chat are on either side too, but take turns."""
    beside = sum(any(other.top < box.bottom and box.top < other.bottom for other in left) for box in right)
    is_apart = max(box.right for box in left) <= min(box.left for box in right)
    return is_apart and 2 * beside >= min(len(left), len(right))


def _rows(boxes: list[Box]) -> list[str]:
    rows: list[list[Box]] = []
    for box in boxes:
        if rows and abs(box.middle - rows[-1][0].middle) < min(box.height, rows[-1][0].height) / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [run_together([box.text for box in sorted(row, key=lambda box: box.left)]) for row in rows]
