"""The class's chart, and a learner's week."""

from datetime import timedelta

from matplotlib.axes import Axes

from bot.views.drawing import BLUE, GREY, INK, ORANGE, SKY, as_png, font_for, new_figure
from engine.reports.classroom import WEEK, ClassReport, Member, Week
from engine.wording import tr

TEXT = 15


def _row_name(number: int, member: Member) -> str:
    name = member.name or member.learner
    return f"{number}. {name[: 11 if name.isascii() else 6]}"


def _english_rows(bars: Axes, report: ClassReport) -> None:
    """They are in words, since a bar would be read as HSK."""
    for row, member in enumerate(report.learners):
        if member.coverage is None:
            share = member.week.talk_share
            text = tr("English: no lesson") if share is None else tr("English: {share:.0%} of the talk", share=share)
            bars.text(2, row, text, va="center", fontsize=TEXT - 2, color=INK)


def class_picture(report: ClassReport) -> bytes:
    count = len(report.learners)
    height = 1.5 + 0.36 * count
    figure = new_figure(8, height)
    bars = figure.add_axes((0.23, 0.75 / height, 0.48, 1 - 1.3 / height))
    days = figure.add_axes((0.75, 0.75 / height, 0.22, 1 - 1.3 / height))
    words = [member.coverage and member.coverage.vocab for member in report.learners]
    known = [100 * one.known / one.total if one else 0 for one in words]
    declared = [100 * one.declared / one.total if one else 0 for one in words]
    bars.barh(range(count), 100, 0.7, color="#EEEEEE")
    bars.barh(range(count), known, 0.7, color=BLUE, label=tr("known"))
    bars.barh(range(count), declared, 0.7, known, color=SKY, label=tr("declared"))
    met = [first + second for first, second in zip(known, declared, strict=True)]
    learning = [100 * one.learning / one.total if one else 0 for one in words]
    bars.barh(range(count), learning, 0.7, met, color=ORANGE, label=tr("learning"))
    if not all(words):
        _english_rows(bars, report)
    for row, member in enumerate(report.learners):
        name = _row_name(row + 1, member)
        bars.text(-46, row, name, va="center", fontsize=TEXT - 1, color=INK, family=font_for(name), parse_math=False)
    spots = [
        (day, row, answers) for row, one in enumerate(report.learners) for day, answers in enumerate(one.week.answers)
    ]
    columns, rows, answers = zip(*spots, strict=True)
    days.scatter(columns, rows, s=130, c=[BLUE if some else "#DDDDDD" for some in answers])
    titles = [tr("Words to HSK {level}", level=report.level) if any(words) else tr("Lessons"), tr("Last 7 days")]
    for axes, title, limits in zip((bars, days), titles, ((0, 100), (-0.6, WEEK - 0.4)), strict=True):
        axes.set(xlim=limits, ylim=(count - 0.5, -0.5))
        axes.set_title(title, loc="left", fontsize=TEXT + 1, weight="bold", color=INK)
        axes.set_axis_off()
    if any(words):
        figure.legend(loc="lower center", ncols=3, fontsize=TEXT - 1, frameon=False)
    return as_png(figure)


def week_picture(week: Week, title: str) -> bytes:
    """Answers by day. Its title is its only words, so that it suits either language."""
    figure = new_figure(8, 4)
    figure.text(0.04, 0.9, title, fontsize=TEXT + 4, color=INK, family=font_for(title), parse_math=False)
    axes = figure.add_axes((0.04, 0.13, 0.92, 0.72))
    dates = [f"{week.last_day - timedelta(back):%m-%d}" for back in reversed(range(WEEK))]
    axes.bar_label(axes.bar(dates, week.answers, color=BLUE), fontsize=TEXT + 2, color=INK)
    axes.set(ylim=(0, 1.15 * max(5, *week.answers)), yticks=[])
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(labelsize=TEXT + 1, colors=GREY, length=0)
    return as_png(figure)
