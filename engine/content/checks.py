"""Read every file of an operator's content folder once, so that a bad one is named at the start."""

from pathlib import Path

from engine.errors import InvalidArgument


def check_own_content(own: Path) -> None:
    from engine.content import library
    from engine.content.safety import safety

    if not own.is_dir():
        raise InvalidArgument(f"YIDIAN_CONTENT_DIR: there is no folder at {own}.")
    if stray := next(own.glob("*.toml"), None):
        raise InvalidArgument(f"{stray}: put it in scenarios/, topics/ or lesson/ inside that folder.")
    library.scenarios(own)
    safety(own)
    if (own / "topics").is_dir() or (own / "lesson").is_dir():
        from engine.content import lessons

        for read in (lessons.topics, lessons.follow_ups, lessons.talk, lessons.persona):
            read(own)
