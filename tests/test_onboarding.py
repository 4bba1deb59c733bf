"""Set-up, placement and reminders."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.activities.tasks import questions
from bot.activities.tasks.card import CardTask
from bot.messages import Incoming
from bot.service import housekeeping
from bot.tutor.commands import COMMANDS
from bot.tutor.notices import reminder_due
from engine.practice import placement
from engine.scheduling import due
from tests.loopback.telegram import text_of
from tests.support.bot import ANN, telegram_settings, until
from tests.support.chat import Chat


async def test_set_up_in_a_few_taps(chat):
    await chat.say("/start")
    await chat.tap("Mandarin")
    await chat.say("taipei")
    await chat.tap("traditional")
    await chat.say("food and travel")
    preferences = chat.record.preferences
    assert (preferences.timezone, preferences.traditional, preferences.interests) == (
        "Asia/Taipei",
        True,
        ("food", "travel"),
    )
    assert "Find my level (2 minutes)" in chat.last.buttons


@pytest.mark.parametrize(
    ("text", "expected"), [("银行", "yínháng"), ("test me", "New word"), ("上海", "Which characters")]
)
async def test_set_up_takes_answers_and_lets_other_text_through(chat, text, expected):
    await chat.say("/start")
    await chat.tap("Mandarin")
    assert expected in await chat.say(text)


@pytest.mark.parametrize("course", ["zh", "en"])
async def test_every_command_works_at_once(new_app, course):
    app = new_app(yidian_admins=",".join(COMMANDS))
    for name in COMMANDS:
        chat = Chat(app, name)
        await chat.say(f"/settings course {course}")
        reply = await chat.say(f"/{name}")
        assert course == "zh" or (reply.text + "".join(reply.buttons)).isascii(), reply


@given(
    st.sampled_from([f"/{name} " for name in COMMANDS] + ["", "1:", "/why dispute ", "/settings age ", "/forget yes "]),
    st.text(max_size=12) | st.text("0² -w_茶", max_size=5),
)
async def test_any_button_data_gets_a_reply(new_app, prefix, rest):
    chat = Chat(app := new_app(yidian_admins="ann"))
    assert (await chat.send(button=prefix + rest)).text
    await app.close()


def placed(level, guesses, rng):
    """A learner who knows most words up to their level and some beyond, and now and then slips."""
    answers, depth = [], rng.uniform(0.8, 0.99)
    while (asked := placement.next_level(answers)) is not None:
        knows = rng.random() < (
            depth if asked <= level else 0.3 if asked == level + 1 and level else 0.05 * bool(level)
        )
        answers.append((asked, rng.random() > 0.02 if knows else rng.random() < 0.25 if guesses else None))
    return placement.placed_level(answers)


@pytest.mark.parametrize("guesses", [False, True])
@pytest.mark.parametrize("level", range(7))
def test_placement_lands_within_a_level_and_guessing_does_not_pay(level, guesses):
    rng = Random(level)
    results = [placed(level, guesses, rng) for _ in range(300)]
    assert sum(abs(result - level) <= 1 for result in results) >= 0.95 * len(results)
    assert sum(results) / len(results) <= level + 0.2


async def test_placement_declares_and_a_review_puts_it_right(chat):
    await chat.say("/placement")
    while "Don't know" in chat.last.buttons:
        word = chat.app.lexicon.by_id(chat.activity.asked[-1])
        await chat.send(button=chat.last.buttons[questions.label(word) if word.hsk <= 2 else "Don't know"])
    assert "HSK 2" in chat.last
    await chat.say("yes")
    assert len(due.known(chat.record)) == 497 and "0 of 497 known" in await chat.say("/hsk 2")
    await chat.put(CardTask(item=chat.card("茶").item, kind="word"))
    await chat.tap("Don't know")
    assert "茶" not in due.known(chat.record) and chat.card("茶").queue == "review"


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
    assert len(api.sent[ANN]) == 1 and "Next time (tiny): meet 你好" in text_of(api.sent[ANN])
