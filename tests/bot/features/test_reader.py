"""A learner brings a text, reads it, and keeps its words."""

import json
import zipfile

import pytest

from bot.tasks.card import CardTask
from engine.reading import photos
from tests.support import books
from tests.support.chat import Chat
from tests.support.student import finish

OPENING = "王志远喜欢吃火锅。王志远说火锅很好吃。\n"
TEXT = OPENING + "我们都是学生。\n" * 11 + "今天我们去博物馆。"


@pytest.fixture
async def reader(chat):
    chat.know("我们 都 是 学生 喜欢 吃 说 很 好吃 今天 去".split())
    await chat.say(f"/read {TEXT}")
    return chat


async def open_with(new_app, model):
    chat = Chat(new_app(**model.settings))
    chat.know("我们 都 是 学生 喜欢 吃 说 很 好吃 今天 去".split())
    await chat.say(f"/read {TEXT}")
    await chat.tap("Read")
    return chat


async def test_a_text_opens_with_how_it_stands_and_its_best_words_can_be_learned_first(reader):
    assert "2 pages" in reader.last and "You know 94%" in reader.last
    assert reader.last.text.index("火锅 ") < reader.last.text.index("博物馆")
    await reader.tap("Learn these first")
    await finish(reader)
    assert reader.card("博物馆").sentence == "今天我们去博物馆。"
    assert "page 1 of 2" in await reader.tap("Next step (Read)")


async def test_pages_turn_in_place_mark_only_the_unknown_and_prove_no_skill(reader):
    before = reader.count("events", "type = 'review'")
    (page,) = (await reader.tap("Read")).messages
    assert {page["text"][span["start"] : span["end"]] for span in page["spans"]} == {"火锅"}
    assert "Names: 王志远" in reader.last and "xǐhuan" not in reader.last
    assert "xǐhuan" in await reader.tap("Pinyin")
    assert (await reader.tap("Next")).messages[0]["replaces"]
    assert "page 2 of 2" in await reader.say("/read")
    assert reader.count("events", "type = 'content_served'") == 2
    assert reader.count("events", "type = 'review'") == before
    assert reader.count("skill_states", "state != 'seen'") == 0


async def test_a_word_is_added_with_its_sentence_which_its_gap_then_uses(reader):
    await reader.tap("Read")
    await reader.tap("+ 火锅")
    assert reader.card("火锅").sentence == "王志远喜欢吃火锅。"
    asked = await reader.put(CardTask(item=reader.card("火锅").item, kind="gap"))
    assert "王志远喜欢吃" in asked and "火锅" not in asked


async def test_a_sentence_becomes_a_card_that_can_be_reviewed(reader):
    for label in ("Read", "Sentences", "2.", "Make it a card"):
        await reader.tap(label)
    assert reader.count("cards", "text LIKE '王志远说火锅很好吃%'") == 1
    await reader.say("/review")
    assert "王志远" in reader.last


async def test_texts_are_exported_deleted_and_erased_and_are_nobody_elses(reader):
    read = reader.last.buttons["Read"]
    assert "no longer here" in await Chat(reader.app, "bob").send(button=read)
    with zipfile.ZipFile((await reader.say("/export all")).media("file")[0]) as archive:
        assert "".join(row["body"] for row in json.loads(archive.read("pages.json"))) == TEXT
    await reader.send(button=f"{read} delete")
    await reader.tap("Yes")
    assert "no longer here" in await reader.send(button=read)
    assert reader.count("pages") == 0
    await reader.say(f"/read {TEXT}")
    await reader.say("/forget")
    await reader.tap("Yes")
    assert reader.app.database.reader.execute("SELECT count(*) FROM pages").fetchone() == (0,)


async def test_a_book_with_more_lines_than_any_list_is_offered_as_reading(chat, tmp_path):
    (tmp_path / "book.txt").write_text("我们今天一起去学校看老师。\n" * 30_001, encoding="utf-8")
    assert "Read it" in (await chat.send(file=tmp_path / "book.txt")).buttons
    (tmp_path / "list.txt").write_text("朋友\tfriend\n" * 30_001, encoding="utf-8")
    assert "more than 30,000 rows" in await chat.send(file=tmp_path / "list.txt")


async def test_a_book_opens_and_prose_or_subtitles_are_offered_as_reading(chat, tmp_path):
    (tmp_path / "book").write_bytes(books.epub([f"<p>{OPENING}</p>"], title="Hotpot"))
    assert "Hotpot\n1 page." in await chat.send(file=tmp_path / "book")
    (tmp_path / "film.srt").write_text(books.subtitles(TEXT.splitlines()), encoding="utf-8")
    await chat.send(file=tmp_path / "film.srt")
    assert "2 pages" in await chat.tap("Read it")
    assert chat.count("cards") == 0


async def test_without_the_extra_a_photo_says_how_to_get_it(chat, tmp_path, monkeypatch):
    monkeypatch.setattr(photos, "is_installed", lambda: False)
    (tmp_path / "menu.jpg").write_bytes(books.photo(["Tea"]))
    assert "ocr extra" in await chat.send(file=tmp_path / "menu.jpg")


async def test_a_model_translates_and_asks_and_its_words_are_marked_as_its_own(new_app, model):
    chat = await open_with(new_app, model)
    ask = chat.last.buttons["Ask me"]
    await chat.tap("Sentences")
    await chat.tap("1.")
    model.replies = [{"meaning": "Wang Zhiyuan likes hotpot.", "explanation": ""}]
    assert "Wang Zhiyuan likes hotpot.\n(From a language model" in await chat.tap("Translate")
    tea, hotpot = {"text": "茶", "english": "tea"}, {"text": "火锅", "english": "hotpot"}
    question = {"text": "他喜欢什么？", "english": "What does he like?"}
    model.replies = [{"question": question, "answer": hotpot, "wrong_answers": [tea]}]
    await chat.send(button=ask)
    assert "To the page" in (await chat.say("火锅")).buttons


async def test_a_retelling_is_measured_and_a_hard_one_goes_back(new_app, model):
    chat = await open_with(new_app, model)
    model.replies = [{"lines": [{"text": text, "english": "…so."}]} for text in ("他热爱美食。", "王志远很喜欢吃。")]
    assert "You know 100%" in await chat.tap("Retell it")
    assert "热爱" in str(model.requests[-1]["messages"][-1]) and "热爱" not in chat.last


async def test_the_english_course_reads_english(chat):
    await chat.say("/settings course en")
    await chat.say("/read The children borrowed a telescope. Tom was curious.")
    await chat.tap("Read")
    assert "+ telescope" in chat.last.buttons and "+ child" not in chat.last.buttons
    assert "Names: Tom" in chat.last


async def test_a_book_has_chapters_and_any_page_can_be_gone_to(chat):
    chapters = [f"第{number}回 故事\n" + f"今天是第{number}天，我们去博物馆。\n" * 20 for number in range(1, 13)]
    await chat.say("/read " + "".join(chapters))
    await chat.tap("Go to")
    await chat.tap("Next")
    assert "page 34 of 36" in await chat.tap("第12回")
    await chat.tap("Go to")
    assert "page 7 of 36" in await chat.say("7")
    await chat.tap("Go to")
    assert "page 4 of 36" in await chat.say("chapter 2")
    await chat.tap("Go to")
    assert "no such page" in await chat.say("37")


@pytest.mark.parametrize(
    ("text", "word", "option", "shown"),
    [
        ("他们都很长。", "长", "zhǎng", "hěn zhǎng"),
        ("我们去博物馆。", "博物馆", "博物 + 馆", "bówù guǎn"),
        ("我们去看白雪。", "看", "A name: 看白雪", "Kànbáixuě"),
    ],
)
async def test_a_word_that_is_corrected_stays_so(chat, text, word, option, shown):
    await chat.say(f"/read {text}")
    for label in ("Read", "Sentences", "1.", "Fix a word", word):
        await chat.tap(label)
    await chat.tap(next(line for line in chat.last.text.splitlines() if option in line).partition(".")[0])
    await chat.say(f"/read {text}")
    await chat.tap("Read")
    assert shown in await chat.tap("Pinyin")
