"""Tell what kind of file a learner has brought to read, and give its clean text."""

import email
import email.policy
import re

from engine.errors import InvalidArgument
from engine.reading import cleaning, decoding, epub, markup, pdf, subtitles, word
from engine.reading.document import Document, check_length
from engine.wording import tr

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_OTHER_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n)+---\n")
_MARKDOWN = re.compile(r"^ {0,3}(?:#{1,6} |>|```|===)|\*\S|__|`|\]\(", re.MULTILINE)
_RUBY = re.compile(r"<(rt|rp)>[^<>]*</\1>|</?(?:ruby|rb)>")


def is_picture(data: bytes) -> bool:
    return data.startswith(_PICTURES) or data[8:12] == b"WEBP" or data[4:12] in (b"ftypheic", b"ftypmif1")


def is_book_or_picture(data: bytes) -> bool:
    return data.startswith(b"%PDF-") or epub.is_epub(data) or is_picture(data) or _is_a_web_archive(data)


def _is_a_web_archive(data: bytes) -> bool:
    return re.search(rb"(?im)^content-type: multipart/related", data[:2000]) is not None


def read(data: bytes, is_chinese: bool = True) -> Document:
    """Any file but a picture. Of subtitles in two languages, `is_chinese` says which is wanted."""
    if data.startswith(b"%PDF-"):
        return pdf.read(data)
    if epub.is_epub(data):
        return epub.read(data)
    if word.is_word(data):
        return word.read(data)
    if data.startswith(_OTHER_DOCUMENTS) or data[60:68] == b"BOOKMOBI":
        raise InvalidArgument(tr("I can't read that kind of file. Save it as text, a .docx, an EPUB or a PDF."))
    file = decoding.read(_page_in_archive(data) if _is_a_web_archive(data) else data)
    if subtitles.are_subtitles(file.text):
        document = subtitles.read(file.text, is_chinese)
    elif markup.is_html(file.text):
        document = markup.read(file.text)
    else:
        document = _plain(file.text)
    return document.with_notice(file.notice)


def _page_in_archive(data: bytes) -> bytes:
    parts = email.message_from_bytes(data, policy=email.policy.default).walk()
    page = next((part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"), b"")
    return page if isinstance(page, bytes) else b""


def _plain(text: str) -> Document:
    check_length(len(text) // 5)
    text = _RUBY.sub("", _FRONT_MATTER.sub("", text))
    if not _MARKDOWN.search(text):
        return cleaning.from_text(text)
    text, headings = _without_markdown(text)
    return cleaning.from_text(text)._replace(headings=set(cleaning.lines_in("\n".join(headings))))


def _without_markdown(text: str) -> tuple[str, list[str]]:
    """The text and its headings. Its indents are no code, and its lists keep their numbers."""
    from markdown_it import MarkdownIt

    pieces = []
    headings = []
    blocks = MarkdownIt("commonmark", {"html": False}).disable(["code", "list", "reference"]).parse(text)
    for before, block in zip([None, *blocks], blocks, strict=False):
        shown = [token for token in block.children or [block] if token.type != "image"]
        pieces.append("".join("\n" if token.type.endswith("break") else token.content for token in shown))
        if before and before.type == "heading_open":
            headings.append(pieces[-1])
    return "\n".join(pieces), headings
