"""The progress picture and the HSK chart, sized for a phone."""

from datetime import date
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from bot.views.drawing import BLUE, GREY, INK, ORANGE, PALE, SKY, as_png, new_figure
from engine.practice.records import STATES
from engine.reports.progress import Progress

SMALL, TITLE = 16, 20


def _tidy(axes: Axes, title: str, empty: str = "") -> None:
    axes.set_title(title, loc="left", fontsize=TITLE, color=INK, weight="bold", pad=10)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=SMALL, colors=GREY, length=0)
    if empty:
        axes.text(0.5, 0.55, empty, transform=axes.transAxes, ha="center", fontsize=SMALL, color=GREY)


def _words(axes: Axes, progress: Progress) -> None:
    days = range(progress.today - len(progress.met) + 1, progress.today + 1)
    met = f"{'met or declared' if progress.declared else 'met'} ({progress.met[-1]})"
    axes.plot(days, progress.met, color=ORANGE, linewidth=3.5, linestyle="--", label=met)
    axes.plot(
        days, progress.recalled, color=BLUE, linewidth=3.5, label=f"recalled on a later day ({progress.recalled[-1]})"
    )
    ticks = sorted({days[round(i * (len(days) - 1) / 3)] for i in range(4)})
    pattern = "%b %Y" if len(days) > 200 else "%d %b"
    axes.set_xticks(ticks, [date.fromordinal(day).strftime(pattern).lstrip("0") for day in ticks])
    axes.set_ylim(0, max(5, progress.met[-1] * 1.45))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    if progress.met[-1]:
        axes.legend(loc="upper left", fontsize=SMALL - 1, frameon=False, borderpad=0)
    _tidy(axes, f"Words: {progress.known} known now", "" if progress.met[-1] else "Your first /review starts this line")


def _load(axes: Axes, forecast: list[int]) -> None:
    bars = axes.bar(range(len(forecast)), forecast, color=SKY)
    axes.bar_label(bars, [str(count) if count else "" for count in forecast], fontsize=SMALL - 2, color=INK)
    axes.set_xticks([0, 7, len(forecast) - 1], ["today", "in a week", f"in {len(forecast) - 1} days"])
    axes.set(ylim=(0, max(4, max(forecast) * 1.25)), yticks=[])
    _tidy(axes, "Reviews coming up", "" if any(forecast) else "Nothing is scheduled yet")


def _tones(axes: Axes, tones: dict[tuple[int, int], tuple[int, int]]) -> None:
    for (first, second), (right, tries) in tones.items():
        strong = bool(tries) and right / tries >= 0.8
        colour = "#F3F3F3" if not tries else BLUE if strong else SKY if right / tries >= 0.5 else ORANGE
        axes.add_patch(Rectangle((second - 0.47, first - 0.45), 0.94, 0.9, color=colour))
        axes.text(
            second,
            first,
            f"{right}/{tries}" if tries else "-",
            ha="center",
            va="center",
            fontsize=SMALL,
            color="white" if strong else INK,
        )
    axes.set(xlim=(0.5, 5.5), ylim=(4.5, 0.5))
    axes.set_xticks(range(1, 6), ["then 1", "then 2", "then 3", "then 4", "neutral"])
    axes.set_yticks(range(1, 5), [f"tone {tone}" for tone in range(1, 5)])
    axes.spines[:].set_visible(False)
    _tidy(axes, "Tone pairs: right, of recent tries")


def _skills(axes: Axes, skills: dict[str, int]) -> None:
    counts = [skills.get(state, 0) for state in STATES[1:]]
    axes.bar_label(
        axes.barh(STATES[1:], counts, color=[PALE, SKY, BLUE, BLUE, BLUE]), fontsize=SMALL, padding=5, color=INK
    )
    axes.set(xlim=(0, max(4, max(counts) * 1.15)), xticks=[])
    axes.invert_yaxis()
    _tidy(axes, "Skills, by what you have shown")


def progress_picture(progress: Progress) -> bytes:
    heights = [3, 2, *([2.6] if progress.tones else []), 2.3]
    figure = new_figure(8, sum(heights) * 1.28)
    panels = figure.subplots(
        len(heights),
        height_ratios=heights,
        gridspec_kw={"hspace": 0.45, "left": 0.18, "right": 0.92, "top": 0.94, "bottom": 0.03},
    )
    _words(panels[0], progress)
    _load(panels[1], progress.forecast)
    if progress.tones:
        _tones(panels[2], progress.tones)
    _skills(panels[-1], progress.skills)
    return as_png(figure)


def audit_picture(report: dict[str, Any]) -> bytes:
    rows = [
        (f"HSK {level} {name}", counts[kind])
        for kind, name in (("vocab", "words"), ("grammar", "grammar"))
        for level, counts in report["counts_by_level"].items()
    ]
    rows = [(label, counts) for label, counts in rows if counts["total"]]
    height = 1.7 + 0.95 * len(rows)
    figure = new_figure(8, height)
    axes = figure.add_axes((0.05, 0.8 / height, 0.9, 1 - 1.6 / height))
    for row, (label, counts) in enumerate(rows):
        left = 0.0
        axes.barh(row, 100, 0.42, color="#EEEEEE")
        for status, colour, hatch in (("known", BLUE, ""), ("declared", SKY, "//"), ("learning", ORANGE, "..")):
            width = 100 * counts.get(status, 0) / counts["total"]
            axes.barh(
                row,
                width,
                0.42,
                left,
                color=colour,
                hatch=hatch,
                edgecolor="white",
                linewidth=0,
                label=None if row else status,
            )
            left += width
        axes.text(0, row - 0.28, label, fontsize=SMALL, color=INK)
        axes.text(
            100, row - 0.28, f"{counts['known']} of {counts['total']} known", ha="right", fontsize=SMALL, color=INK
        )
    axes.set(xlim=(0, 100), ylim=(len(rows) - 0.6, -0.7))
    _tidy(axes, f"HSK {report['level']}, {report['edition']} edition")
    axes.set_axis_off()
    figure.legend(loc="lower center", ncols=3, fontsize=SMALL, frameon=False)
    return as_png(figure)
