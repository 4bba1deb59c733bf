"""A text file's characters, or the reason that they cannot be trusted."""

import re
from collections.abc import Sequence

from engine.errors import InvalidArgument
from engine.files import ENCODINGS, LOST, decoded
from engine.lexicon.words import HAN_RUN
from engine.reading.document import Document
from engine.wording import later, tr, tr_count

GAP = "□"
MOST_LOST_SHARE = 0.02
MOST_LINES_REALIGNED = 50
LONGEST_REALIGNED = 600
UNSURE = later("That file is in an old encoding, and I can't be sure which. Save it as UTF-8, and send it again.")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# Each of these standards lists its everyday characters and its marks together.
_EVERYDAY_LEAD_BYTES = {"gb18030": {0xA1, 0xA3, *range(0xB0, 0xD8)}, "cp950": {0xA1, *range(0xA4, 0xC7)}}


class NotText(InvalidArgument):
    """The bytes are no text in any encoding."""


def read(data: bytes, among: Sequence[str] = ENCODINGS) -> Document:
    """It has plain line ends, and a gap for each character that was damaged."""
    file = decoded(data, among)
    start = file.text[:1000]
    if len(_CONTROL.findall(start.rstrip("\x00\x1a"))) > len(start) / 20:
        raise NotText(tr("I can't read that file. Send text, subtitles, a web page, a Word file, an EPUB or a PDF."))
    is_mostly_lost = file.lost > max(MOST_LOST_SHARE * len(file.text), 2 if HAN_RUN.search(file.text) else 1)
    if not file.is_sure or is_mostly_lost:
        raise InvalidArgument(tr(UNSURE), cause="encoding")
    text = file.text
    if 0 < file.lost <= MOST_LINES_REALIGNED and file.encoding in _EVERYDAY_LEAD_BYTES:
        text = "\n".join(_realigned(line, file.encoding) for line in data.split(b"\n"))
    text, lost = re.subn(f"{LOST}+", GAP, re.sub("\r\n?", "\n", text.strip("\ufeff\x00\x1a")))
    notice = tr_count(
        "{count} character is damaged in the file, and shows as □.",
        "{count} characters are damaged in the file, and show as □.",
        lost,
    )
    return Document(text, notice=notice if lost else "")


def _realigned(line: bytes, encoding: str) -> str:
    """Half a character puts the pairs of bytes after it out of step. The gap goes where that ends the nonsense."""
    try:
        return line.decode(encoding)
    except UnicodeDecodeError as error:
        noticed_at = error.start
    places = range(noticed_at, max(-1, noticed_at - LONGEST_REALIGNED), -1)
    tries = (LOST.join(part.decode(encoding, "replace") for part in (line[:at], line[at + 1 :])) for at in places)
    return min(tries, key=lambda text: _oddness(text, encoding))


def _oddness(text: str, encoding: str) -> int:
    lead_bytes = [character.encode(encoding, "replace")[0] for character in text if not character.isascii()]
    return 3 * text.count(LOST) + sum(byte not in _EVERYDAY_LEAD_BYTES[encoding] for byte in lead_bytes)
