"""The jobs that a model can be given. It gets each one only by passing its test."""

from collections.abc import Set
from sqlite3 import Connection
from typing import Literal

from bot.orchestrator.model import Model
from engine.store import model_jobs
from engine.wording import later, tr

Job = Literal["explaining", "writing", "correcting", "senses", "lesson", "planning"]
TITLES: dict[Job, str] = {
    "explaining": later("explaining"),
    "writing": later("writing Chinese"),
    "correcting": later("correcting"),
    "senses": later("choosing senses"),
    "lesson": later("the English lesson"),
    "planning": later("planning"),
}
# The job that each prompt belongs to.
OF_TASK: dict[str, Job] = {
    **dict.fromkeys(("tutor", "sentence", "define", "essay", "translate"), "explaining"),
    **dict.fromkeys(("chat", "scenario", "story", "phrase", "retell", "question", "example"), "writing"),
    **dict.fromkeys(("feedback", "proofread"), "correcting"),
    **dict.fromkeys(("senses", "topic"), "senses"),
    **dict.fromkeys(("lesson", "wrap_up"), "lesson"),
    **dict.fromkeys(("round", "plan"), "planning"),
}


def held_by(db: Connection, model: Model) -> Set[str]:
    if model.has_every_job:
        return TITLES.keys()
    return {job for job, verdict in model_jobs.verdicts(db, model.key).items() if verdict.passed}


def described(db: Connection, model: Model) -> list[str]:
    """A line for each job, for an admin."""
    if model.has_every_job:
        return [tr("It has every job, untested (YIDIAN_MODEL_JOBS).")]
    verdicts = model_jobs.verdicts(db, model.key)
    lines = []
    for job, title in TITLES.items():
        if job not in verdicts:
            lines.append(tr("{job}: not tested yet", job=tr(title)))
        elif verdicts[job].passed:
            lines.append(tr("{job}: passed", job=tr(title)))
        else:
            lines.append(tr("{job}: not passed. {why}", job=tr(title), why=verdicts[job].why))
    return lines
