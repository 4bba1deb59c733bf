"""The course: its day, its units, and the learner's own."""

from pathlib import Path

import pytest

from engine.path import decks, sentences, units
from engine.path.place import Place
from engine.reports.path import whole_path
from engine.scheduling import cards, due, goals
from engine.store import events
from tests.support.chat import Chat
from tests.support.follower import Follower
from tests.support.student import answer_rightly, finish, give

FIRST, SECOND, THIRD = list(units.files())[:3]


def unit_of(chat):
    return Place(chat.record).unit


def words_of(*unit_ids):
    return [word for one in unit_ids for word in units.unit(one).words]


def served(chat):
    return [event.data["content"] for event in reversed(events.latest(chat.record, "content_served", -1))]


async def through_a_unit(chat):
    await chat.say("/settings minutes 120")
    unit = unit_of(chat)
    while unit_of(chat) == unit:
        await chat.say("/continue")
        await finish(chat)


async def test_set_up_asks_for_minutes_and_one_button_leads_through_the_first_day(chat):
    assert "How many minutes" in await chat.say("/start interests skip")
    await chat.say("about 10 minutes")
    assert chat.record.preferences.minutes == 10
    opening = await chat.tap("Continue")
    assert "Every syllable has a tone" in opening and "Wǒ jiào Ānnà." in opening
    met = await finish(chat)
    assert [task.task for task in met[:2]] == ["choice", "meet"]
    assert "我叫安娜" in met[2].met_in
    while "Continue" in chat.last.buttons:
        await chat.tap("Continue")
        await finish(chat)
    assert [kind for kind in served(chat) if kind != "phrase"][:3] == ["unit text", "unit use", "unit pattern"]
    assert "That's all for today" in chat.last and "Remind me at 19:00" in chat.last.buttons
    assert 'part 2 of "Hello"' in chat.last
    assert due.met(chat.record) >= set(units.unit(FIRST).parts[0].words)


async def test_with_audio_a_text_is_heard_in_two_voices_and_asked_about_before_it_is_seen(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    heard = await chat.say("/continue")
    assert heard.media("audio") and "我叫安娜" not in heard and "What does Anna tell him?" in heard
    unit = units.unit(FIRST)
    assert {text for text, _ in edge.spoken} >= {line.text for part in unit.parts[:2] for line in part.lines}
    assert len({units.cast().voices[line.speaker] for line in unit.parts[0].lines}) == 2
    assert "Xiaochuan: 我叫小川" in await answer_rightly(chat)


async def test_a_text_that_was_left_halfway_is_not_new_again_and_its_words_still_come(chat):
    await chat.say("/continue")
    await chat.say("/stop")
    again = await chat.say("/continue")
    assert "New word: 你好" in again and "suitcase" not in again
    assert "I'm called Anna." in await chat.say(f"/path english {FIRST} 0")


async def test_only_a_scene_played_unaided_shows_a_goal(chat):
    await through_a_unit(chat)
    assert "You have shown it" in chat.last
    assert (await chat.say("/progress")).text.startswith("What you have shown:\n• I can greet")
    await chat.say(f"/path scene {SECOND}")
    while chat.last.activity:
        await chat.tap("Show answer")
    assert "will come back" in chat.last
    assert [Place(chat.record).state(one) for one in (FIRST, SECOND, THIRD)] == ["shown", "done", "current"]
    shown = await chat.say("/path")
    assert Path(shown.media("image")[0]).stat().st_size and "unit 3 of 24 in HSK 1" in shown


async def test_a_learner_is_placed_by_their_words_and_is_taught_those_that_they_lack(chat):
    lacking, *known = words_of(FIRST, SECOND)
    chat.know(known)
    assert unit_of(chat).id == THIRD
    assert lacking in await chat.say("/continue")
    report = whole_path(chat.record)
    assert report["current"] == THIRD and report["units"][0]["state"] == "known"
    assert "我叫安娜。" in report["units"][0]["lines"]


async def test_review_alone_takes_the_units_words_and_leaves_no_gap_in_the_story(chat):
    await chat.say("/continue")
    await finish(chat)
    await chat.say("/review")
    taught = [chat.app.lexicon.by_id(task.item).hanzi for task in await finish(chat) if task.task == "meet"]
    assert taught == units.unit(FIRST).parts[1].words[:2]
    chat.wait(days=40)
    chat.know(words_of(SECOND))
    await through_a_unit(chat)
    assert unit_of(chat).id == SECOND


@pytest.mark.parametrize("mistakes", [1, 3])
async def test_testing_out_passes_over_words_and_patterns_and_proves_nothing(chat, mistakes):
    await chat.say("this is too easy")
    await chat.tap("Test out")
    missed = chat.activity.untested[0]
    for _ in range(mistakes):
        await give(chat, {"action": f"pick {(chat.task.right + 1) % 4}"})
    await finish(chat)
    assert unit_of(chat).id == (SECOND if mistakes == 1 else FIRST)
    assert chat.count("cards", "queue = 'declared'") == (11 if mistakes == 1 else 0)
    assert cards.get(chat.record, missed) is None and chat.count("validations") == 0
    assert next(Place(chat.record).next_patterns()) == unit_of(chat).patterns[0]


async def test_any_unit_can_be_chosen_and_those_jumped_over_come_later(chat):
    await chat.say("/path 2")
    await chat.tap("3")
    await chat.tap("Go to it")
    assert unit_of(chat).level == 2
    assert unit_of(chat).title.text in await chat.tap("Continue")
    assert Place(chat.record).state(FIRST) == "ahead"
    assert "no unit" in await chat.say("/path xyzzy")


@pytest.mark.parametrize("is_right", [True, False])
async def test_a_sentence_stands_for_its_due_words_and_a_miss_brings_their_cards(chat, is_right):
    chat.know(words_of(*list(units.files())[:8]), days_ago=(400, 399))
    await chat.say("/settings minutes 30")
    await chat.say("/continue")
    task = chat.task
    before = due.backlog(chat.record, "zh")
    assert task.replaces_cards and len(task.words) > 1
    await give(chat, {"action": f"pick {(task.right + (not is_right)) % 3}"})
    assert before - due.backlog(chat.record, "zh") == (len(task.words) if is_right else 0)
    on_cards = {one.item for one in chat.activity.tasks if one.task == "card"}
    assert on_cards.isdisjoint(task.words) if is_right else on_cards >= set(task.words)


async def test_a_backlog_makes_the_day_lighter_and_no_longer_and_a_goal_is_said_not_to_fit(chat):
    chat.know(words_of(*list(units.files())[:20]), days_ago=(400, 399, 398))
    chat.know(["你好"], days_ago=(1,))
    await chat.say("/settings minutes 10")
    await chat.say("/goal hsk 4 in 2 months")
    plan = await chat.say("/today")
    assert "New words wait" in plan and "does not fit 10 minutes" in plan
    assert any(label.startswith("Move it to") for label in plan.buttons)
    day = await Follower(chat, seed=1).live_a_day()
    assert 8 <= day.seconds / 60 <= 12
    assert set(served(chat)) == {"reviews"}


async def test_coming_back_gets_a_welcome_and_a_light_day(chat):
    await chat.say("/settings minutes 15")
    follower = Follower(chat, seed=2)
    await follower.live_a_day()
    met = due.met(chat.record)
    chat.wait(days=20)
    assert "Welcome back" in await chat.say("/today")
    assert (await follower.live_a_day()).seconds < 11 * 60
    assert due.met(chat.record) == met
    await follower.live_a_day()
    assert due.met(chat.record) > met


async def test_a_fortnight_fits_its_minutes_and_presents_nothing_as_new_twice(chat):
    await chat.say("/settings minutes 8")
    follower = Follower(chat, seed=3)
    days = [await follower.live_a_day() for _ in range(14)]
    assert sum(6.4 <= day.seconds / 60 <= 9.6 for day in days) >= 12
    assert len(set(follower.texts)) == len(follower.texts) >= 6
    assert due.met(chat.record) <= set(words_of(*list(units.files())[:6]))


async def test_a_deck_takes_turns_with_the_path_and_can_be_paused_or_put_first(chat):
    await chat.say("// Zoo\n" + "\n".join(word.hanzi for word in chat.app.lexicon.by_topic("animals")[:40]))
    await chat.say("/settings minutes 8")
    follower = Follower(chat, seed=4)

    async def kinds_of_new_words(days):
        before = len(served(chat))
        for _ in range(days):
            await follower.live_a_day()
        return {kind for kind in served(chat)[before:] if kind in ("own words", "unit text")}

    assert await kinds_of_new_words(2) == {"own words", "unit text"}
    await chat.say("/path decks")
    assert "paused" in await chat.tap("1: pause")
    assert "own words" not in await kinds_of_new_words(3)
    await chat.say("/path decks")
    await chat.tap("1: put first")
    assert await kinds_of_new_words(3) == {"own words"}


async def test_a_trip_with_a_date_becomes_a_unit_that_goes_first_and_ends_in_role_plays(chat):
    await chat.say("I'm travelling to Chengdu on 5 March, help me get ready")
    assert "its 15 words" in await chat.tap("Get ready by 2027-03-05")
    (deck,) = decks.of_learner(chat.record)
    assert deck.comes_before_the_path
    await chat.say("/settings minutes 20")
    await Follower(chat, seed=5).live_a_day()
    assert served(chat)[0] == "own words" and "scenario" in served(chat)
    assert "until 2027-06-01" in await chat.say("/goal job interview on 1 June")
    assert chat.record.preferences.occasions["job interview"].scenarios == ("job-interview",)


async def test_a_failed_section_shapes_the_next_days(chat):
    chat.know(words_of(*list(units.files())[:8]))
    await chat.say("/exam 1 reading")
    while chat.last.activity:
        await chat.tap("Skip")
    chat.wait(days=1)
    assert "Reading, after your last paper" in await chat.say("/today")
    assert due.backlog(chat.record, "zh")


async def test_a_drills_words_do_not_become_cards(chat):
    await chat.say("/grammar money anyway")
    await finish(chat)
    assert chat.count("cards") == 0
    assert goals.words_left(chat.record, 1) == 300


def test_wrong_meanings_differ_from_the_right_one(chat):
    chat.know(words_of(*list(units.files())[:24]))
    stock = sentences.Stock(Place(chat.record), Follower(chat, 0).rng)
    assert len(stock.fresh) > 200
    for sentence in stock.fresh[:60]:
        meanings = [sentence.speech.english, *stock.wrong_meanings(sentence)]
        assert len(set(meanings)) == 3


@pytest.mark.parametrize("text", ["Chengdu on 3 March", "I'm going to Xi'an on 9 April"])
async def test_a_date_with_no_level_is_offered_as_an_occasion(chat, text):
    await chat.say(text)
    await chat.tap("Get ready")
    assert list(chat.record.preferences.occasions) == ["trip"]
