"""Read every file of an operator's content folder once, so that a bad one is named at the start."""

from pathlib import Path

from engine.content import basics, confusables, lessons, library
from engine.content.safety import safety
from engine.errors import InvalidArgument


def check_own_content(own: Path) -> None:
    if not own.is_dir():
        raise InvalidArgument(f"YIDIAN_CONTENT_DIR: there is no folder at {own}.")
    if stray := next(own.glob("*.toml"), None):
        raise InvalidArgument(f"{stray}: put it in scenarios/, topics/ or lesson/ inside that folder.")
    load_content(own)


def load_content(own: Path | None) -> None:
    """Read all that an operator can override. What is read is kept."""
    library.scenarios(own)
    confusables.notes()
    basics.answers()
    safety(own)
    lessons.topics(own)
    lessons.follow_ups(own)
    lessons.talk(own)
    lessons.answers(own)
    lessons.persona(own)
