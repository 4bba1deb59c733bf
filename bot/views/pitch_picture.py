"""The learner's pitch over the target shape, a syllable at a time. Marks and line styles repeat what colour says."""

import numpy as np
from matplotlib.axes import Axes

from bot.views.drawing import BLUE, GREY, INK, PALE, VERMILION, as_png, new_figure
from engine.coaching.tones import syllable, tone_name
from engine.speech.tones.features import Array
from engine.speech.tones.verdicts import Hearing, ToneResult
from engine.wording import later, tr

# Chao's five levels.
_SHAPES = {1: [4.8, 4.8, 4.8], 2: [2.9, 2.9, 3.7, 4.9], 3: [2.4, 1.5, 1.1, 1.1], 4: [5, 4.5, 3.1, 1.6], 5: [2.8, 2.5]}
_FINAL_THIRD = [2.4, 1.4, 1, 1.6, 2.8]
_STYLES = {"ok": (BLUE, "-", "✓"), "wrong": (VERMILION, (0, (2.2, 1)), "✗"), "unsure": (GREY, (0, (0.1, 1.7)), "?")}
_VERDICTS = {"ok": later("right"), "wrong": later("wrong"), "unsure": later("unsure")}

SEMITONES_A_LEVEL = (1.4, 3.2)


def _target(tones: list[ToneResult], index: int, points: int) -> Array:
    tone = tones[index].expected
    shape = _FINAL_THIRD if tone == 3 and index == len(tones) - 1 else _SHAPES[tone]
    if tone == 5 and index and tones[index - 1].expected == 3:
        shape = [3.6, 3.9]
    steps = np.linspace(0, 1, len(shape))
    return np.asarray(np.polyval(np.polyfit(steps, shape, min(3, len(shape) - 1)), np.linspace(0, 1, points)))


def _in_levels(contours: Array, targets: Array) -> Array:
    """One shift and one bounded stretch for the whole phrase, so that a low or a narrow voice is not drawn as wrong."""
    voiced = ~np.isnan(contours)
    if not voiced.any():
        return contours
    step = np.clip(contours[voiced].std() / max(targets[voiced].std(), 0.6), *SEMITONES_A_LEVEL)
    return np.asarray(
        np.clip((contours - contours[voiced].mean()) / step + np.clip(targets[voiced].mean(), 2, 4.6), 0.2, 6)
    )


def _draw(axes: Axes, index: int, tone: ToneResult, target: Array, contour: Array, size: float) -> None:
    colour, dashes, mark = _STYLES[tone.verdict]
    margin = 0.32 if tone.expected == 5 else 0.16
    steps = index + np.linspace(margin, 1 - margin, len(target))
    axes.plot(steps, target, color=PALE, linewidth=26, solid_capstyle="round")
    axes.plot(
        steps,
        contour,
        color=colour,
        linewidth=6,
        linestyle=dashes,
        solid_capstyle="round",
        dash_capstyle="round" if mark == "?" else "butt",
    )
    note = tr(_VERDICTS[tone.verdict])
    if tone.verdict == "wrong" and tone.heard:
        note = tr("heard {tone}", tone=tone.heard)
    axes.text(index + 0.5, -0.45, syllable(tone), ha="center", va="center", fontsize=size, color=INK, weight="bold")
    axes.text(index + 0.5, -1.15, tone_name(tone.expected), ha="center", va="center", fontsize=size * 0.7, color=GREY)
    axes.text(
        index + 0.5, -1.85, f"{mark} {note}", ha="center", va="center", fontsize=size * 0.7, color=colour, weight="bold"
    )
    if np.isnan(contour).all():
        axes.text(index + 0.5, 3.7, tr("no clear\npitch"), ha="center", va="center", fontsize=size * 0.6, color=GREY)
    if index:
        axes.plot([index, index], [0.2, 6], color=PALE, linewidth=1)


def pitch_picture(hearing: Hearing) -> bytes:
    tones = hearing.tones
    contours = np.array(hearing.contours)
    targets = np.array([_target(tones, index, contours.shape[1]) for index in range(len(tones))])
    figure = new_figure(9, 6)
    axes = figure.add_axes((0.01, 0.01, 0.98, 0.98))
    spare = max(0, 2 - len(tones)) / 2
    axes.set(xlim=(-spare, len(tones) + spare), ylim=(-2.4, 7.2))
    axes.set_axis_off()
    legend = tr("Line: your pitch.  Grey band: the target.")
    axes.text(len(tones) / 2, 6.7, legend, ha="center", va="center", fontsize=20, color=GREY)
    for index, (tone, contour) in enumerate(zip(tones, _in_levels(contours, targets), strict=True)):
        _draw(axes, index, tone, targets[index], contour, min(32, 146 / len(tones)))
    return as_png(figure)
