"""Quotes, captions, albums, cut pastes and pins, as Telegram delivers them."""

import time

import pytest

from bot.tutor import gathering
from engine.errors import InvalidArgument
from engine.reading import photos
from engine.reading.document import Document
from tests.loopback.telegram import buttons_of, text_of
from tests.support.bot import ADMIN, ANN, running, telegram_settings, until

FIRST = "他把昨天剩下的米饭热了热，又切了一点咸菜。\n" * 186
SECOND = "孩子们还在睡觉，屋子里安静极了。\n" * 12
CAPTION = "今天上午，市动物园的大熊猫生下了两只小熊猫。"


@pytest.fixture(autouse=True)
def legible_photos(monkeypatch):
    """A picture here is its words, so that these tests need no OCR."""

    async def read(data):
        if not data.strip():
            raise InvalidArgument("I found no text in that picture.")
        return Document(data.decode())

    monkeypatch.setattr(photos, "read", read)


def photo(api, words):
    return [api.attach(words.encode(), width=100, height=100)]


def pages(app):
    return [
        "".join(row) for row in app.database.reader.execute("SELECT group_concat(body, '') FROM pages GROUP BY text")
    ]


async def test_a_quote_or_a_reply_says_what_this_is(phone):
    await phone.send(ANN, text="/word 苹果")
    earlier = phone.api.update(ANN, text="我在图书馆看书")["message"]
    quote = {"text": "图书馆", "position": 2}
    assert "library" in text_of(
        await phone.send(ANN, text="what does this mean?", reply_to_message=earlier, quote=quote)
    )
    assert "kàn" in text_of(await phone.send(ANN, text="what does this mean?", reply_to_message=earlier))


async def test_a_forwarded_pictures_caption_is_the_text(phone):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Zoo"}
    await phone.send(ANN, photo=photo(phone.api, " "), caption=CAPTION, forward_origin=origin)
    assert pages(phone.app) == [CAPTION]


async def test_an_album_is_one_text_and_a_blank_page_is_named(phone):
    for words in ("天还没亮。", " "):
        phone.api.push(phone.api.update(ANN, photo=photo(phone.api, words), media_group_id="1"))
    reply = await phone.send(ANN, photo=photo(phone.api, "街上没有人。"), media_group_id="1")
    assert pages(phone.app) == ["天还没亮。\n街上没有人。"]
    assert "Picture 2 is left out" in text_of(reply)


async def test_a_cut_paste_is_one_text_and_a_command_after_it_is_not_part(phone):
    await phone.send(ANN, text="/read")
    for text in (FIRST.strip(), SECOND.strip()):
        phone.api.push(phone.api.update(ANN, text=text))
    await phone.send(ANN, text="/word 茶")
    assert pages(phone.app) == [(FIRST + SECOND).strip()]
    assert "tea" in text_of(phone.api.sent[ANN][-1:])


async def test_homework_that_was_cut_is_set_whole(phone):
    await phone.send(ANN, text="/word 茶")
    phone.api.push(phone.api.update(ADMIN, text=f"/assign all text {FIRST[:4000]}"))
    await phone.send(ADMIN, text=SECOND)
    await until(phone.settled)
    (body,) = phone.app.database.reader.execute("SELECT body FROM assignments").fetchone()
    assert "咸菜" in body and "安静极了" in body


async def test_parts_that_a_stop_left_in_the_inbox_are_gathered_at_the_next_start(new_app, api, monkeypatch):
    monkeypatch.setattr("bot.service.DRAIN_SECONDS", 0)
    monkeypatch.setattr(gathering, "WAIT_SECONDS", 600)
    sent = int(time.time())
    async with running(new_app(**telegram_settings(api)), api):
        api.push(api.update(ANN, text=FIRST, date=sent))
        await until(lambda: not api.updates)
    api.push(api.update(ANN, text=SECOND, date=sent))
    async with running(app := new_app(**telegram_settings(api)), api) as phone:
        await until(lambda: api.sent[ANN] and phone.settled())
        assert pages(app) == [(FIRST + SECOND).strip()]
        assert "tea" in text_of(await phone.send(ANN, text="/word 茶")), "An ordinary message waits for nothing."


async def test_a_pin_gets_no_reply(phone):
    pinned = phone.api.update(ANN, text="你好")["message"]
    phone.api.push(phone.api.update(ANN, pinned_message=pinned))
    await phone.send(ANN, text="/word 茶")
    assert text_of(phone.api.sent[ANN]).startswith("茶")


async def test_a_small_gloss_needs_no_new_message_and_the_main_button_is_coloured(phone):
    (today,) = await phone.send(ANN, text="/today")
    assert [button["text"] for button in buttons_of(today) if button.get("style")] == ["Continue"]
    await phone.send(ANN, text="/read 今天我们去博物馆。")
    await phone.tap(ANN, "Read")
    before = len(phone.api.sent[ANN])
    phone.api.push(phone.api.update(ANN, data=phone.button(ANN, "+ 博物馆")))
    await until(lambda: any("Added" in values.get("text", "") for _, values in phone.api.calls) and phone.settled())
    assert len(phone.api.sent[ANN]) == before
