"""A file that a learner sent, kept until a button says what to do with it."""

from pathlib import Path

from bot.kernel.turn import Turn
from engine.errors import NotFound
from engine.store import folders
from engine.wording import tr

_NAME = "received"


async def keep(turn: Turn, content: bytes) -> str:
    """Keep the file, and give the key by which a button finds it."""
    key, _, _ = Path(await turn.attach(_NAME, content)).name.partition("--")
    return key


def find(turn: Turn, key: str) -> Path:
    path = folders.folder_of(turn.services.data_dir, "outgoing", turn.record.learner.id) / f"{key}--{_NAME}"
    if not (key.isascii() and key.isalnum() and path.is_file()):
        raise NotFound(tr("That list is no longer here. Send it again."))
    return path
