"""Crashes, outages and stops: nothing is lost, and nobody waits for someone else."""

import asyncio
import json
import signal
import socket
import sqlite3
import time
from datetime import UTC, datetime

import aiohttp
import psutil
import pytest

from bot import service
from bot.features.words import words
from bot.messages import Incoming
from bot.tutor import dispatcher
from engine.store import learners, queues
from tests.loopback.model import STALL
from tests.loopback.telegram import TOKEN, text_of
from tests.support.bot import ADMIN, ANN, BOB, running, spawn, telegram_settings, until
from tests.support.chat import Chat


@pytest.mark.parametrize(("status", "more"), [(429, {"retry_after": 1}), (502, {})])
async def test_a_failed_send_is_retried_in_order(phone, status, more):
    phone.api.fail("sendMessage", status, "Try later", **more)
    phone.api.push(phone.api.update(ANN, text="/word 茶"))
    await phone.send(ANN, text="/word 水")
    assert [message["text"][0] for message in phone.api.sent[ANN] if message["text"][0] in "茶水"] == ["茶", "水"]


async def test_a_blocked_bot_drops_the_message_and_goes_on(phone):
    phone.api.fail("sendMessage", 403, "Forbidden: bot was blocked by the user")
    phone.api.push(phone.api.update(ANN, text="/stop"))
    await until(lambda: phone.app.database.reader.execute("SELECT 1 FROM learners WHERE blocked").fetchone())
    assert await phone.send(BOB, text="/stop")
    assert not phone.api.sent[ANN]


async def test_a_second_poller_and_an_expired_button_are_ridden_out(phone, capsys):
    phone.api.fail("getUpdates", 409, "Conflict: terminated by other getUpdates request")
    phone.api.fail("answerCallbackQuery", 400, "Bad Request: query is too old")
    assert await phone.send(ANN, data="/help")
    assert await phone.send(ANN, text="/stop")
    assert "another bot is polling" in capsys.readouterr().err


async def test_a_hung_model_delays_only_the_learner_who_waits(new_app, api, model):
    model.default = STALL
    async with running(new_app(**telegram_settings(api), **model.settings, yidian_model_timeout=3), api):
        api.updates += [api.update(ANN, text="/review"), api.update(ANN, text="/word 茶")]
        await until(lambda: model.requests)
        api.push(api.update(BOB, text="/word 水"))
        await until(lambda: api.sent[BOB])
        assert not api.sent[ANN]
        await until(lambda: "chá" in text_of(api.sent[ANN]))
        assert "New word" in api.sent[ANN][0]["text"] + api.sent[ANN][1]["text"]


async def test_an_update_that_raises_is_set_aside_with_an_apology(phone, monkeypatch, capsys):
    def fail(turn, first, others, **manner):
        raise RuntimeError(f"private words: {first.hanzi}")

    monkeypatch.setattr(words, "show", fail)
    assert "Sorry" in text_of(await phone.send(ANN, text="/word 茶"))
    assert "你好" in text_of(await phone.send(ANN, text="/review"))
    logged = capsys.readouterr().err
    assert json.loads(logged.splitlines()[-1])["kind"] == "RuntimeError"
    assert "private" not in logged


async def test_a_restart_takes_up_the_queues_and_gives_up_on_an_update_that_kills_it(new_app, api):
    app = new_app(**telegram_settings(api))
    with app.database.transaction() as db:
        queues.post(db, str(ANN), '{"text": "left over"}')
        for number, text in enumerate(("/review", "/word 茶")):
            queues.receive(
                db,
                str(number),
                str(ANN),
                Incoming(learner=str(ANN), at=datetime.now(UTC), text=text).model_dump_json(),
                time.time(),
            )
        db.execute("UPDATE inbox SET tries = ? WHERE id = 1", (dispatcher.SET_ASIDE_AFTER,))
    async with running(app, api) as phone:
        await until(phone.settled)
    assert [message["text"][:5] for message in api.sent[ANN][:3]] == ["left ", "Sorry", "茶 chá"]


async def test_a_full_disk_loses_nothing(phone):
    await phone.send(ANN, text="/stop")
    writer = phone.app.database.writer
    writer.execute("PRAGMA max_page_count = 1")
    phone.api.push(phone.api.update(ANN, text="/add " + "茶, " * 1300 + "水"))
    await until(lambda: "disk may be full" in text_of(phone.api.sent[ANN]))
    assert phone.api.updates
    writer.execute("PRAGMA max_page_count = 1000000")
    await until(lambda: "Added 2 words" in text_of(phone.api.sent[ANN]))


async def test_a_disk_that_fills_during_the_commit_sets_nothing_aside(phone, monkeypatch):
    full = sqlite3.OperationalError("database or disk is full")
    full.sqlite_errorcode, full.sqlite_errorname = sqlite3.SQLITE_FULL, "SQLITE_FULL"
    failures, save = [full], learners.save_session

    def fail_once(*arguments):
        if failures:
            raise failures.pop()
        save(*arguments)

    monkeypatch.setattr(learners, "save_session", fail_once)
    monkeypatch.setattr(dispatcher, "STORAGE_RETRY_SECONDS", 0.01)
    assert "HSK 1" in text_of(await phone.send(ANN, text="/word 茶"))


async def test_a_write_from_another_process_makes_the_turn_start_again(chat, monkeypatch):
    show, calls = words.show, []

    def interfere(turn, *found, **manner):
        if not calls:
            with chat.app.database.transaction() as db:
                learners.touch(db, turn.record.learner)
        calls.append(show(turn, *found, **manner))

    monkeypatch.setattr(words, "show", interfere)
    assert (await chat.say("/word 茶")).text.count("HSK 1, counted") == 1
    assert len(calls) == 2


async def test_full_synchronous_commits_too(new_app):
    chat = Chat(new_app(yidian_synchronous="FULL"))
    await chat.say("/add 茶")
    assert chat.card("茶")
    assert chat.app.database.writer.execute("PRAGMA synchronous").fetchone() == (2,)


async def test_a_webhook_checks_its_secret_and_answers_only_after_storing(new_app, api):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/hook"
    app = new_app(
        **telegram_settings(api), yidian_webhook_url=url, yidian_webhook_secret="hook-secret", yidian_webhook_port=port
    )
    async with running(app, api) as phone, aiohttp.ClientSession() as client:
        await until(
            lambda: any(
                method == "setWebhook" and values["secret_token"] == "hook-secret" for method, values in api.calls
            )
        )
        update = api.update(ANN, text="/add 茶")
        for secret, body, status, stored in (
            ("", update, 403, 0),
            ("wrong", update, 403, 0),
            ("hook-secret", [], 400, 0),
            ("hook-secret", update, 200, 1),
            ("hook-secret", update, 200, 1),
        ):
            response = await client.post(url, json=body, headers={"X-Telegram-Bot-Api-Secret-Token": secret})
            assert (response.status, app.database.reader.execute("SELECT count(*) FROM inbox").fetchone()[0]) == (
                status,
                stored,
            )
        await until(phone.settled)
    assert len(api.sent[ANN]) == 1


async def test_the_real_process_drains_on_sigterm_refuses_a_twin_and_logs_no_secret(tmp_path, api, model, lexicon):
    model.default = STALL
    settings = telegram_settings(api) | model.settings | {"yidian_model_timeout": 6, "yidian_log_level": "DEBUG"}
    bot = await spawn(tmp_path, **settings)
    api.push(api.update(BOB, text="/stop"))
    await until(lambda: api.sent[BOB], 60)
    twin, beside = [await spawn(tmp_path, *command, **settings) for command in (["run"], ["backup", "--json"])]
    (_, refusal), (backup, _) = await asyncio.wait_for(asyncio.gather(twin.communicate(), beside.communicate()), 60)
    api.push(api.update(ANN, text="test me on zebrawords"))
    await until(lambda: model.requests, 60)
    bot.send_signal(signal.SIGTERM)
    _, log = await bot.communicate()
    assert b"already running" in refusal
    assert json.loads(backup)["ok"]
    assert bot.returncode == 0
    assert "New word" in text_of(api.sent[ANN])
    assert [json.loads(line)["event"] for line in log.splitlines()][-1] == "stopped"
    assert b"SECRET" not in log
    assert b"zebra" not in log
    assert len(list((tmp_path / "data/backups").glob("daily-*.db"))) == 1


async def test_a_wrong_token_names_the_setting(tmp_path, api, lexicon):
    bot = await spawn(tmp_path, "run", **telegram_settings(api) | {"telegram_bot_token": TOKEN + "x"})
    _, log = await bot.communicate()
    assert bot.returncode == 1
    assert b"TELEGRAM_BOT_TOKEN" in log
    assert b"SECRET" not in log


def leave_in_the_inbox(app, user, text, tries):
    payload = Incoming(learner=str(user), at=datetime.now(UTC), text=text).model_dump_json()
    with app.database.transaction() as db:
        row = queues.receive(db, f"left-{user}", str(user), payload, time.time())
        db.execute("UPDATE inbox SET tries = ? WHERE id = ?", (tries, row.id))


async def test_each_start_counts_against_an_update_that_never_finishes(new_app, api, model, monkeypatch):
    monkeypatch.setattr(service, "DRAIN_SECONDS", 0.05)
    model.default = STALL
    app = new_app(**telegram_settings(api), **model.settings)
    leave_in_the_inbox(app, ANN, "/speak", tries=0)
    for start in range(1, dispatcher.SET_ASIDE_AFTER + 1):
        async with running(app, api):
            await until(lambda start=start: len(model.requests) == start)
        assert [row.tries for row in queues.waiting(app.database.reader)] == [start]
    async with running(app, api) as phone:
        await until(phone.settled)
    assert "Sorry" in text_of(api.sent[ANN])


async def test_suspect_updates_run_one_at_a_time(new_app, api, model, monkeypatch):
    monkeypatch.setattr(service, "DRAIN_SECONDS", 0.05)
    model.default = STALL
    app = new_app(**telegram_settings(api), **model.settings)
    leave_in_the_inbox(app, ANN, "/review", tries=dispatcher.SUSPECT_AFTER)
    leave_in_the_inbox(app, BOB, "/stop", tries=dispatcher.SUSPECT_AFTER)
    async with running(app, api):
        await until(lambda: model.requests)
        api.push(api.update(ADMIN, text="/stop"))
        await until(lambda: api.sent[ADMIN])
        assert not api.sent[BOB]


async def test_sigterm_ends_the_bot_with_its_helpers_frozen(tmp_path, api, lexicon):
    bot = await spawn(tmp_path, **telegram_settings(api))
    api.push(api.update(ANN, text="我不有书"))
    await until(lambda: api.sent[ANN], 60)
    helpers = [child for child in psutil.Process(bot.pid).children() if "popen_loky" in " ".join(child.cmdline())]
    assert helpers
    for helper in helpers:
        helper.suspend()
    bot.send_signal(signal.SIGTERM)
    await asyncio.wait_for(bot.communicate(), 60)
    assert bot.returncode == 0
    assert not any(helper.is_running() for helper in helpers)
