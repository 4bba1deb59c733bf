"""The files beside the database: recordings, and pictures and exports on their way out."""

import secrets
import shutil
from pathlib import Path
from typing import Literal

Kind = Literal["recordings", "outgoing"]
KINDS: tuple[Kind, ...] = ("recordings", "outgoing")


def folder_of(data_dir: Path, kind: Kind, learner: int) -> Path:
    """Named by row number, so that nothing a learner chooses becomes part of a path."""
    return data_dir / kind / str(learner)


def keep(data_dir: Path, kind: Kind, learner: int, name: str, content: bytes) -> Path:
    path = folder_of(data_dir, kind, learner) / f"{secrets.token_hex(6)}--{name}"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path


def shown_name(path: Path) -> str:
    return path.name.partition("--")[2] or path.name


def erase(data_dir: Path, learner: int) -> None:
    for kind in KINDS:
        shutil.rmtree(folder_of(data_dir, kind, learner), ignore_errors=True)
