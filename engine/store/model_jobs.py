"""Which jobs each model has shown that it can do."""

from sqlite3 import Connection
from typing import NamedTuple


class Verdict(NamedTuple):
    """How a model did in the test for one job."""

    passed: bool
    why: str = ""
    tokens: int = 0


def verdicts(db: Connection, model: str) -> dict[str, Verdict]:
    rows = db.execute("SELECT job, passed, why, tokens FROM model_jobs WHERE model = ?", (model,))
    return {job: Verdict(bool(passed), why, tokens) for job, passed, why, tokens in rows}


def note(db: Connection, model: str, job: str, verdict: Verdict) -> None:
    db.execute("INSERT OR REPLACE INTO model_jobs VALUES (?, ?, ?, ?, ?)", (model, job, *verdict))
