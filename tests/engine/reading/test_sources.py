"""Every kind of file gives the same text, and no text is lost between pages."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from benchmarks import growth
from engine import courses
from engine.errors import InvalidArgument
from engine.reading import document, pdf, photos, sources
from engine.reading.pages import MOST_LINES, pages_of, sentences_of
from tests.support import books

LINES = ["今天早上我去市场买了很多水果和蔬菜。", "回家以后，妈妈说这些苹果不太新鲜。", "我们决定明天再去一次。"]
TEXT = "\n".join(LINES)
WITH_RUBY = "我们<ruby>决定<rt>juédìng</rt></ruby>明天\n 再去一次。"
FILES = {
    "utf-8": TEXT.encode(),
    "notepad": TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "gb18030": TEXT.encode("gb18030"),
    "markdown": f"---\ntitle: x\n---\n# {LINES[0]}\n\n> **{LINES[1]}**\n\n![a](b.png)[{LINES[2]}](c.html)".encode(),
    "srt": books.subtitles(LINES).encode(),
    "srt from windows": books.subtitles(LINES).replace("\n", "\r\n").encode("utf-16"),
    "vtt": f"WEBVTT\n\nNOTE 别看\n\n{books.subtitles(LINES, '.')}".encode("utf-8-sig"),
    "epub": books.epub([f"<p>{LINES[0]}</p>", f"<p>{LINES[1]}<br/>{WITH_RUBY}</p>"]),
    "pdf": books.pdf([[LINES[0][:14], LINES[0][14:], LINES[1][:14]], [LINES[1][14:], LINES[2]]]),
}


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_file_gives_the_clean_text(kind):
    assert sources.read(FILES[kind]).text == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (("好" * (document.MAX_CHARACTERS + 1)).encode(), "more than 3,000,000 characters"),
        (books.epub(["好" * 7_000_000]), "more than 3,000,000 characters"),
        (books.pdf([["好"]] * (pdf.MAX_PAGES + 1)), "more than 5,000 pages"),
        (books.pdf([[]]), "may be a scan"),
        (b"%PDF-1.4 and no more", "damaged"),
        (FILES["epub"][:-30], "damaged"),
        (bytes(range(32)) * 40, "can't read that file"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InvalidArgument, match=cause):
        sources.read(data)


def test_a_page_with_no_text_is_reported():
    assert "1 of its pages" in sources.read(books.pdf([LINES, []])).notice


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("好你a B.。，！”\n 😀", max_size=600), st.integers(5, 200))
def test_no_text_is_lost_between_pages_or_sentences(text, length):
    pages = pages_of(text, length)
    assert "".join(pages) == text
    assert all(0 < len(page) <= length and len(page.splitlines()) <= MOST_LINES for page in pages)
    assert all("".join(sentences_of(page)) == page for page in pages)


@pytest.mark.parametrize(
    ("code", "text", "names"),
    [
        ("zh", "辛波薇亚很难过。妈妈问辛波薇亚怎么了。", {"辛波薇亚"}),
        ("zh", "我叫王志远。王志远是学生。他的马很高。", {"王志远"}),
        ("zh", "高兴华来了。我问高兴华去哪儿。高兴华很高兴。", {"高兴华"}),
        ("zh", "他穿白衬衫。我也穿白衬衫。白衬衫很好看。", set()),
        ("en", "Tom ran home. Then he met Ann. Running is fun.", {"Tom", "Ann"}),
    ],
)
def test_names_are_told_apart(lexicon, code, text, names):
    assert set(courses.BY_CODE[code].vocabulary(lexicon, text)[1]) == names


async def test_a_photo_is_read_and_a_huge_or_blank_one_is_refused(chat):
    pytest.importorskip("rapidocr")
    assert (await photos.read(books.photo(["The cat sat by the window."]))).text == "The cat sat by the window."
    huge = io.BytesIO()
    Image.new("1", (8000, 8000)).save(huge, "PNG")
    for data, cause in ((huge.getvalue(), "50 megapixels"), (books.photo([]), "no text")):
        with pytest.raises(InvalidArgument, match=cause):
            await photos.read(data)


@pytest.mark.parametrize("kind", ["EPUB", "WebVTT"])
@pytest.mark.parametrize("filler", [" ", "\u3000", "\n "])
def test_a_million_blanks_are_read_past(kind, filler):
    """Work that grew with their square would take hours."""
    assert sources.read(growth.FILES[kind](filler * 1_000_000)).text.startswith("你好")
