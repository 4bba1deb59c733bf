"""Practice papers."""

from collections import Counter

import pytest

from engine.lexicon.grading import beyond_level
from engine.practice import sittings
from tests.support.chat import Chat

SECTIONS = ["listening", "reading", "writing"]


def open_item(chat):
    sitting = sittings.load(chat.record, chat.activity.key)
    return sitting.items[len(sitting.responses)]


async def answer(chat, rightly=True, seconds=6):
    item = open_item(chat)
    if item.options:
        return await chat.tap("ABCD"[(item.options.index(item.answer) + (not rightly)) % len(item.options)], seconds)
    return await chat.say(item.answer if rightly else "错", seconds)


@pytest.mark.parametrize("level", range(1, 7))
def test_keys_are_even_and_a_second_sitting_differs_and_keeps_to_the_level(lexicon, level):
    first, second = (sittings.set_paper(lexicon, "paper-", level, SECTIONS, is_resit) for is_resit in (False, True))
    for sitting in (first, second):
        keys = Counter(item.options.index(item.answer) for item in sitting.items if len(item.options) > 2)
        assert max(keys.values()) - min(keys.values()) <= 1
    drawn = [item for item in second.items if item.why not in {one.why for one in first.items}]
    assert len(second.items) == len(first.items) and len(drawn) >= 5
    for item in (item for item in drawn if item.kind == "gap"):
        assert not beyond_level(lexicon, "，".join([item.text.replace("＿＿", item.answer), *item.options]), level)


async def test_a_section_is_marked_only_at_its_end_and_its_misses_are_explained_and_reviewed(chat):
    assert "not official" in await chat.say("/exam 1")
    await chat.tap("Reading")
    missed = open_item(chat)
    during = [await answer(chat, rightly=False)]
    while chat.last.activity:
        during.append(await answer(chat, seconds=70))
    assert not any("✓" in reply or "Not" in reply for reply in during[:-1])
    assert "Reading: 19 of 20, in 22 of 20 min. 2 of those came after the time." in chat.last
    assert missed.why[:20] in await chat.tap("Explain 1 miss")
    await chat.tap("Review the missed words")
    assert chat.card(missed.words[0]).queue == "new"
    assert "Practice paper, HSK 1: reading 19/20" in await chat.say("/hsk 1")
    assert chat.count("validations") == 0


async def test_a_paper_is_resumed_after_other_work_and_the_break_is_not_timed(chat):
    await chat.say("/exam 3 reading")
    await answer(chat)
    await chat.say("/review")
    chat.wait(days=2)
    await chat.say("/exam")
    assert "2 of 30, reading (0 of 30 min)" in await chat.tap("Resume")


async def test_listening_has_two_voices_and_without_audio_is_left_out(new_app, chat, edge):
    assert "leave out the listening" in await chat.say("/exam 2 all")
    assert "1 of 35, reading" in chat.last
    heard = Chat(new_app(**edge.as_edge), "bob")
    assert (await heard.say("/exam 4 all")).media("audio")
    turns = open_item(heard).heard
    assert {voice for voice, _ in turns} == {"woman", "man"} and turns[0][1] not in heard.last
    assert [text for text, _ in edge.spoken] == [text for _, text in turns]
    edge.failure = 503
    assert "paused the paper" in await answer(heard)
    assert "leave out the last 31 listening" in await heard.tap("Leave out")
    assert "33 of 70, reading" in heard.last


async def test_a_failed_call_is_tried_again_and_an_outage_pauses_the_paper_unmarked(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    edge.refused = (1, 3, 4)
    await chat.say("/exam 1 listening")
    assert "2 of 20" in await answer(chat)
    edge.failure = 503
    assert "paused the paper" in await answer(chat)
    assert chat.count("events", "type = 'paper'") == 0
    edge.failure = None
    resumed = await chat.tap("Resume")
    assert "3 of 20" in resumed and resumed.media("audio")


async def test_an_essay_that_is_started_again_is_handed_back(chat):
    await chat.say("/exam 6 writing")
    await chat.say("我觉得读书很重要。")
    assert "我觉得读书很重要。" in await chat.tap("Start it again")


async def test_free_writing_may_be_long_and_gets_feedback_and_no_score(chat):
    await chat.say("/exam 6 writing")
    await chat.say("我不有时间。")
    await chat.tap("Done")
    await chat.say("我觉得读书很重要。" * 50)
    result = await chat.tap("Done")
    assert "no score" in result and " of 2," not in result
    assert "[不]有" in await chat.tap("Feedback on my writing")
