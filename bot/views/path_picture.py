"""The picture of the path: every unit as a square, and the learner's own stretch by name."""

from itertools import groupby
from textwrap import shorten

from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.patches import FancyBboxPatch

from bot.views.drawing import BLUE, GREY, INK, ORANGE, PALE, SKY, as_png, new_figure
from engine.path.place import State
from engine.reports.path import Stop
from engine.wording import later, tr

SQUARES_A_ROW = 20
NAMED_BEFORE = 2
NAMED = 6
_PASSED = "#9AA7B0"
_COLOURS: dict[State, str] = {
    "shown": BLUE,
    "done": SKY,
    "known": _PASSED,
    "current": ORANGE,
    "begun": PALE,
    "ahead": PALE,
}
SQUARE_AREA = 300
_LEGEND: dict[State, str] = {
    "shown": later("shown"),
    "done": later("done"),
    "known": later("passed over"),
    "current": later("you are here"),
}


def _squares(axes: Axes, squares: list[tuple[float, float, State]]) -> None:
    """As one artist, since each costs a millisecond or two."""
    xs, ys, states = zip(*squares, strict=True)
    rounded = MarkerStyle(FancyBboxPatch((-1, -1), 2, 2, boxstyle="round,pad=1").get_path())
    axes.scatter(
        [x + 0.4 for x in xs], ys, s=SQUARE_AREA, c=[_COLOURS[one] for one in states], marker=rounded, linewidths=0
    )


def _stretch(axes: Axes, stops: list[Stop]) -> float:
    """The units around the learner's, down a line. Gives where that ends."""
    here = next((number for number, stop in enumerate(stops) if stop.state == "current"), len(stops))
    first = max(0, min(here - NAMED_BEFORE, len(stops) - NAMED))
    heights = [1.2 + 1.7 * row for row in range(NAMED)]
    axes.plot([0.6, 0.6], [heights[0], heights[-1]], color=PALE, linewidth=4, zorder=1)
    for y, stop in zip(heights, stops[first:], strict=False):
        is_here = stop.state == "current"
        axes.scatter([0.6], [y], s=900 if is_here else 420, color=_COLOURS[stop.state], zorder=2)
        style = {"color": INK, "weight": "bold"} if is_here else {"color": GREY, "weight": "normal"}
        axes.text(2, y, shorten(stop.title, 38, placeholder="…"), va="center", fontsize=20, **style)  # type: ignore[arg-type]
    return heights[-1] + 2.2


def _levels(axes: Axes, stops: list[Stop], y: float) -> float:
    squares = []
    for level, group in groupby(stops, key=lambda stop: stop.level):
        axes.text(0, y, tr("HSK {level}", level=level), va="center", fontsize=17, color=INK, weight="bold")
        own = list(group)
        for number, stop in enumerate(own):
            row, column = divmod(number, SQUARES_A_ROW)
            squares.append((3.6 + column, y + row, stop.state))
        y += (len(own) - 1) // SQUARES_A_ROW + 1.5
    _squares(axes, squares)
    return y


def path_picture(stops: list[Stop]) -> bytes:
    figure = new_figure(8, 10)
    axes = figure.add_axes((0.04, 0.02, 0.93, 0.96))
    bottom = _levels(axes, stops, _stretch(axes, stops)) + 0.4
    for x, (state, name) in zip((0, 4.9, 9.2, 16.6), _LEGEND.items(), strict=True):
        _squares(axes, [(x, bottom, state)])
        axes.text(x + 1.2, bottom, tr(name), va="center", fontsize=15, color=GREY)
    axes.set(xlim=(-0.3, 23.8), ylim=(bottom + 1, 0), aspect="equal")
    axes.axis("off")
    return as_png(figure)
