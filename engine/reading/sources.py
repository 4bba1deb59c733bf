"""The text in a file that a learner brings to read: plain text, Markdown, subtitles, EPUB, PDF or a photo."""

import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from html.parser import HTMLParser
from io import BytesIO
from itertools import dropwhile, groupby
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import ParseError

from engine.errors import InvalidArgument
from engine.files import as_text
from engine.lexicon.words import HAN
from engine.wording import tr

MAX_CHARACTERS = 500_000
MAX_PDF_PAGES = 1000
# Of a text file, or of all a book's chapters with their markup.
MAX_BYTES = 20_000_000
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_TIMING = re.compile(r"^(\d+:)?\d\d:\d\d[,.]\d{1,3} *--> *(\d+:)?\d\d:\d\d|^\[Script Info\]|\AWEBVTT", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n)+---\n")
_BLOCKS = {"p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "section"}
_UNSEEN = {"head", "script", "style", "rt", "rp"}
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u200b\ufeff\ufffe\ud800-\udfff]")
_RADICALS = re.compile("[\u2f00-\u2fd5\uf900-\ufaff\ufb00-\ufb06]")
_WRAPPED = re.compile(rf"(?<=[{HAN}，、；：“])\n(?=\S)")


class Document(NamedTuple):
    """A text, and what there is to say about how it was read."""

    text: str
    title: str = ""
    notice: str = ""
    # The readings of names that its author has stated.
    names: Mapping[str, str] = {}


def is_picture(data: bytes) -> bool:
    return data.startswith(_PICTURES) or data[8:12] == b"WEBP" or data[4:12] in (b"ftypheic", b"ftypmif1")


def _is_epub(data: bytes) -> bool:
    return data.startswith(b"PK") and b"META-INF/container.xml" in data


def is_book_or_picture(data: bytes) -> bool:
    return data.startswith(b"%PDF-") or _is_epub(data) or is_picture(data)


def is_subtitles(text: str) -> bool:
    return _TIMING.search(text[:2000]) is not None


def read(data: bytes) -> Document:
    """Any file but a picture."""
    if data.startswith(b"%PDF-"):
        return _pdf(data)
    if _is_epub(data):
        return _epub(data)
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise UnicodeError
        text = re.sub("\r\n?", "\n", as_text(data)).lstrip("\ufeff")
        if len(_INVISIBLE.findall(text[:1000])) > len(text[:1000]) / 10:
            raise UnicodeError
    except UnicodeError:
        raise InvalidArgument(tr("I can't read that file. Send text, Markdown, subtitles, an EPUB or a PDF.")) from None
    if is_subtitles(text):
        return Document(tidied(_subtitles(text)))
    check_length(len(text) // 2)
    return Document(tidied(_without_markdown(_FRONT_MATTER.sub("", text))))


def _without_markdown(text: str) -> str:
    """Plain text passes through: its indents are no code, and its lists keep their numbers."""
    from markdown_it import MarkdownIt

    pieces = []
    for block in MarkdownIt("commonmark", {"html": False}).disable(["code", "list", "reference"]).parse(text):
        for token in block.children or [block]:
            if token.type.endswith("break"):
                pieces.append("\n")
            elif token.type != "image":
                pieces.append(token.content)
        pieces.append("\n")
    return "".join(pieces)


def check_length(length: int) -> None:
    if length > MAX_CHARACTERS:
        message = tr("That text has more than {limit:,} characters. Send it in parts.", limit=MAX_CHARACTERS)
        raise InvalidArgument(message, limit=MAX_CHARACTERS)


def tidied(text: str) -> str:
    """Without blank lines or stray spaces. A PDF may spell a character with the radical that looks like it."""
    text = _RADICALS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    check_length(len(text))
    return text


def unwrapped(lines: Iterable[str]) -> str:
    """Lines as a page sets them, joined into paragraphs. A short line ends one."""
    filled = [line.strip() for line in lines if line.strip()]
    full = 0.8 * max(map(len, filled), default=0)
    text = "".join(line + ("\n" if len(line) >= full else "\n\n") for line in filled)
    return re.sub(r"(?<=[A-Za-z,;])\n(?=[A-Za-z])", " ", _WRAPPED.sub("", text))


def _subtitles(text: str) -> str:
    import pysubs2

    check_length(len(text) // 10)
    subtitle_format = "ass" if "[Script Info]" in text[:2000] else "vtt" if text.startswith("WEBVTT") else "srt"
    if subtitle_format == "vtt":
        text = _cues_only(text)
    try:
        events = pysubs2.SSAFile.from_string(text, subtitle_format)
    except (pysubs2.Pysubs2Error, ValueError, LookupError):
        raise InvalidArgument(tr("Those subtitles are damaged. Export them again.")) from None
    return "\n".join(_visible(event.plaintext) for event in events if not event.is_comment)


def _cues_only(text: str) -> str:
    """pysubs2 would take WebVTT's notes and its cues' names for speech."""
    cues = []
    for is_filled, block in groupby(text.split("\n"), key=lambda line: bool(line.strip())):
        if is_filled and (cue := list(dropwhile(lambda line: "-->" not in line, block))):
            cues.append("\n".join(cue))
    return "\n\n".join(cues) + "\n"


class _Visible(HTMLParser):
    """Collects the text that a reader would see."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN and not self._unseen:
            self._unseen = tag
        elif tag in _BLOCKS:
            self.pieces.append("\0")

    def handle_endtag(self, tag: str) -> None:
        if tag in (self._unseen, "ruby"):
            self._unseen = ""
        elif tag in _BLOCKS:
            self.pieces.append("\0")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data)


def _visible(markup: str) -> str:
    parser = _Visible()
    parser.feed(markup)
    parser.close()
    return "".join(parser.pieces)


def _epub(data: bytes) -> Document:
    from defusedxml import ElementTree

    try:
        with zipfile.ZipFile(BytesIO(data)) as book:
            container = ElementTree.fromstring(_member(book, "META-INF/container.xml"))
            path = container.find(".//{*}rootfile").get("full-path")
            package = ElementTree.fromstring(_member(book, path))
            files = {item.get("id"): unquote(item.get("href")) for item in package.iterfind(".//{*}item")}
            in_order = [files[entry.get("idref")] for entry in package.iterfind(".//{*}itemref")]
            names = [posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in in_order]
            text = "\n".join(_chapters(book, names))
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        LookupError,
        AttributeError,
        TypeError,
        ValueError,
        RuntimeError,
    ):
        raise InvalidArgument(tr("That EPUB is damaged, or protected against copying.")) from None
    return Document(tidied(text), title=package.findtext(".//{*}title", ""))


def _member(book: zipfile.ZipFile, name: str) -> bytes:
    if book.getinfo(name).file_size > MAX_BYTES:
        check_length(MAX_BYTES)
    return book.read(name)


def _chapters(book: zipfile.ZipFile, names: list[str]) -> Iterator[str]:
    if "META-INF/encryption.xml" in book.namelist() and names[0].encode() in _member(book, "META-INF/encryption.xml"):
        raise ValueError
    if sum(book.getinfo(name).file_size for name in names) > MAX_BYTES:
        check_length(MAX_BYTES)
    length = 0
    for name in names:
        paragraphs = _visible(as_text(book.read(name))).split("\0")
        chapter = "\n".join(" ".join(_WRAPPED.sub("", _without_indents(one)).split()) for one in paragraphs)
        length += len(chapter.replace("\n", ""))
        check_length(length)
        yield chapter


def _without_indents(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _pdf(data: bytes) -> Document:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise InvalidArgument(
                    tr("That PDF has more than {limit:,} pages. Send it in parts.", limit=MAX_PDF_PAGES)
                )
            pages = []
            length = 0
            for page in document:
                pages.append(page.get_textpage().get_text_bounded())
                length += len(pages[-1])
                check_length(length // 2)
    except pypdfium2.PdfiumError:
        raise InvalidArgument(tr("That PDF is damaged, or needs a password.")) from None
    empty = sum(not page.strip() for page in pages)
    if empty == len(pages):
        raise InvalidArgument(tr("That PDF has no text in it; it may be a scan. Send its pages as photos."))
    notice = tr("Left out, as they hold no text: {count} of its pages.", count=empty) if empty else ""
    return Document(tidied(unwrapped("\n".join(pages).splitlines())), notice=notice)
