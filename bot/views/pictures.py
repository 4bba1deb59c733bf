"""What the helper process is asked to draw. The imports are late, so that only it loads matplotlib."""

from typing import Any

from engine.reports.hsk import Audit
from engine.reports.progress import Progress
from engine.speech.tones.verdicts import Hearing


def pitch(hearing: Hearing) -> bytes:
    from bot.views.pitch_picture import pitch_picture

    return pitch_picture(hearing)


def progress(facts: Progress) -> bytes:
    from bot.views.charts import progress_picture

    return progress_picture(facts)


def audit(report: Audit | dict[str, Any]) -> bytes:
    from bot.views.charts import audit_picture

    return audit_picture(report)
