"""The files of reference audio. Learners share them, so each use is marked, and an erasure finds what was theirs."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from engine.errors import BackendFailed
from engine.store.folders import make_private, private_folder


class AudioCache:
    """One folder of recordings. A learner is given by row number, or as None for a call that has no learner."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._marks = folder / "heard"
        make_private(folder)

    def find(self, name: str, learner: int | None) -> Path | None:
        """Using a file keeps it from being collected."""
        try:
            os.utime(self._folder / name)
        except OSError:
            return None
        # With no room for the mark the file still plays, and being unmarked, it goes with the next erasure.
        with suppress(OSError):
            self._mark(name, learner)
        return self._folder / name

    def save(self, name: str, content: bytes, learner: int | None) -> Path:
        try:
            draft = private_folder(self._folder) / f"{secrets.token_hex(8)}.part"
            draft.write_bytes(content)
            self._mark(name, learner)
            return draft.replace(self._folder / name)
        except OSError as error:
            raise BackendFailed(f"Audio could not be cached: {error.strerror}.") from None

    def erase(self, learner: int) -> None:
        """Delete every recording that no other learner is known to have heard."""
        shutil.rmtree(self._marks / str(learner), ignore_errors=True)
        heard_by_others = {mark.name for mark in self._marks.glob("*/*")}
        for recording in (*self._folder.glob("*.ogg"), *self._folder.glob("*.mp3")):
            if recording.name not in heard_by_others:
                recording.unlink(missing_ok=True)

    def _mark(self, name: str, learner: int | None) -> None:
        if learner is not None:
            own = self._marks / str(learner)
            own.mkdir(parents=True, exist_ok=True)
            (own / name).touch()
