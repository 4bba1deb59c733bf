"""A pupil's lessons over several days, and what their parent is told."""

import re

import pytest

from engine.scheduling import due
from engine.store import lessons
from tests.bot.features.lesson.test_lesson import take_lesson
from tests.loopback.speech import phrase
from tests.support import sounds
from tests.support.chat import Chat

CLEAN = [
    "I like flying my plane in the park with my brother, and we usually stay there until it gets dark.",
    "My mother cooked noodles for us last night, and after dinner we watched a long film about some wild animals.",
]
IN_THE_PRESENT = "Yesterday I go to the park with my brother and my dog, and it was a very nice warm day."


@pytest.fixture
async def pupil(chat):
    await chat.say("/settings course en")
    return chat


async def test_twenty_words_a_turn_are_most_of_the_talk_and_an_error_is_followed_until_it_is_gone(pupil):
    summaries = []
    for turns in ([*CLEAN, IN_THE_PRESENT], CLEAN, CLEAN, CLEAN):
        summaries.append(await take_lesson(pupil, turns))
        pupil.wait(days=1)
    assert min(summary.shares["main"] for summary in summaries) >= 0.6
    assert [summary.focus and summary.focus.rule for summary in summaries] == ["past-tense"] * 3 + [None]
    assert summaries[2].focus.is_gone
    assert "Today, take care with past tense." in "".join(reply.text for _, reply in pupil.log)
    assert pupil.count("assignments") == 1
    assert any(label.startswith("Hand") for label in (await pupil.say("/today")).buttons)


@pytest.mark.parametrize(
    ("said", "recast", "said_back"),
    [
        ("For lunch I had a apple today.", '"an apple"', "an apple"),
        ("I not do homework in the evening.", '"I did not do homework" for the past', "I did not do homework"),
    ],
)
async def test_a_recast_is_a_phrase_with_no_guess_and_can_be_said_back(pupil, said, recast, said_back):
    await pupil.say("/english")
    assert recast in await pupil.say(said)
    question = pupil.activity.question
    await pupil.tap("Say it back")
    assert (await pupil.say(said_back)).text == f"Yes, that's it. {question}"
    assert pupil.count("attempts") == 1


async def test_words_that_are_asked_for_become_cards(pupil):
    await pupil.say("/english")
    await pupil.say("what does curious mean?")
    await pupil.say("I like my 风筝 because it can fly very high.")
    assert {card.text for card in due.waiting(pupil.record, "en", 9)} == {"curious", "kite"}


async def test_turns_are_spoken_and_a_lesson_is_timed(new_app, azure, edge, tmp_path):
    pupil = Chat(new_app(**azure.as_azure | edge.as_edge, yidian_stt="azure"))
    assert (await pupil.say("/english")).media("audio")
    note = await sounds.saved(tmp_path, sounds.buzz(6))
    for _ in range(5):
        azure.phrases, azure.audio_bytes = [phrase(CLEAN[0])], 0
        await pupil.send(70, voice=note)
    assert "words a minute" in await pupil.say("/stop")
    assert lessons.taken(pupil.record)[0][1].delivery.words == 100


async def test_a_parent_sets_up_and_asks_in_chinese(chat):
    parent = Chat(chat.app, "teacher")
    assert "/invite" in (await parent.say("你好，我想给我儿子设置英语课")).buttons.values()
    assert "时区" in await chat.say("你好，我想给我儿子设置英语课")
    await chat.say("/settings name 小明")
    for _ in range(3):
        await chat.say("/english")
        await chat.say("/stop")
    await take_lesson(chat, [*CLEAN, IN_THE_PRESENT])
    parent.now = chat.now
    report = (await parent.say("我儿子这周学得怎么样？")).messages[0]
    assert "1 节" in report["text"] and "过去时" in report["text"] and report["image"]
    assert not re.search("(?<![/a-z])[A-Za-z]{2}", report["text"])
    assert "HSK" in await parent.say("/audit ann") and not parent.last.media("file")
