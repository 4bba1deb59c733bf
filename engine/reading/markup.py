"""What a reader would see of a web page, or of a chapter of an EPUB."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.reading import cleaning, printed
from engine.reading.document import Document
from engine.wording import tr

_BLOCKS = "p div br li tr dt dd h1 h2 h3 h4 h5 h6 blockquote section article aside figcaption pre table hr".split()
_UNSEEN = "head script style template rt rp rtc svg noscript iframe select button".split()
_AROUND_A_PAGE = re.compile(
    r"\b(nav|navigation|menu|sidebar|footer|banner|comments?|ads?|advert\w*|share|breadcrumbs?)\b"
)
_NOTE_MARK = re.compile(r"noteref|page-?break|page-?num|footnote-?(ref|link)")
_NOTE = re.compile(r"\b(foot|end|rear)notes?\b")
_MARK_TEXT = re.compile(r"[\[(〔【]?(注|註)?(\d{1,3}|[*†①-⑳])[\])〕】]?")
_BREAK = "\ue000"
MOST_LINKED = 0.8


class Page(NamedTuple):
    """Its paragraphs, with any notes last."""

    lines: list[str]
    headings: list[str]
    title: str = ""


def is_html(text: str) -> bool:
    return (
        re.match(
            r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.{0,500}?-->\s*)?<(!doctype html|html|head|body|meta|div|p|h1|table)\b",
            text[:2000],
        )
        is not None
    )


def parsed(markup: str) -> Any:
    """The tree, without what is never shown."""
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # XHTML may close an empty element in a way that HTML does not know.
    markup = re.sub(r"<(title|script|a|span|style)\b([^<>]*)/>", r"<\1\2></\1>", markup)
    try:
        root = html.document_fromstring(markup.encode(errors="replace"), parser)
    except etree.ParserError:
        return html.document_fromstring("<p></p>")
    root.set("title", root.findtext(".//title") or "")
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    _drop(root.xpath("//body//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"))
    return root


def _drop(elements: Iterable[Any]) -> None:
    for element in list(elements):
        if element.getparent() is not None:
            element.drop_tree()


def _kinds(element: Any) -> str:
    names = (element.get(name, "") for name in ("epub:type", "role", "class", "id"))
    return " ".join(names).replace("_", " ").lower()


def _is_a_mark(element: Any) -> bool:
    text = element.text_content().strip()
    is_raised = element.tag == "sup" and not re.search(r"[\dm]$", _text_before(element))
    is_linked = element.tag == "a" and "#" in element.get("href", "")
    is_named = len(text) < 12 and _NOTE_MARK.search(_kinds(element)) is not None
    return is_named or ((is_raised or is_linked) and _MARK_TEXT.fullmatch(text) is not None)


def _text_before(element: Any) -> str:
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail) or ""


def lines_of(element: Any) -> list[str]:
    """A line for each block. A line end in the markup is no more than a space."""
    for block in element.iter(*_BLOCKS):
        text = block.text or ""
        block.text = _BREAK + (text.replace("\n", _BREAK) if block.tag == "pre" else text)
        block.tail = _BREAK + (block.tail or "")
    for cell in element.iter("td", "th"):
        cell.tail = " " + (cell.tail or "")
    paragraphs = element.text_content().split(_BREAK)
    return [printed.run_together(lines) for one in paragraphs if (lines := cleaning.lines_in(one))]


def read_page(root: Any) -> Page:
    _drop(filter(_is_a_mark, root.iter("a", "sup", "span")))
    notes = [
        element for element in root.iter("aside", "div", "p", "li", "section", "ol") if _NOTE.search(_kinds(element))
    ]
    outermost = set(notes)
    notes = [note for note in notes if outermost.isdisjoint(note.iterancestors())]
    _drop(notes)
    for note in notes:
        note.tail = None
    headings = [line for heading in root.iter("h1", "h2", "h3") for line in lines_of(heading)[:1]]
    return Page([line for part in (root, *notes) for line in lines_of(part)], headings, root.get("title", ""))


def _length(element: Any) -> int:
    return len("".join(element.text_content().split()))


def _surrounds_the_text(element: Any, whole: int) -> bool:
    """A wrapper may have any name, so nothing that holds half of the page is taken for its surroundings."""
    is_named = element.tag in ("nav", "footer", "aside") or _AROUND_A_PAGE.search(_kinds(element))
    is_a_banner = element.tag == "header" and not element.xpath("ancestor::article|ancestor::main")
    links = element.findall("a") or element.findall("li/a")
    if not (is_named or is_a_banner or len(links) > 1) or _NOTE.search(_kinds(element)):
        return False
    length = _length(element)
    is_links = len(links) > 1 and sum(map(_length, links)) >= MOST_LINKED * length
    return bool(is_links or element.tag == "nav" or ((is_named or is_a_banner) and 2 * length < whole))


def read(markup: str) -> Document:
    """A saved web page, without its menus."""
    root = parsed(markup)
    whole = _length(root)
    parts = root.iter("nav", "footer", "header", "aside", "div", "ul", "section", "p")
    _drop(element for element in parts if _surrounds_the_text(element, whole))
    notice = tr("I left out the page's menus and links.") if _length(root) < whole else ""
    return as_document([read_page(root)]).with_notice(notice)


def as_document(pages: list[Page]) -> Document:
    document = cleaning.from_pages([[line for page in pages for line in page.lines]], "meant")
    headings = cleaning.from_pages([[line for page in pages for line in page.headings]], "meant").text.split("\n")
    return document._replace(title=pages[0].title if pages else "", headings=set(headings))


def tables_in(markup: str) -> list[list[list[str]]]:
    """The rows of each table that holds no other. A cell has its lines."""
    tables = parsed(markup).xpath("//table[not(.//table)]")
    return [[["\n".join(lines_of(cell)) for cell in row.iter("td", "th")] for row in one.iter("tr")] for one in tables]
