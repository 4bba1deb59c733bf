import re

import pytest

from bot import service
from bot.channels.telegram import sender
from engine.speech import audio
from tests.loopback.speech import assessed, word
from tests.loopback.telegram import text_of
from tests.support import sounds
from tests.support.bot import ADMIN, ANN, BOB, STRANGER, running, telegram_settings, until
from tests.support.chat import Chat
from tests.support.data import needs_data, recording


async def test_a_round_from_update_to_reply(phone):
    assert "你好" in text_of(await phone.send(ANN, text="/review@yidian_test_bot"))
    await phone.tap(ANN, "Got it")
    await phone.tap(ANN, "Got it")
    assert "✓" in text_of(await phone.tap(ANN, "hello"))
    await until(lambda: sum(method == "answerCallbackQuery" for method, _ in phone.api.calls) == 3)
    menus = [
        {command["command"] for command in values["commands"]}
        for method, values in phone.api.calls
        if method == "setMyCommands"
    ]
    assert sorted("invite" in menu for menu in menus) == [False, True]
    assert all("review" in menu for menu in menus)


async def test_strangers_are_told_their_id_and_groups_are_ignored(phone):
    phone.api.push(phone.api.update(ANN, chat="group", text="/help"))
    assert re.search(f"id is {STRANGER}.*id {ADMIN}", text_of(await phone.send(STRANGER, text="/review")))
    assert not phone.api.sent[ANN]
    assert phone.app.database.reader.execute(
        "SELECT (SELECT count(*) FROM learners) + (SELECT count(*) FROM inbox)"
    ).fetchone() == (0,)


async def test_an_invite_works_once_and_can_be_revoked(phone):
    code = re.search(r"t\.me/yidian_test_bot\?start=(\S+)", text_of(await phone.send(ADMIN, text="/invite")))[1]
    assert "Which course?" in text_of(await phone.send(STRANGER, text=f"/start {code}"))
    assert "has been used" in text_of(await phone.send(98, text=f"/start {code}"))
    assert f"User{STRANGER} ({STRANGER}): Mandarin, here today" in text_of(await phone.send(ADMIN, text="/learners"))
    await phone.send(ADMIN, text=f"/revoke {STRANGER}")
    assert "private" in text_of(await phone.send(STRANGER, text="/review"))


async def test_someone_on_the_list_can_be_revoked_before_they_write(phone):
    await phone.send(ADMIN, text=f"/revoke {ANN}")
    assert "private" in text_of(await phone.send(ANN, text="/review"))


@pytest.mark.parametrize(
    "command", ["/audit 3", "/learners", "/invite", "/revoke 3", "/claims", "/status", "/profile 3 age 9", "/lessons 3"]
)
async def test_admin_rights_are_checked_on_commands_and_buttons(phone, command):
    assert "Only an admin" in text_of(await phone.send(ANN, text=command))
    assert "Only an admin" in text_of(await phone.send(ANN, data=command))


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        (
            {
                "sticker": {
                    "file_id": "s",
                    "file_unique_id": "s",
                    "type": "regular",
                    "width": 1,
                    "height": 1,
                    "is_animated": False,
                    "is_video": False,
                }
            },
            "only read text",
        ),
        ({"kind": "edited_message", "text": "cha2"}, "edits"),
        ({"text": "/frobnicate"}, "don't know /frobnicate"),
        ({"data": "1:pick 0"}, "earlier question"),
        ({"document": {"file_id": "big", "file_unique_id": "b", "file_size": 30_000_000}}, "larger than 20 MB"),
    ],
)
async def test_bad_input_gets_one_sentence_and_the_question_again(phone, content, answer):
    await phone.send(ANN, text="/review")
    reply = text_of(await phone.send(ANN, **content))
    assert answer in reply
    assert reply.endswith("tap Got it.")


async def test_markup_is_delivered_as_text(phone):
    sent = await phone.send(ANN, text="我___学生 <b> a_b")
    assert "我___学生 <b> a_b" in text_of(sent)
    assert not any("parse_mode" in message for message in sent)
    assert len(await phone.send(ANN, text="我爱😀你，" * 800)) <= 4


async def test_a_double_tap_and_a_repeated_update_grade_once(phone):
    for label in ("", "Got it", "Got it"):
        await (phone.tap(ANN, label) if label else phone.send(ANN, text="/review"))
    tap = phone.api.update(ANN, data=phone.button(ANN, "hello"))
    phone.api.updates += [tap, tap]
    await phone.send(ANN, data=tap["callback_query"]["data"])
    assert Chat(phone.app, str(ANN)).count("events", "type = 'review'") == 1


async def test_voice_bubbles_are_uploaded_once_and_sent_as_mp3_where_forbidden(new_app, api, edge):
    async with running(new_app(**telegram_settings(api), **edge.as_edge), api) as phone:
        first, again = [(await phone.send(user, text="/speak 你好"))[0] for user in (ANN, BOB)]
        assert first["voice"].startswith(b"OggS")
        assert again["voice"] == "known-voice"
        for refusal in ("VOICE_MESSAGES_FORBIDDEN", "user restricted receiving of voice note messages"):
            api.fail("sendVoice", 400, f"Bad Request: {refusal}")
            sent = (await phone.tap(ANN, "Slow"))[0]
            assert sent["method"] == "sendAudio" and sent["audio"].startswith(b"ID3")
        episode = next(one for one in await phone.send(ANN, text="/listen") if one["method"] == "sendAudio")
        assert episode["title"] != episode["performer"]


async def test_a_voice_note_goes_through_azure_with_a_typing_indicator(new_app, api, azure):
    azure.phrases, azure.delay = [assessed(word("你好", 46), accuracy=46)], 0.4
    async with running(new_app(**telegram_settings(api), **azure.as_azure), api) as phone:
        await phone.send(ANN, text="/speak 你好")
        assert "too long" in text_of(await phone.send(ANN, voice=api.attach(b"", duration=600)))
        assert not any(method == "getFile" for method, _ in api.calls)
        assert "accuracy 46" in text_of(
            await phone.send(ANN, voice=api.attach(await audio.encode(sounds.buzz(), "ogg"), duration=1))
        )
        assert any(method == "sendChatAction" for method, _ in api.calls)


@needs_data
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("voice", {"duration": 1}),
        ("video_note", {"duration": 1, "length": 64}),
        ("document", {"mime_type": "audio/ogg"}),
    ],
)
async def test_a_real_recording_gets_a_verdict_and_a_picture(phone, kind, fields):
    await phone.send(ANN, text="/speak 学校")
    verdict = (await phone.send(ANN, **{kind: phone.api.attach(recording("学校").read_bytes(), **fields)}))[0]
    assert verdict["photo"].startswith(b"\x89PNG")
    assert "2 of 2 right" in verdict["caption"]


async def test_a_file_is_imported_audited_and_exported(phone):
    assert "I found 2 words" in text_of(
        await phone.send(ANN, document=phone.api.attach("茶;tea\n水;water\n".encode("utf-16")))
    )
    assert "Added 2 words" in text_of(await phone.tap(ANN, "Add"))
    await phone.tap(ANN, "I already know")
    chart, table = await phone.send(ADMIN, text=f"/audit {ANN} 1")
    assert "0 of 300 known" in chart["caption"]
    assert "2 declared" in chart["caption"]
    assert chart["photo"].startswith(b"\x89PNG")
    assert '"茶","chá","tea","declared"' in table["document"].decode()
    await phone.send(ANN, text="/export")
    assert "茶\tcha2\ttea" in (await phone.tap(ANN, "Pleco"))[0]["document"].decode()
    assert (await phone.send(ANN, text="/progress"))[0]["method"] == "sendPhoto"


async def test_a_flood_is_refused_quickly_and_once(new_app, api):
    async with running(new_app(**telegram_settings(api), yidian_messages_per_minute=3), api) as phone:
        api.updates += [api.update(ANN, text="/stop") for _ in range(9)]
        await phone.send(BOB, text="/stop")
        await until(lambda: len(api.sent[ANN]) == 4)
        assert text_of(api.sent[ANN]).count("messages a minute") == 1


def marked(message):
    """What each entity covers, counted as Telegram counts."""
    units = message["text"].encode("utf-16-le")
    return [
        (entity["type"], units[2 * entity["offset"] : 2 * (entity["offset"] + entity["length"])].decode("utf-16-le"))
        for entity in message.get("entities", [])
    ]


async def test_spans_are_entities_in_utf_16(phone):
    await phone.send(ANN, text="😀𠮷我不有书")
    (evidence, *_) = await phone.send(ANN, text="/why")
    assert "😀𠮷" in evidence["text"]
    assert ("strikethrough", "不") in marked(evidence)
    assert ("bold", "没 méi") in marked(evidence)
    assert marked(evidence)[-1][0] == "expandable_blockquote"


async def test_a_setting_changes_its_page_in_place(phone):
    (page,) = await phone.send(ANN, text="/settings")
    (question,) = await phone.tap(ANN, "Pinyin")
    assert question["method"] == "editMessageText"
    assert question["message_id"] == page["message_id"]


async def test_a_refused_edit_is_sent_afresh(phone):
    await phone.send(ANN, text="/settings")
    phone.api.fail("editMessageText", 400, "Bad Request: message can't be edited")
    (question,) = await phone.tap(ANN, "Pinyin")
    assert question["method"] == "sendMessage"
    assert "Show pinyin?" in question["text"]


async def test_an_edit_that_was_already_made_is_not_sent_again(phone):
    await phone.send(ANN, text="/settings")
    phone.api.fail("editMessageText", 400, "Bad Request: message is not modified")
    phone.api.push(phone.api.update(ANN, data="/settings pinyin"))
    await phone.send(ANN, text="/stop")
    assert "Show pinyin?" not in text_of(phone.api.sent[ANN])


async def test_sending_to_one_chat_is_paced_after_a_burst(new_app, api, monkeypatch):
    monkeypatch.setattr(sender, "CHAT_BURST", 2)
    monkeypatch.setattr(sender, "CHAT_PER_SECOND", 0.001)
    monkeypatch.setattr(service, "DRAIN_SECONDS", 0.1)
    async with running(new_app(**telegram_settings(api)), api):
        api.updates += [api.update(ANN, text="/stop") for _ in range(3)]
        await until(lambda: len(api.sent[ANN]) == 2)
        for count in (1, 2):
            api.push(api.update(BOB, text="/stop"))
            await until(lambda count=count: len(api.sent[BOB]) == count)
        assert len(api.sent[ANN]) == 2


async def test_an_answered_question_loses_its_answer_buttons(phone):
    asked = (await phone.send(ANN, text="/review"))[-1]
    await phone.send(ANN, text="ok")
    await until(lambda: any(method == "editMessageReplyMarkup" for method, _ in phone.api.calls))
    (edit,) = [values for method, values in phone.api.calls if method == "editMessageReplyMarkup"]
    assert edit["message_id"] == asked["message_id"] and "reply_markup" not in edit
