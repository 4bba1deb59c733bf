"""Who gets in, who can read the files, and what outlives an erasure or a ruined disk."""

import os
import re
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.cli.doctor import run_checks
from engine.errors import QuotaExceeded
from engine.store import backups, folders, ledger, writer
from engine.store.usage import Meter
from tests.loopback.telegram import text_of
from tests.support.bot import ADMIN, ANN, BOB, STRANGER, running, telegram_settings, until
from tests.support.chat import Chat, OnlyGiven


async def invite(phone, people=""):
    return "/start " + re.search(r"start=(\S+)", text_of(await phone.send(ADMIN, text=f"/invite {people}")))[1]


async def heard_by(chat, text):
    meter = Meter(chat.app.database, chat.app.budgets, chat.record.learner.id, 0)
    return (await chat.app.speech.synthesiser.speak(text, meter)).path


async def failed_checks(app):
    return [check["name"] for check in await run_checks(app, online=False) if not check["ok"]]


@pytest.mark.parametrize(("people", "is_made_first"), [(30, True), (30, False), (1, True)])
async def test_a_revoked_pupil_is_not_let_in_by_a_class_link_or_an_old_one(phone, people, is_made_first):
    code = await invite(phone, people) if is_made_first else ""
    await phone.send(ADMIN, text=f"/revoke {ANN}")
    code = code or await invite(phone, people)
    assert "access has ended" in text_of(await phone.send(ANN, text=code))
    assert "private" not in text_of(await phone.send(STRANGER, text=code))


async def test_a_revoked_pupil_gets_no_homework_and_no_notice(phone):
    await phone.send(ANN, text="/stop")
    await phone.send(ADMIN, text=f"/revoke {ANN}")
    assert "is revoked" in text_of(await phone.send(ADMIN, text=f"/assign {ANN} words tea"))
    assert len(phone.api.sent[ANN]) == 1


@pytest.mark.parametrize("text", ["\u200b", "\u200b \ufeff"])
async def test_homework_with_no_words_is_refused(phone, text):
    await phone.send(ANN, text="/stop")
    assert "nothing was set" in text_of(await phone.send(ADMIN, text=f"/assign all text {text}"))


async def test_a_readmission_is_announced_and_outlives_a_ruined_database(new_app, api, tmp_path):
    app = new_app(**telegram_settings(api))
    async with running(app, api) as phone:
        await phone.send(ADMIN, text=f"/revoke {ANN}")
        saved = backups.save(app.data_dir, tmp_path / "saved.db")
        await phone.send(ANN, text=await invite(phone))
        await until(lambda: "has come back" in text_of(api.sent[ADMIN]))
    await app.close()
    (app.data_dir / "yidian.db").write_bytes(b"rubbish" * 999)
    backups.restore(app.data_dir, saved, datetime.now(UTC))
    async with running(new_app(**telegram_settings(api)), api) as phone:
        assert "Nothing is running" in text_of(await phone.send(ANN, text="/stop"))


async def test_an_update_is_on_the_disk_before_telegram_is_told(new_app, api, monkeypatch):
    monkeypatch.setattr(writer, "SYNCED_COMMIT_SECONDS", 0)
    unconfirmed_when_synced = []
    monkeypatch.setattr(os, "fsync", lambda file: unconfirmed_when_synced.append(len(api.updates)))
    async with running(new_app(**telegram_settings(api), yidian_synchronous="FULL"), api) as phone:
        await phone.send(ANN, text="/stop")
    assert unconfirmed_when_synced == [1]


async def test_one_backup_restores_the_recordings_and_the_ledger_on_an_empty_disk(chat, new_app, tmp_path):
    await chat.say("/add 茶")
    data_dir = chat.app.data_dir
    recording = folders.keep(data_dir, "recordings", chat.record.learner.id, "voice.ogg", b"sound")
    os.utime(recording, (1e9, 1e9))
    ledger.note_erasure(data_dir, "bob", "a mark")
    saved = backups.save(data_dir, tmp_path / "saved.db")
    await chat.app.close()
    shutil.rmtree(data_dir)
    backups.restore(data_dir, saved, datetime.now(UTC))
    assert (recording.read_bytes(), recording.stat().st_mtime) == (b"sound", 1e9)
    assert ledger.read(data_dir).erased == {"a mark"}
    assert b"sound" not in (data_dir / "yidian.db").read_bytes().replace(b"sounds", b"")
    assert Chat(new_app()).card("茶")


async def test_a_restore_brings_back_no_recording_of_someone_erased(chat, tmp_path):
    await chat.say("/add 茶")
    recording = folders.keep(chat.app.data_dir, "recordings", chat.record.learner.id, "voice.ogg", b"sound")
    saved = backups.save(chat.app.data_dir, tmp_path / "saved.db")
    await chat.say("/forget")
    await chat.tap("Yes")
    await chat.app.close()
    backups.restore(chat.app.data_dir, saved, datetime.now(UTC))
    assert not recording.exists()


async def test_an_emptied_ledger_blocks_nothing_and_is_reported_to_the_operator_alone(new_app, api):
    app = new_app(**telegram_settings(api))
    async with running(app, api) as phone:
        await phone.send(ADMIN, text=f"/revoke {ANN}")
        backups.save(app.data_dir, backups.path_for(app.data_dir, "manual", datetime.now(UTC)))
        (app.data_dir / ledger.FILE_NAME).write_bytes(b"")
        assert await failed_checks(app) == ["ledger"]
        await phone.send(BOB, text="/add 茶")
        await phone.send(BOB, text="/forget")
        assert "Erased" in text_of(await phone.tap(BOB, "Yes"))
        assert ledger.read(app.data_dir).revoked == {str(ANN)}
        assert await failed_checks(app) == ["ledger"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
async def test_no_other_user_can_read_anything_in_folders_that_the_operator_made(new_app, edge, tmp_path):
    made = [tmp_path / "data", tmp_path / "cache", tmp_path / "data/recordings", tmp_path / "cache/audio"]
    for folder in made:
        folder.mkdir(mode=0o755)
    chat = Chat(new_app(**edge.as_edge))
    await heard_by(chat, "你好")
    for line in ("/add 茶", "/export csv"):
        await chat.say(line)
    ledger.note_revocation(chat.app.data_dir, "bob")
    backups.save(chat.app.data_dir, backups.path_for(chat.app.data_dir, "manual", chat.now))
    entries = [*made[0].iterdir(), *made[1].iterdir()]
    assert {"yidian.db", "yidian.db-wal", "audio", "outgoing", "backups"} <= {entry.name for entry in entries}
    assert [entry.name for entry in entries if entry.stat().st_mode & 0o077] == []


async def test_forget_takes_their_own_audio_and_the_class_sheets_and_leaves_their_spending(new_app, edge):
    app = new_app(**edge.as_edge, yidian_admins="teacher", yidian_learner_daily_tokens=100)
    ann, bob = Chat(app), Chat(app, "bob")
    own, shared = [await heard_by(ann, text) for text in ("我的秘密", "你好")]
    assert await heard_by(bob, "你好") == shared
    await bob.say("/add 茶")
    sheet = Path((await Chat(app, "teacher").say("/class")).media("file")[0])
    await Meter(app.database, app.budgets, ann.record.learner.id, ann.now.timestamp()).spend("model", 100)
    await ann.say("/forget")
    await ann.tap("Yes")
    assert (own.exists(), shared.exists(), sheet.exists()) == (False, True, False)
    with pytest.raises(QuotaExceeded):
        Meter(app.database, app.budgets, ann.record.learner.id, ann.now.timestamp()).check("model")


@pytest.mark.parametrize("typed", ["1001，1002", "1001、 1002", "１００１；１００２", "[1001, 1002]", '"1001"　"1002"'])
def test_ids_as_people_type_them(typed):
    assert OnlyGiven(yidian_admins=typed).admins == {"1001", "1002"}


@pytest.mark.parametrize("typed", ["1001/1002", "1001和1002", "+8613812345678", "-100123"])
def test_what_is_no_id_is_refused(typed):
    with pytest.raises(ValidationError, match="no Telegram id"):
        OnlyGiven(yidian_admins=typed)


async def test_a_bot_whose_admins_have_no_telegram_id_is_not_healthy(new_app, api):
    assert await failed_checks(new_app(**telegram_settings(api) | {"yidian_admins": "laoshi"})) == ["telegram"]
