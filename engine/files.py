"""Reading files: those that users name, and the shipped ones, inside the packages or, in a clone, beside them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from engine.errors import InvalidArgument, NotFound

MAX_INPUT_BYTES = 20_000_000
OLD_ENCODINGS = ("gb18030", "cp950", "cp1252")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *OLD_ENCODINGS)
# A short list with more English than Chinese in it would pass for Western text.
CHINESE_ENCODINGS = tuple(encoding for encoding in ENCODINGS if encoding != "cp1252")

# How far the likeliest old encoding must lead the next, for the guess to be trusted.
CLEAR_LEAD = 2
LEAST_CONFIDENCE = 0.02
FEWEST_CHARACTERS = 4
LOST = "\ufffd"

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


class Decoded(NamedTuple):
    """A user's file as text. Each byte that is no character has become `LOST`."""

    text: str
    encoding: str
    is_sure: bool

    @property
    def lost(self) -> int:
        return self.text.count(LOST)


def decoded(content: bytes, among: Sequence[str] = ENCODINGS) -> Decoded:
    """chardet rules an encoding out for one bad byte, so each half of the file is heard as well as the whole."""
    import chardet

    middle = content.find(b"\n", len(content) // 2) + 1
    halves = [half for half in (content[:middle], content[middle:]) if len(half) > 40 and not half.isascii()]
    rankings = [
        chardet.detect_all(part, True, include_encodings=among, no_match_encoding="utf-8", compat_names=False)
        for part in (content, *halves)
    ]
    best, *others = max(rankings, key=lambda ranking: ranking[0]["confidence"])
    encoding = (best["encoding"] or "utf-8").lower().replace("big5hkscs", "cp950")
    rival = max((other["confidence"] for other in others), default=0)
    leads = best["confidence"] >= max(LEAST_CONFIDENCE, CLEAR_LEAD * rival)
    text = content.decode(encoding, "replace")
    has_a_rival_script = any(other["encoding"] != "cp1252" for other in others)
    is_too_short = has_a_rival_script and len(content) - len(text) < FEWEST_CHARACTERS
    is_sure = encoding not in OLD_ENCODINGS or content.isascii() or (leads and not is_too_short)
    return Decoded(text, encoding, is_sure)
