import sqlite3
import zipfile
from pathlib import Path

from engine.decks import formats
from engine.decks.notes import read_deck
from engine.store import learners
from tests.support import sounds
from tests.support.chat import Chat


def read(lexicon, data):
    notes, skipped, _ = read_deck(lexicon, formats.read_rows(lexicon, data), "zh")
    return [(note.word.hanzi, note.word.pinyin, note.word.gloss) for note in notes], skipped


async def test_a_pasted_list_is_imported_but_a_dialogue_is_glossed(chat):
    assert "Added 2 words" in await chat.say("熊猫 panda\n筷子 chopsticks")
    assert "Added" not in await chat.say("你好！\n再见。")


async def test_export_holds_everything_and_forget_leaves_nothing(new_app, model, tmp_path):

    chat, bob = Chat(app := new_app(**model.settings)), Chat(app, "bob")
    await bob.say("/add 水")
    for text in ("/add 茶 - zebrameaning", "我不有zebra", "/english", "I love zebra stripes", "/speak 茶"):
        await chat.say(text)
    await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))
    with zipfile.ZipFile((await chat.say("/export all")).media("file")[0]) as everything:
        assert all(b"zebra" in everything.read(name) for name in ("cards.json", "attempts.json", "lesson_lines.json"))
        assert any(name.startswith("recordings/") for name in everything.namelist())
        assert "水".encode() not in everything.read("cards.json")
    stale = (await chat.say("/forget")).buttons["Yes, erase everything"]
    await chat.tap("No")
    assert "Erased" not in await chat.send(button=stale)
    yes = chat.last.buttons["Yes, erase everything"]
    await chat.say("/export csv")
    for _ in range(2):
        assert "Erased" in await chat.send(button=yes)
        assert learners.find(app.database.reader, "ann") is None
    files = [path for path in Path(app.data_dir).rglob("*") if path.is_file()]
    assert all(path.name.startswith("yidian.db") and b"zebra" not in path.read_bytes() for path in files)
    assert sqlite3.connect(app.database.path).execute(
        "SELECT count(*) FROM calls WHERE learner IS NOT NULL OR detail != '{}'"
    ).fetchone() == (0,)
    assert bob.card("水")
    assert not chat.card("茶")


async def test_a_new_table_is_exported_and_erased_without_being_named(chat):
    await chat.say("/add 茶")
    learner = chat.record.learner
    with chat.app.database.transaction() as db:
        db.execute("CREATE TABLE diary (learner INTEGER REFERENCES learners ON DELETE CASCADE, entry TEXT)")
        db.execute("INSERT INTO diary VALUES (?, 'dear diary')", (learner.id,))
    with zipfile.ZipFile((await chat.say("/export all")).media("file")[0]) as archive:
        assert any(b"dear diary" in archive.read(name) for name in archive.namelist())
    await chat.say("/forget")
    await chat.tap("Yes")
    assert chat.app.database.reader.execute("SELECT * FROM diary").fetchall() == []
