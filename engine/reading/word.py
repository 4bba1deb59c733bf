"""A Word document's paragraphs and tables."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from engine.errors import InvalidArgument
from engine.reading import cleaning
from engine.reading.document import MAX_MARKUP_BYTES, Document, too_long
from engine.wording import tr

Table = list[list[str]]
_IS_SHOWN = "not(ancestor::w:rt or ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])"
_IS_NO_MARK = "not(../w:rPr/w:vanish or ../w:rPr/w:vertAlign[@w:val='superscript'] and number(.) = number(.))"
_PIECES = f".//w:r/*[self::w:t or self::w:br or self::w:tab or self::w:instrText][{_IS_SHOWN} and {_IS_NO_MARK}]"
# Older versions write pinyin over a character as an equation field, which ends with the character.
_FIELD = re.compile(r"\x00([^\x01]*)\x01")
_OVERSTRUCK = re.compile(r"\\o.*\)[,，]([^()]*)\)\s*$")


def is_word(data: bytes) -> bool:
    return data.startswith(b"PK") and b"word/document" in data


def _opened(data: bytes) -> Any:
    import docx

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > 3 * MAX_MARKUP_BYTES:
                raise too_long()
        return docx.Document(BytesIO(data))
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        ValueError,
        RuntimeError,
        EOFError,
        SyntaxError,
        AttributeError,
    ):
        raise InvalidArgument(tr("That Word file is damaged or cut off. Save it again.")) from None


def _text(paragraph: Any) -> str:
    """python-docx's own text leaves out the characters that have pinyin over them, and tracked insertions."""
    pieces = []
    for piece in paragraph.xpath(_PIECES):
        kind = piece.tag.rpartition("}")[2]
        pieces.append({"br": "\n", "tab": "\t", "instrText": f"\0{piece.text}\1"}.get(kind, piece.text or ""))
    return _FIELD.sub(lambda field: "".join(_OVERSTRUCK.findall(field[1])), "".join(pieces).replace("\1\0", ""))


def _blocks(document: Any) -> Iterator[tuple[Any, str | Table]]:
    for block in document.element.body.xpath(".//*[self::w:p or self::w:tbl][not(ancestor::w:tbl or ancestor::w:p)]"):
        if block.tag.endswith("}p"):
            yield block, _text(block)
        else:
            yield block, [["\n".join(map(_text, cell.xpath(".//w:p"))) for cell in row.tc_lst] for row in block.tr_lst]


def contents(data: bytes) -> list[str | Table]:
    return [content for _, content in _blocks(_opened(data))]


def read(data: bytes) -> Document:
    document = _opened(data)
    heading_styles = {style.style_id for style in document.styles if (style.name or "").lower().startswith("heading")}
    lines = []
    headings = set()
    for block, content in _blocks(document):
        if isinstance(content, str):
            lines.append(content)
            headings |= set(cleaning.lines_in(content)) if block.style in heading_styles else set()
        else:
            lines += map(" ".join, content)
    cleaned = cleaning.from_text("\n".join(lines))._replace(headings=headings)
    has_notes = document.element.body.xpath(".//w:footnoteReference | .//w:endnoteReference")
    return cleaned.with_notice(tr("I left out its footnotes.") if has_notes else "")
