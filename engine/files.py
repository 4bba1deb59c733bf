"""Reading files: those that users name, and the shipped ones, inside the packages or, in a clone, beside them."""

from pathlib import Path
from typing import Literal

from engine.errors import InvalidArgument, NotFound

MAX_INPUT_BYTES = 20_000_000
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
