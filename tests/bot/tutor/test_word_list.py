"""The dictionary, the learner's cards, and imports that show what they understood."""

import pytest

from bot.tasks.card import CardTask


async def open_card(chat, word):
    await chat.say(f"/words {word}")
    return await chat.tap(word)


async def test_an_entry_has_every_reading_its_relatives_and_the_learners_history(chat):
    chat.know(["长"])
    entry = await chat.say("/word 长")
    assert all(part in entry for part in ("cháng", "zhǎng", "With 长", "Reviewed 3 times"))


@pytest.mark.parametrize("english", ["leader", "product", "career", "problem", "price"])
def test_english_search_puts_the_everyday_word_first(lexicon, english):
    assert lexicon.by_english(english)[0].hsk <= 6


async def test_cards_are_listed_by_their_standing(chat):
    chat.know(["猫"], days_ago=(30,))
    await chat.say("/add 狗")
    await chat.say("/add 鱼")
    await open_card(chat, "鱼")
    await chat.tap("Bury")
    for standing, word in (("due", "猫"), ("new", "狗"), ("buried", "鱼"), ("dog", "狗")):
        assert set((await chat.say(f"/words {standing}")).buttons) & set("猫狗鱼") == {word}


async def test_a_card_is_edited_reset_and_removed(chat):
    chat.know(["猫"])
    for field, text in (("Meaning", "kitty"), ("Note", "It says 喵.")):
        await open_card(chat, "猫")
        await chat.tap(field)
        assert "Saved" in await chat.say(text)
    await open_card(chat, "猫")
    await chat.tap("Reading")
    assert "with tones" in await chat.say("mao mao")
    await open_card(chat, "猫")
    await chat.tap("Reset")
    await chat.tap("Yes")
    card = chat.card("猫")
    assert (card.gloss, card.note, card.queue) == ("kitty", "It says 喵.", "new")
    await open_card(chat, "猫")
    await chat.tap("Remove")
    await chat.tap("Yes")
    assert chat.card("猫") is None
    await chat.say("/add 猫")
    assert (chat.card("猫").gloss, chat.card("猫").recall) == ("", None)


async def test_a_word_that_keeps_being_missed_gets_other_help(chat):
    chat.know(["一直"])
    for _ in range(4):
        chat.wait(days=1)
        await chat.put(CardTask(item=chat.card("一直").item, kind="word"))
        await chat.say("一起")
        if chat.last.activity and "Show answer" in chat.last.buttons:
            await chat.tap("Show answer")
    assert "keeps slipping away" in chat.last and "mixing it up with 一起" in chat.last
    await chat.tap("Rest it")
    assert chat.card("一直").recall_due > chat.now.timestamp() + 13 * 86400


async def test_a_file_is_shown_before_it_is_added_and_can_be_undone_whole(chat, tmp_path):
    chat.know(["猫"])
    (tmp_path / "list.txt").write_text("猫 cat\n朋[péng]友[you] friend\n谢(谢) thanks\n", encoding="utf-8")
    assert "I found 3 words. You already have 1." in await chat.send(file=tmp_path / "list.txt")
    assert chat.count("cards") == 1
    await chat.tap("Add")
    assert chat.card("朋友") and chat.card("谢谢")
    await chat.tap("Undo")
    assert chat.count("cards") == 1 and chat.card("猫").recall.reviews == 3
