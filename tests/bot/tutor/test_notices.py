from datetime import UTC, datetime, timedelta

import pytest

from bot.messages import Incoming
from bot.service import housekeeping
from bot.tutor.notices import reminder_due
from engine.store import queues
from tests.loopback.telegram import text_of
from tests.support.bot import ANN, telegram_settings, until
from tests.support.chat import Chat


async def reminders(chat, start, days):
    sent = []
    for quarter in range(days * 24 * 2):
        now = start + timedelta(minutes=30 * quarter)
        if (
            reminder_due(chat.record.learner, now)
            and (await chat.app.tutor.take_turn(Incoming(learner=chat.name, at=now, notice="reminder"))).reply.messages
        ):
            sent.append(now)
    return sent


@pytest.mark.parametrize("start", [datetime(2027, 3, 27, tzinfo=UTC), datetime(2027, 10, 30, tzinfo=UTC)])
async def test_one_reminder_a_day_across_clock_changes_and_fading_out(chat, start):
    await chat.say("/settings timezone London")
    await chat.say("/settings reminder 1:30am")
    sent = await reminders(chat, start, 30)
    assert [(moment - start).days for moment in sent] == [0, 1, 2, 4, 8, 15]


async def test_no_reminder_unless_asked_for_or_after_studying(chat):
    assert not await reminders(chat, chat.now, 1)
    await chat.say("/settings reminder 19:00")
    await chat.say("我喜欢茶")
    assert [moment.day for moment in await reminders(chat, chat.now, 2)] == [chat.now.day + 1]


async def test_a_reminder_reaches_telegram_once_across_restarts(new_app, api):
    await Chat(new_app(), str(ANN)).say("/settings reminder 19:00")
    for hour in (19, 20):
        app = new_app(**telegram_settings(api))
        channel = app.telegram()
        await channel.start()
        await housekeeping(app, channel, datetime(2027, 3, 2, hour, tzinfo=UTC))
        await until(lambda: api.sent[ANN])
        await channel.drain(5)
        await channel.bot.shutdown()
    assert len(api.sent[ANN]) == 1
    assert "Next time (tiny): part 1 of" in text_of(api.sent[ANN])


@pytest.mark.parametrize(
    ("has_studied", "is_admitted", "queued"), [(False, True, 1), (True, True, 0), (False, False, 0)]
)
async def test_a_reminder_is_queued_only_for_someone_let_in_who_has_not_studied(
    new_app, api, has_studied, is_admitted, queued
):
    app = new_app(**telegram_settings(api))
    chat = Chat(app, str(ANN))
    await chat.say("/settings reminder 19:00")
    if has_studied:
        await chat.say("我喜欢茶")
    dispatcher = app.telegram().dispatcher
    dispatcher.lanes.put = lambda row: None
    await dispatcher.post_notices(chat.now.replace(hour=19), lambda key: is_admitted)
    assert len(queues.waiting(app.database.reader)) == queued
