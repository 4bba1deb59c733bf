"""A goal, the day's plan, sorting, a break, and a start at the learner's own level."""

from collections import Counter
from datetime import timedelta

import pytest

from bot.tutor.notices import reminder_due
from engine.content import library
from engine.content.grammar import SYLLABUS_ROWS
from engine.reports import hsk
from engine.scheduling import due, goals
from tests.support.chat import Chat
from tests.support.follower import Follower
from tests.support.student import answer_rightly, finish


async def place_at(chat, level):
    await chat.say("/placement")
    while "Don't know" in chat.last.buttons:
        word = chat.app.lexicon.by_id(chat.activity.asked[-1])
        await (chat.say(word.gloss.split(";")[0]) if word.hsk <= level else chat.tap("Don't know"))
    await chat.tap("Yes")


@pytest.mark.parametrize("said", ["hsk 1 by 2027-04-30", "HSK1 by April", "1 in 60 days", "hsk 1 by 30th April 2027"])
async def test_a_goal_gives_a_pace_and_its_cost(chat, said):
    reply = await chat.say(f"/goal {said}")
    assert "HSK 1 by 2027-04-30. On track, with 300 words to go" in reply
    assert "6 new words and about" in reply and "not realistic" not in reply


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("hsk 6 in 1 month", "not realistic"),
        ("hsk 9 in 1 year", "from 1 to 6"),
        ("hsk 2 by 2020-01-01", "after today"),
        ("hsk 2 by soon", "could not read that date"),
        ("99 words", "between 1 and 40"),
        ("fluent", "Try /goal"),
    ],
)
async def test_a_goal_that_cannot_be_says_why(chat, said, answer):
    assert answer in await chat.say(f"/goal {said}")


async def test_more_minutes_buy_more_words(chat):
    met = []
    for minutes in (10, 30):
        learner = Chat(chat.app, f"in {minutes}")
        await learner.say(f"/goal {minutes} minutes a day")
        await Follower(learner, seed=0).live_a_day()
        met.append(learner.count("cards"))
    assert 0 < 2 * met[0] <= met[1]


async def test_continue_leads_through_the_day_at_the_goals_pace(chat):
    await chat.say("/goal hsk 1 in 30 days")
    await chat.say("/today")
    papers_offered = 0
    while "Continue" in chat.last.buttons:
        if "practice paper" in await chat.tap("Continue"):
            papers_offered += 1
            await chat.tap("Not today")
        await finish(chat)
    assert papers_offered == 1
    assert goals.met_today(chat.record) == 12
    assert "On track" in await chat.say("/progress")
    chat.wait(days=10)
    assert "Behind" in await chat.say("/progress")
    await chat.say("/goal off")
    assert goals.pace(chat.record) is None


async def test_a_backlog_slows_a_pace_and_says_so(chat):
    await chat.say("/goal 10 words")
    chat.know_first(60, days_ago=(40,))
    assert "fewer new words" in await chat.say("/review")
    assert "3 new words" in chat.last


async def test_a_break_spreads_its_backlog_and_rests_the_reminder(chat):
    chat.know_first(70, days_ago=(40,))
    await chat.say("/settings reminder 10:00")
    assert "70 reviews are spread" in await chat.say("/break 1 week")
    assert due.forecast(chat.record, 15)["recall"] == [0] * 8 + [10] * 7
    assert [reminder_due(chat.record.learner, chat.now + timedelta(days, hours=2)) for days in (3, 8)] == [False, True]


async def test_sorting_declares_what_is_not_tapped(chat):
    await chat.say("/sort 2")
    unknown, known = map(chat.app.lexicon.by_id, chat.activity.words[:2])
    assert f"✗ {unknown.hanzi}" in str(await chat.tap(unknown.hanzi))
    await chat.tap("I know the rest")
    assert known.id not in chat.activity.words
    assert (chat.card(unknown.hanzi).queue, chat.card(known.hanzi).queue) == ("new", "declared")
    assert "11 words are known on your word, and 1 will" in await chat.tap("Stop")


async def test_placement_places_patterns_scenes_and_reading_and_the_audit_reads_sensibly(chat):
    await place_at(chat, 4)
    assert "known or declared" in await chat.say("/hsk 4")
    coverage = hsk.audit_of(chat.record, "1", "2025").coverage
    assert (coverage.characters.total, coverage.characters.known) == (246, 0) and coverage.characters.declared > 240
    await chat.say("/scenario")
    assert chat.activity.card.level >= 4
    await chat.say("/grammar")
    assert library.grammar()[chat.activity.tasks[-1].target.grammar].level == 5
    assert "pages" in await chat.say("/library next")
    assert "page 1 of" in await chat.tap("Read")


async def test_patterns_are_found_and_listed_up_to_hsk_6(chat):
    assert "既然" in await chat.say("/grammar 既然")
    await chat.say("/stop")
    assert "HSK 6 patterns, 1 to 10" in await chat.say("/grammar list 6")
    assert "11 to 20" in await chat.tap("Next")


@pytest.mark.parametrize("level", range(1, 7))
def test_the_points_cover_the_syllabus(level):
    rows = {row for point in library.grammar().values() for row in point.rows if row.startswith(f"{level}.")}
    assert rows <= {f"{level}.{number + 1}" for number in range(SYLLABUS_ROWS[level])}
    assert len(rows) >= 0.85 * SYLLABUS_ROWS[level]


async def test_a_line_passed_with_show_answer_does_not_return_round_after_round(chat):
    chat.know_first(120)
    lines = Counter()
    for _ in range(12):
        chat.wait(hours=13)
        await chat.say("/review")
        while chat.last.activity:
            if chat.task.task == "produce" and "Show answer" in chat.last.buttons:
                lines[chat.task.target.answer] += 1
                await chat.tap("Show answer")
            else:
                await answer_rightly(chat)
    assert len(lines) >= 4 and set(lines.values()) == {1}
