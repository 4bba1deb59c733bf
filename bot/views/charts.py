"""The progress picture and the HSK chart, sized for a phone."""

import math
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from bot.views.drawing import BLUE, GREY, INK, ORANGE, PALE, SKY, as_png, new_figure
from engine.coaching.tones import tone_name
from engine.reports.hsk import Audit, Coverage, WordCoverage
from engine.reports.progress import Progress
from engine.wording import later, tr

SMALL = 16
TITLE = 20
SOUNDS_A_ROW = 5
_STATE_NAMES = {
    "seen": later("seen"),
    "partial": later("begun"),
    "validated": later("unaided"),
    "transferred": later("reused"),
    "retained": later("lasting"),
}


def _tidy(axes: Axes, title: str, empty: str = "") -> None:
    axes.set_title(title, loc="left", fontsize=TITLE, color=INK, weight="bold", pad=10)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=SMALL, colors=GREY, length=0)
    if empty:
        axes.text(0.5, 0.55, empty, transform=axes.transAxes, ha="center", fontsize=SMALL, color=GREY)


def _words(axes: Axes, progress: Progress) -> None:
    days = range(progress.today - len(progress.met) + 1, progress.today + 1)
    met = progress.met[-1]
    met_label = tr("met or declared ({count})", count=met) if progress.declared else tr("met ({count})", count=met)
    recalled_label = tr("recalled on a later day ({count})", count=progress.recalled[-1])
    axes.plot(days, progress.met, color=ORANGE, linewidth=3.5, linestyle="--", label=met_label)
    axes.plot(days, progress.recalled, color=BLUE, linewidth=3.5, label=recalled_label)
    ticks = sorted({days[round(i * (len(days) - 1) / 3)] for i in range(4)})
    pattern = "%b %Y" if len(days) > 200 else "%d %b"
    axes.set_xticks(ticks, [date.fromordinal(day).strftime(pattern).lstrip("0") for day in ticks])
    axes.set_ylim(0, max(5, met * 1.45))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    if met:
        axes.legend(loc="upper left", fontsize=SMALL - 1, frameon=False, borderpad=0)
    empty = "" if met else tr("Your first /review starts this line")
    _tidy(axes, tr("Words: {count} known now", count=progress.known), empty)


def _load(axes: Axes, forecast: list[int]) -> None:
    bars = axes.bar(range(len(forecast)), forecast, color=SKY)
    axes.bar_label(bars, [str(count) if count else "" for count in forecast], fontsize=SMALL - 2, color=INK)
    last = len(forecast) - 1
    axes.set_xticks([0, 7, last], [tr("today"), tr("in a week"), tr("in {count} days", count=last)])
    axes.set(ylim=(0, max(4, max(forecast) * 1.25)), yticks=[])
    _tidy(axes, tr("Reviews coming up"), "" if any(forecast) else tr("None in these two weeks"))


def _tone_colour(right: int, tries: int) -> str:
    if not tries:
        return "#F3F3F3"
    if right / tries >= 0.8:
        return BLUE
    return SKY if right / tries >= 0.5 else ORANGE


def _tones(axes: Axes, tones: dict[tuple[int, int], tuple[int, int]]) -> None:
    for (first, second), (right, tries) in tones.items():
        colour = _tone_colour(right, tries)
        label = f"{right}/{tries}" if tries else "-"
        axes.add_patch(Rectangle((second - 0.47, first - 0.45), 0.94, 0.9, color=colour))
        ink = "white" if colour == BLUE else INK
        axes.text(second, first, label, ha="center", va="center", fontsize=SMALL, color=ink)
    axes.set(xlim=(0.5, 5.5), ylim=(4.5, 0.5))
    axes.set_xticks(range(1, 6), [*(tr("then {tone}", tone=tone) for tone in range(1, 5)), tr("neutral")])
    axes.set_yticks(range(1, 5), [tone_name(tone) for tone in range(1, 5)])
    axes.spines[:].set_visible(False)
    _tidy(axes, tr("Tone pairs: right, of recent tries"))


def _skills(axes: Axes, skills: dict[str, int]) -> None:
    counts = [skills.get(state, 0) for state in _STATE_NAMES]
    bars = axes.barh([tr(name) for name in _STATE_NAMES.values()], counts, color=[PALE, SKY, BLUE, BLUE, BLUE])
    axes.bar_label(bars, fontsize=SMALL, padding=5, color=INK)
    axes.set(xlim=(0, max(4, max(counts) * 1.15)), xticks=[])
    axes.invert_yaxis()
    _tidy(axes, tr("Skills, by what you have shown"))


def _sounds(axes: Axes, sounds: Sequence[tuple[str, int, int]]) -> None:
    for place, (name, right, tries) in enumerate(sounds):
        row, column = divmod(place, SOUNDS_A_ROW)
        colour = _tone_colour(right, tries)
        axes.add_patch(Rectangle((column - 0.47, row - 0.45), 0.94, 0.9, color=colour))
        ink = "white" if colour == BLUE else INK
        axes.text(column, row, f"{name}\n{right}/{tries}", ha="center", va="center", fontsize=SMALL - 1, color=ink)
    axes.set(
        xlim=(-0.5, SOUNDS_A_ROW - 0.5), ylim=((len(sounds) - 1) // SOUNDS_A_ROW + 0.5, -0.5), xticks=[], yticks=[]
    )
    axes.spines[:].set_visible(False)
    _tidy(axes, tr("Sounds: right, of recent tries"))


def progress_picture(progress: Progress) -> bytes:
    """Tones, sounds and skills get a panel only once they have been tried."""
    panels: list[tuple[float, Callable[[Axes], None]]] = [
        (3, partial(_words, progress=progress)),
        (2, partial(_load, forecast=progress.forecast)),
    ]
    if any(tries for _, tries in progress.tones.values()):
        panels.append((2.6, partial(_tones, tones=progress.tones)))
    if progress.sounds:
        panels.append((0.9 * math.ceil(len(progress.sounds) / SOUNDS_A_ROW), partial(_sounds, sounds=progress.sounds)))
    if any(progress.skills.values()):
        panels.append((2.3, partial(_skills, skills=progress.skills)))
    heights = [height for height, _ in panels]
    figure = new_figure(8, sum(heights) * 1.28)
    grid = figure.subplots(
        len(heights),
        height_ratios=heights,
        gridspec_kw={"hspace": 0.45, "left": 0.18, "right": 0.92, "top": 0.94, "bottom": 0.05},
    )
    for axes, (_, draw) in zip(grid, panels, strict=True):
        draw(axes)
    return as_png(figure)


def _audit_bar(axes: Axes, row: int, label: str, counts: Coverage) -> None:
    parts = [(tr("known"), counts.known, BLUE, "")]
    if isinstance(counts, WordCoverage):
        parts.append((tr("declared"), counts.declared, SKY, "//"))
        parts.append((tr("learning"), counts.learning, ORANGE, ".."))
    axes.barh(row, 100, 0.42, color="#EEEEEE")
    left = 0.0
    for name, count, colour, hatch in parts:
        width = 100 * count / counts.total
        in_legend = name if row == 0 else None
        axes.barh(row, width, 0.42, left, color=colour, hatch=hatch, edgecolor="white", linewidth=0, label=in_legend)
        left += width
    known = tr("{known} of {total} known", known=counts.known, total=counts.total)
    if isinstance(counts, WordCoverage) and counts.declared:
        known = tr("{known} known, {declared} declared, of {total}", **dict(counts))
    axes.text(0, row - 0.28, label, fontsize=SMALL, color=INK)
    axes.text(100, row - 0.28, known, ha="right", fontsize=SMALL, color=INK)


def audit_picture(report: Audit | dict[str, Any]) -> bytes:
    """Of an audit, or of its JSON."""
    audit = Audit.model_validate(report)
    levels = audit.counts_by_level.items()
    rows: list[tuple[str, Coverage]] = [(tr("HSK {level} words", level=level), one.vocab) for level, one in levels]
    rows += [(tr("HSK {level} grammar", level=level), one.grammar) for level, one in levels]
    rows = [(label, counts) for label, counts in rows if counts.total]
    height = 1.7 + 0.95 * len(rows)
    figure = new_figure(8, height)
    axes = figure.add_axes((0.05, 0.8 / height, 0.9, 1 - 1.6 / height))
    for row, (label, counts) in enumerate(rows):
        _audit_bar(axes, row, label, counts)
    axes.set(xlim=(0, 100), ylim=(len(rows) - 0.6, -0.7))
    _tidy(axes, tr("HSK {level}, {edition} edition", level=audit.level, edition=audit.edition))
    axes.set_axis_off()
    figure.legend(loc="lower center", ncols=3, fontsize=SMALL, frameon=False)
    return as_png(figure)
