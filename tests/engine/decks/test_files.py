import csv
import io
import zipfile

import openpyxl
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from engine.decks import exporting, formats
from engine.decks.importing import import_deck
from engine.decks.notes import read_deck
from engine.errors import InvalidArgument
from engine.scheduling import cards
from tests.support.chat import Chat
from tests.support.data import DATA, needs_data

ROWS = [
    ("银行", "yínháng", "bank, as for money"),
    ("长", "zhǎng", "to grow"),
    ("学习", "xuéxí", "to study"),
    ("猫茶", "māochá", "cat tea"),
]

EXPECTED = [
    ("银行", "yin2 hang2", "bank, as for money"),
    ("长", "zhang3", "to grow"),
    ("学习", "xue2 xi2", "to study"),
    ("猫茶", "mao1 cha2", "cat tea"),
]


def table(rows=ROWS, separator=",", encoding="utf-8"):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue().encode(encoding)


def workbook(*sheets):
    book, buffer = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def read(lexicon, data):
    notes, skipped, _ = read_deck(lexicon, formats.read_rows(lexicon, data, is_chinese=True), "zh")
    return [(note.word.hanzi, note.word.pinyin, note.word.gloss) for note in notes], skipped


TRADITIONAL = [
    ("銀行", "yin2hang2", ROWS[0][2]),
    ("長", "zhang3", "to grow"),
    ("學習", "xue2xi2", "to study"),
    ("貓茶", "mao1cha2", "cat tea"),
]

FORMS = {
    "clean": table(),
    **{encoding: table(encoding=encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "gb18030")},
    "big5": table(TRADITIONAL, encoding="big5"),
    "semicolons": table(separator=";"),
    "tabs": table(separator="\t"),
    "title, header and gaps": table(
        [("第一课生词表",), (), ("汉字", "拼音", "意思"), *ROWS[:2], ("", "", ""), *ROWS[2:]]
    ),
    "title alone": table([("My words",), *ROWS]),
    "other order": table([(number, c, b, a) for number, (a, b, c) in enumerate(ROWS)]),
    "pasted": "\n".join(f"{n}. {a} {b} - {c}" for n, (a, b, c) in enumerate(ROWS, 1)).encode(),
    "markup": table(
        [
            ("<b>银行</b>[sound:a.mp3]", f"yínháng<br>{ROWS[0][2]}"),
            ("长|長", "<div>zhǎng</div>to&nbsp;grow"),
            ("学习[學習]", "xuéxí<br>to study"),
            ("猫茶", "māochá<br>cat tea"),
        ],
        "\t",
    ),
    "xlsx": workbook([("Word", "Pinyin", "English"), *ROWS]),
    "sheets that differ": workbook(ROWS[:2], [(1, c, a) for a, _, c in ROWS[2:]]),
    "no pinyin": table([(a, c) for a, _, c in ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(lexicon, form):
    assert read(lexicon, FORMS[form]) == (EXPECTED, [])


def test_skipped_rows_are_listed_with_reasons(lexicon):
    words, skipped = read(
        lexicon, table([ROWS[0], ("", "", "orphan"), ROWS[0], ("这是一个很长很长的句子", "", "a sentence"), ROWS[1]])
    )
    assert len(words) == 2
    assert skipped == [(2, "no Chinese word in it"), (3, "the same word as row 1"), (4, "longer than 7 syllables")]


def archive(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * 20_000_001, "larger than"),
        (lambda: "茶\n".encode() * 30_001, "rows"),
        (lambda: b"", "no rows"),
        (lambda: b"a,b\n1,2\n", "no Chinese"),
        (lambda: archive("collection.anki21b", zstandard.compress(bytes(201_000_000))), "unpacks"),
        (lambda: archive("collection.anki2", b"junk" * 99), "damaged"),
        (lambda: FORMS["xlsx"][:900], "damaged"),
        (lambda: archive("photo.jpg", b"x"), "neither"),
        (lambda: bytes(range(256)), "can't read|no Chinese"),
        (lambda: b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><plecoflash>&b;</plecoflash>', "entities"),
    ],
)
def test_refusals_name_their_cause(lexicon, make, cause):
    with pytest.raises(InvalidArgument, match=cause):
        read(lexicon, make())


@given(
    st.binary(max_size=60)
    | st.text('茶水,;\t"\n#/<>[]|() cha2é=', max_size=60).map(str.encode)
    | st.tuples(st.sampled_from(list(FORMS.values())), st.integers(0, 5000), st.binary(max_size=3)).map(
        lambda t: t[0][: t[1]] + t[2] + t[0][t[1] + 3 :]
    )
)
def test_any_file_is_read_or_refused(lexicon, data):
    try:
        words, skipped = read(lexicon, data)
    except InvalidArgument as error:
        assert str(error)
    else:
        assert words or skipped
        assert all(hanzi for hanzi, _, _ in words)


@needs_data
@pytest.mark.parametrize(
    ("name", "rows", "reviews"),
    [
        ("anki-community-deck/deck.apkg", 511, 0),
        ("anki-text-export/notes.txt", 100, 0),
        ("generated-exports/anki-legacy.apkg", 150, 12),
        ("generated-exports/anki-modern.apkg", 150, 12),
        ("generated-exports/anki-notes.txt", 150, 0),
        ("generated-exports/pleco.xml", None, 0),
        ("hskhsk-lists/five-columns.txt", 150, 0),
        ("hskhsk-lists/pleco-import.txt", None, 0),
        ("pleco-export/flash.txt", 89, 0),
        ("hsk-2021-reference/words.tsv", None, 0),
        ("hsk-2025-reference/words.tsv", None, 0),
    ],
)
async def test_real_files_import_whole_and_only_once(chat, name, rows, reviews):
    content = (DATA / "text" / name).read_bytes()
    first, again = [await import_deck(chat.app.database, chat.record, content) for _ in range(2)]
    assert all(row.reason.startswith("the same word") for row in first.skipped)
    assert len(first.skipped) < first.added / 25
    assert rows in (None, first.added + len(first.skipped))
    assert first.reviews == reviews
    assert (again.added, again.reviews) == (0, 0)
    assert all(word.gloss and word.pinyin and "</" not in word.gloss for word in first.words)
    assert all(word.main for word in first.words if word.hanzi in "说听吗要都" and "hsk-20" not in name)
    assert bool(reviews) == any(card.recall for card in cards.select(chat.record))
    assert any(card.category for card in cards.select(chat.record)) or name.startswith(
        ("anki-text", "hsk-20", "hskhsk-lists/five")
    )


@pytest.mark.parametrize("deck_format", ["apkg", "pleco", "csv"])
async def test_an_export_comes_back_the_same_and_runs_no_formula(chat, deck_format):
    rows = [
        ("word", "pinyin", "meaning", "category"),
        *((*row, "Week 1") for row in ROWS),
        ("茶", "chá", '=HYPERLINK("x") & <tea>', "@risk"),
    ]
    await import_deck(chat.app.database, chat.record, table(rows))
    content, count = exporting.export_deck(chat.record, deck_format)
    other = Chat(chat.app, "bob")
    await import_deck(chat.app.database, other.record, content)
    mine, theirs = (
        {(card.word(one.record)[:4], card.category) for card in cards.select(one.record)} for one in (chat, other)
    )
    assert count == 5
    assert mine == theirs
    assert not [
        cell
        for row in formats.read_rows(chat.app.lexicon, content)
        for cell in row.cells
        if cell.startswith(("=", "@"))
    ]


@pytest.mark.parametrize(
    ("text", "glosses"),
    [
        ("西瓜,melon;葡萄,grape;梨,pear", ["melon", "grape", "pear"]),
        ("苹果 píngguǒ apple 香蕉 xiāngjiāo banana", ["apple", "banana"]),
        ("an apple = 苹果\nlengthy = 长", ["an apple", "lengthy"]),
        ("苹果\t사과\n银行\tбанк", ["사과", "банк"]),
        ("你\tyou (informal, as opposed to 您 nin2)", ["you"]),
        ("没事儿\tméi shì r<br>never mind", ["never mind"]),
    ],
)
def test_lists_as_people_type_them(lexicon, text, glosses):
    words, skipped = read(lexicon, text.encode())
    assert ([gloss for _, _, gloss in words], skipped) == (glosses, [])
