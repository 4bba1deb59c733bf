"""An EPUB's chapters, in the order of its spine."""

import posixpath
import zipfile
import zlib
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from engine.errors import InvalidArgument
from engine.reading import decoding, markup
from engine.reading.document import MAX_MARKUP_BYTES, Document, check_length, too_long
from engine.wording import tr, tr_count

_CONTAINER = "meta-inf/container.xml"
_ENCRYPTION = "meta-inf/encryption.xml"
_NO_TEXT = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".css", ".ncx", ".ttf", ".otf", ".js", ".mp3")


def is_epub(data: bytes) -> bool:
    return data.startswith(b"PK") and (b"META-INF/container.xml" in data or b"application/epub+zip" in data[:200])


def read(data: bytes) -> Document:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return _Book(archive).read()
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, RuntimeError, EOFError, SyntaxError):
        raise InvalidArgument(tr("That EPUB is damaged or cut off. Download it again.")) from None


class _Book:
    """Makers are careless about the case of a name, so it does not count."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._entries = {entry.filename.lower(): entry for entry in archive.infolist()}
        self._room = MAX_MARKUP_BYTES

    def _member(self, name: str) -> bytes:
        self._room -= self._entries[name].file_size
        if self._room < 0:
            raise too_long()
        return self._archive.read(self._entries[name])

    def _tree(self, name: str) -> Any:
        from lxml import etree

        tree = etree.fromstring(self._member(name).lstrip(), etree.XMLParser(recover=True, resolve_entities=False))
        if tree is None:
            raise ValueError
        return tree

    def _package_path(self) -> str:
        stated = self._tree(_CONTAINER).xpath("//@full-path") if _CONTAINER in self._entries else []
        paths = [*(path.lower() for path in stated), *(name for name in self._entries if name.endswith(".opf"))]
        return next((str(path) for path in paths if path in self._entries), "")

    def _spine(self, path: str, package: Any) -> list[str]:
        """With no usable spine, the manifest gives the order."""
        files = {}
        for item in package.iterfind(".//{*}item"):
            name = unquote(item.get("href", "").partition("#")[0])
            is_contents = "nav" in item.get("properties", "").split()
            files[item.get("id")] = (
                None if is_contents else posixpath.normpath(posixpath.join(posixpath.dirname(path), name)).lower()
            )
        listed = [
            files.get(entry.get("idref"), f"{entry.get('idref')}.html") for entry in package.iterfind(".//{*}itemref")
        ]
        in_order = listed if any(name in self._entries for name in listed) else files.values()
        return [name for name in dict.fromkeys(in_order) if name and not name.endswith(_NO_TEXT)]

    def read(self) -> Document:
        path = self._package_path()
        package = self._tree(path)
        spine = self._spine(path, package)
        names = [name for name in spine if name in self._entries]
        encrypted = self._tree(_ENCRYPTION).xpath("//@URI") if _ENCRYPTION in self._entries else []
        if any(unquote(name).lower() in names for name in encrypted):
            raise InvalidArgument(tr("That EPUB is protected against copying, so I can't read it."))
        pages = []
        notices = []
        length = 0
        for name in names:
            file = decoding.read(self._member(name))
            notices.append(file.notice)
            pages.append(markup.read_page(markup.parsed(file.text)))
            length += sum(map(len, pages[-1].lines))
            check_length(length // 5)
        if missing := len(spine) - len(names):
            notices.append(
                tr_count(
                    "{count} part that it lists is not in it.", "{count} parts that it lists are not in it.", missing
                )
            )
        document = markup.as_document(pages)._replace(title=package.findtext(".//{*}title") or "")
        return document.with_notice(" ".join(filter(None, dict.fromkeys(notices))))
