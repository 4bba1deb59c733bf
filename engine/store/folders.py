"""The files beside the database: recordings, and pictures and exports on their way out."""

import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path
from typing import Literal

Kind = Literal["recordings", "outgoing"]
KINDS: tuple[Kind, ...] = ("recordings", "outgoing")
CLASS_SHEET = "class"


def make_private(path: Path) -> None:
    """Shut the machine's other users out of a file or a folder, if it is there and is ours."""
    with suppress(FileNotFoundError, PermissionError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & 0o700)


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    make_private(path)
    return path


def folder_of(data_dir: Path, kind: Kind, learner: int) -> Path:
    """Named by row number, so that nothing a learner chooses becomes part of a path."""
    return data_dir / kind / str(learner)


def keep(data_dir: Path, kind: Kind, learner: int, name: str, content: bytes) -> Path:
    path = folder_of(data_dir, kind, learner) / f"{secrets.token_hex(6)}--{name}"
    private_folder(data_dir / kind)
    path.parent.mkdir(exist_ok=True)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path


def shown_name(path: Path) -> str:
    return path.name.partition("--")[2] or path.name


def erase(data_dir: Path, learner: int) -> None:
    """Their own folders, and every admin's sheets of the whole class, which name them."""
    for sheet in (data_dir / "outgoing").glob(f"*/*--{CLASS_SHEET}.*"):
        sheet.unlink(missing_ok=True)
    for kind in KINDS:
        shutil.rmtree(folder_of(data_dir, kind, learner), ignore_errors=True)
