"""Telegram, proxies and disks at their worst."""

import errno
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from telegram.request import HTTPXRequest

from bot.channels.telegram import sender
from engine.store import access, backups, learners
from tests.loopback.telegram import text_of
from tests.support import sounds
from tests.support.bot import ADMIN, ANN, BOB, STRANGER, running, telegram_settings, until


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(sender, "FIRST_BACKOFF", 0.001)


@pytest.mark.parametrize(
    "content",
    [
        {"data": "1:\ud800"},
        {"text": "/add \udfff茶"},
        {"document": {"file_id": "\ud800", "file_unique_id": "u", "file_size": 30_000_000}},
        {"voice": {"no_id": True}},
        {"text": "hello", "date": 10**30},
    ],
)
async def test_no_update_stops_the_bot(phone, content):
    phone.api.push(phone.api.update(ANN, **content))
    assert "Nothing is running" in text_of(await phone.send(BOB, text="/stop"))


async def test_a_document_that_always_fails_is_named_and_blocks_nothing(phone):
    await phone.send(ANN, text="/add 茶")
    phone.api.fail("sendDocument", 500, "Internal Server Error", times=99)
    assert "could not be sent: yidian.csv" in text_of(await phone.send(ANN, text="/export csv"))
    assert "Nothing is running" in text_of(await phone.send(ANN, text="/stop"))


async def test_a_text_that_always_fails_is_said_to_be_missing(phone):
    phone.api.fail("sendMessage", 500, "Internal Server Error", times=sender.TRIES)
    assert "is missing" in text_of(await phone.send(ANN, text="/stop"))


async def test_an_outage_loses_no_message(phone):
    await phone.send(ANN, text="/stop")
    for method in ("sendMessage", "getMe"):
        phone.api.fail(method, 502, "Bad Gateway", times=sender.TRIES + 2)
    assert "Nothing is running" in text_of(await phone.send(ANN, text="/stop"))


async def test_an_upload_that_times_out_is_not_sent_again(phone, monkeypatch):
    send = HTTPXRequest.do_request

    async def impatient(self, url, **options):
        return await send(self, url, **options | ({"read_timeout": 0.2} if url.endswith("sendDocument") else {}))

    monkeypatch.setattr(HTTPXRequest, "do_request", impatient)
    await phone.send(ANN, text="/add 茶")
    phone.api.never_confirms = {"sendDocument"}
    sent = await phone.send(ANN, text="/export csv")
    assert [message["method"] for message in sent] == ["sendDocument", "sendMessage"]
    assert "did not confirm" in sent[1]["text"]


async def test_a_reaction_is_no_edit(phone):
    said = phone.api.push(phone.api.update(ANN, text="/stop"))["message"]["message_id"]
    phone.api.push(phone.api.update(ANN, kind="edited_message", under=said, text="/stop"))
    await phone.send(BOB, text="/stop")
    assert "edits" not in text_of(phone.api.sent[ANN])
    assert "edits" in text_of(await phone.send(ANN, kind="edited_message", under=said, text="/review"))


@pytest.mark.parametrize(
    ("method", "status", "body"),
    [
        ("getMe", 404, "<html>Not Found</html>"),
        ("getUpdates", 404, "Not Found"),
        ("getUpdates", 200, "<html>Log in to the network</html>"),
        ("sendMessage", 403, "<html>Forbidden</html>"),
        ("deleteWebhook", 502, "Bad Gateway"),
    ],
)
async def test_a_passing_fault_is_ridden_out(new_app, api, method, status, body):
    api.has_webhook = True
    api.fail(method, status, body)
    async with running(new_app(**telegram_settings(api)), api) as phone:
        assert "Nothing is running" in text_of(await phone.send(ANN, text="/stop"))


async def test_a_full_disk_is_named_and_leaves_no_empty_file(chat, tmp_path, monkeypatch):
    write = Path.write_bytes

    def no_room(path, content):
        if path.is_relative_to(chat.app.data_dir):
            path.touch()
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    await chat.say("/add 茶")
    await chat.say("/speak 茶")
    note = await sounds.saved(tmp_path, sounds.buzz())
    monkeypatch.setattr(Path, "write_bytes", no_room)
    await chat.send(voice=note)
    assert "disk is full" in await chat.say("/export csv")
    assert [path for path in chat.app.data_dir.glob("*/*/*") if path.is_file()] == []


async def invite(phone):
    return "/start " + re.search(r"start=(\S+)", text_of(await phone.send(ADMIN, text="/invite")))[1]


@pytest.mark.parametrize("is_ruined", [False, True])
async def test_revocations_used_invites_and_erasures_outlive_a_restore(new_app, api, tmp_path, is_ruined):
    app = new_app(**telegram_settings(api))
    async with running(app, api) as phone:
        await phone.send(BOB, text="/add 茶")
        code = await invite(phone)
        saved = backups.save(app.data_dir, tmp_path / "saved.db")
        await phone.send(STRANGER, text=code)
        await phone.send(ADMIN, text=f"/revoke {ANN}")
        await phone.send(BOB, text="/forget")
        await phone.tap(BOB, "Yes")
    await app.close()
    if is_ruined:
        (app.data_dir / "yidian.db").write_bytes(b"rubbish" * 999)
    backups.restore(app.data_dir, saved, datetime.now(UTC))
    async with running(new_app(**telegram_settings(api)), api) as phone:
        assert learners.find(phone.app.database.reader, str(BOB)) is None
        assert learners.find(phone.app.database.reader, str(ADMIN))
        assert "private" in text_of(await phone.send(ANN, text="/stop"))
        assert "has been used" in text_of(await phone.send(98, text=code))


async def test_forget_reaches_an_admins_export_the_access_table_and_the_journal(phone):
    user = 7654321
    await phone.send(user, text=await invite(phone))
    for text in ("/english", "I love zebra stripes", "/stop"):
        await phone.send(user, text=text)
    await phone.send(ADMIN, text=f"/lessons {user}")
    await phone.send(user, text="/forget")
    with closing(sqlite3.connect(phone.app.database.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM learners").fetchall()
        assert "new one to come back" in text_of(await phone.tap(user, "Yes"))
    assert access.ruling(phone.app.database.reader, str(user)) is None
    kept = [path for path in phone.app.data_dir.rglob("*") if path.is_file() and "backups" not in path.parts]
    await until(lambda: not any(b"zebra" in path.read_bytes() for path in kept if not path.name.endswith("shm")))


async def test_revoke_takes_only_someone_who_is_known(phone):
    assert "No learner" in text_of(await phone.send(ADMIN, text="/revoke 555"))
    assert f"{BOB} can no longer" in text_of(await phone.send(ADMIN, text=f"/revoke 00{BOB}"))
    assert "private" in text_of(await phone.send(BOB, text="/stop"))
