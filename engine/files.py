"""Reading files: those that users name, and the shipped ones, inside the packages or, in a clone, beside them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from engine.errors import InvalidArgument, NotFound

MAX_INPUT_BYTES = 20_000_000
OLD_ENCODINGS = ("gb18030", "big5hkscs", "cp1252")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *OLD_ENCODINGS)
# A short list with more English than Chinese in it would pass for Western text.
CHINESE_ENCODINGS = tuple(encoding for encoding in ENCODINGS if encoding != "cp1252")

_ROOT = Path(__file__).resolve().parent.parent
_PACKAGE = {"assets": "engine", "migrations": "engine", "prompts": "bot"}


def shipped(folder: Literal["assets", "migrations", "prompts"]) -> Path:
    packed = _ROOT / _PACKAGE[folder] / folder
    return packed if packed.is_dir() else _ROOT / folder


def read_input(path: Path, most: int = MAX_INPUT_BYTES) -> bytes:
    """A file that a user named."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise NotFound(f"There is no file at {path}.", path=str(path)) from None
    except (OSError, ValueError) as error:
        raise InvalidArgument(f"Cannot read {path}: {getattr(error, 'strerror', error)}.", path=str(path)) from None
    if len(content) > most:
        raise InvalidArgument(f"{path.name} is larger than {most // 10**6} MB.", limit=most)
    return content


def encoding_of(content: bytes, among: Sequence[str] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(
        content, max_bytes=MAX_INPUT_BYTES, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    return (found["encoding"] or "utf-8").lower()


def as_text(content: bytes, among: Sequence[str] = ENCODINGS) -> str:
    """A user's file as text, in whichever common encoding it was saved. Raises UnicodeDecodeError for anything else."""
    return content.decode(encoding_of(content, among))
