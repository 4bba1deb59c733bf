"""The model-written cases in `cases`, each of which stands for a kind of fault."""

import json
import re
from pathlib import Path

import pytest

from bot.tasks.card import CardTask
from engine.decks.importing import import_deck
from engine.errors import InvalidArgument
from engine.lexicon.analysis import analyse
from engine.lexicon.sandhi import speak
from engine.reading import photos, sources
from engine.scheduling import cards

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def of_kind(kind):
    return pytest.mark.parametrize("case", [pytest.param(one, id=one["id"]) for one in CASES if one["kind"] == kind])


def check(case, text):
    assert re.search(case.get("has", ""), text), text
    assert "lacks" not in case or not re.search(case["lacks"], text), text


@of_kind("chat")
async def test_chat(chat, case):
    for text in case.get("before", []):
        await chat.say(text)
    check(case, (await chat.say(case["send"])).text)


@of_kind("answer")
async def test_answer(chat, case):
    await chat.say(f"/add {case['add']}")
    [card] = cards.select(chat.record)
    await chat.put(CardTask(item=card.item, kind="word"))
    check(case, (await chat.say(case["answer"])).text)


@of_kind("spoken")
def test_spoken(lexicon, case):
    check(case, " ".join(syllable.numbered for syllable in speak(analyse(lexicon, case["text"]))))


@of_kind("read")
async def test_read(chat, case):
    data = (FOLDER / case["file"]).read_bytes()
    if sources.is_picture(data):
        pytest.importorskip("rapidocr")
    text = (await photos.read(data) if sources.is_picture(data) else sources.read(data)).text
    assert [part for part in case["has"] if part not in text] == [], text
    assert [part for part in case["lacks"] if part in text] == [], text


@of_kind("import")
async def test_import(chat, case):
    await chat.say(f"/settings course {case.get('course', 'Mandarin')}")
    try:
        done = await import_deck(chat.app.database, chat.record, (FOLDER / case["file"]).read_bytes())
    except InvalidArgument:
        assert case.get("may_refuse") and not case["words"]
        return
    glosses = {word.hanzi: word.gloss for word in done.words}
    assert glosses.keys() == case["words"].keys()
    for hanzi, pattern in case["words"].items():
        assert re.search(pattern, glosses[hanzi]), glosses


async def test_anki_history(chat):
    await import_deck(chat.app.database, chat.record, (FOLDER / "anki-history.apkg").read_bytes())
    queues = {card.text: card.queue for card in cards.select(chat.record)}
    assert [queues[word] for word in ("老师", "医院", "飞机", "朋友")] == ["new", "buried", "buried", "declared"]
    assert [chat.card(word).recall.grades for word in ("苹果", "电脑", "学校")] == [[4] * 5] * 3
