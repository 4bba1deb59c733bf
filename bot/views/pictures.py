"""What the helper process is asked to draw. The imports are late, so that only it loads matplotlib.

A learner's pictures are worded in English for every interface.
"""

from datetime import date
from typing import Any

from engine.reports.classroom import WEEK, ClassReport, Week
from engine.reports.hsk import Audit
from engine.reports.path import Stop
from engine.reports.progress import Progress
from engine.speech.tones.verdicts import Hearing
from engine.wording import SOURCE_LANGUAGE, in_language


@in_language(SOURCE_LANGUAGE)
def pitch(hearing: Hearing) -> bytes:
    from bot.views.pitch_picture import pitch_picture

    return pitch_picture(hearing)


@in_language(SOURCE_LANGUAGE)
def progress(facts: Progress) -> bytes:
    from bot.views.charts import progress_picture

    return progress_picture(facts)


@in_language(SOURCE_LANGUAGE)
def audit(report: Audit | dict[str, Any]) -> bytes:
    from bot.views.charts import audit_picture

    return audit_picture(report)


@in_language(SOURCE_LANGUAGE)
def whole_class(report: ClassReport) -> bytes:
    from bot.views.class_charts import class_picture

    return class_picture(report)


@in_language(SOURCE_LANGUAGE)
def path(stops: list[Stop]) -> bytes:
    from bot.views.path_picture import path_picture

    return path_picture(stops)


def week(facts: Week, title: str) -> bytes:
    from bot.views.class_charts import week_picture

    return week_picture(facts, title)


def load() -> None:
    """Draw an empty week, which loads matplotlib and its font."""
    counts = {"new_words": 0, "reviews": 0, "reviews_right": 0, "lessons": 0}
    week(Week(last_day=date(2000, 1, 1), answers=[0] * WEEK, talk_share=None, **counts), "")
