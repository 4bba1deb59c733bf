"""Questions, requests and remarks, in mid-task and not, with no model."""

from typing import get_args

import pytest

from bot.meaning.embedding import head
from bot.meaning.meanings import Kind
from bot.tasks.card import CardTask
from bot.tasks.meet import MeetTask
from bot.tasks.produce import ProduceTask
from bot.tutor.requests import REQUESTS
from engine.content import basics, confusables
from engine.courses.judging import Target
from tests.support import sounds
from tests.support.chat import Chat
from tests.support.student import answer_rightly, finish


async def ask_about(chat, hanzi, kind, **more):
    chat.know([hanzi], days_ago=(9, 7))
    return await chat.put(CardTask(item=chat.app.lexicon.get(hanzi).id, kind=kind, **more))


async def test_a_question_on_a_new_word_is_not_got_it(chat):
    await chat.put(MeetTask.of(chat.app.lexicon.get("猫"), False))
    reply = await chat.say("how do I say taxi?")
    assert "出租车" in reply
    assert "Got it" in reply.buttons
    assert chat.task.task == "meet"


@pytest.mark.parametrize(
    ("hanzi", "text"), [("多少", "how much"), ("为什么", "why?"), ("帮助", "help"), ("停", "stop"), ("提示", "hint")]
)
async def test_an_answer_that_looks_like_a_request_is_right(chat, hanzi, text):
    await ask_about(chat, hanzi, "meaning")
    assert (await chat.say(text)).text.startswith("✓")


@pytest.mark.parametrize("text", ["umm, is it ping2guo3?", "i think its 苹果", "是苹果吗", "xiangjiao no wait 苹果"])
async def test_hesitation_is_not_part_of_an_answer(chat, text):
    await ask_about(chat, "苹果", "word")
    assert (await chat.say(text)).text.startswith("✓")


@pytest.mark.parametrize(("question", "grade"), [("how do i say apple", 2), ("how do i say banana", 4)])
async def test_an_answer_that_gives_the_card_away_counts_as_help(chat, question, grade):
    await ask_about(chat, "苹果", "word")
    await chat.say(question)
    await chat.say("苹果")
    assert chat.card("苹果").recall.grades[-1] == grade


@pytest.mark.parametrize(("question", "helped"), [("whats the word for tomorrow", 1), ("whats the word for cat", 0)])
async def test_so_does_a_word_of_the_sentence(chat, question, helped):
    await chat.put(ProduceTask(cue="Say it.", target=Target(answer="我明天去。")))
    await chat.say(question)
    await chat.say("我明天去")
    assert chat.count("attempts", f"help = {helped}") == 1


async def test_why_in_a_scene_is_answered_and_the_step_stays(chat):
    chat.know_first(300)
    await chat.say("/scenario cafe")
    before = chat.activity.place
    reply = await chat.say("why can't I use 是?")
    assert "pattern" in reply
    assert "Your turn" in reply
    assert (chat.activity.place, chat.task.rung, chat.count("attempts")) == (before, 0, 0)


async def test_why_after_a_miss_shows_its_evidence(chat):
    await ask_about(chat, "苹果", "word")
    await chat.say("香蕉")
    assert "the dictionary" in await chat.say("why was that wrong")
    assert "苹果" in await chat.say("what did I get wrong today?")


async def test_skipping_moves_no_schedule(chat):
    await ask_about(chat, "苹果", "word")
    before = chat.card("苹果")
    assert "Skipped" in await chat.say("skip this one")
    assert chat.card("苹果") == before


async def test_more_examples_are_new_ones_on_the_last_word(chat):
    await chat.say("/word 喜欢")
    first = await chat.say("give me more examples")
    second = await chat.say("more examples please")
    sentences = [line for reply in (first, second) for line in reply.text.splitlines()[:-1] if "喜欢" in line]
    assert len(set(sentences)) == len(sentences) == 6


async def test_tiredness_lightens_this_round_and_the_next_but_not_tomorrows(chat):
    chat.know_first(40, days_ago=(30, 27))
    await chat.say("/review")
    await chat.say("I'm tired, make it easier")
    assert [task.kind for task in chat.activity.tasks] == ["meaning"] * 3
    await finish(chat)
    await chat.tap("More")
    assert [task.kind for task in chat.activity.tasks] == ["meaning"] * 4
    chat.wait(days=1)
    assert "8 reviews" in await chat.say("/review")


async def test_harder_asks_for_production(chat):
    chat.know_first(12, days_ago=(30, 27))
    await chat.say("this is too easy")
    await chat.tap("Review")
    assert "meaning" not in [task.kind for task in chat.activity.tasks if task.task == "card"]


async def test_a_trip_with_no_date_is_asked_for_one(chat):
    assert "When do you leave" in await chat.say("I'm going on a trip to Chengdu, prepare me")
    assert "until 2027-04-10" in await chat.say("10 April")


async def test_any_topic_has_words_and_a_named_scene_is_not_swapped_in_silence(chat):
    assert "火锅" in await chat.say("/review hotpot")
    assert "nearest" in await chat.say("/scenario ordering coffee for six people")
    assert "nearest" not in await chat.say("/scenario cafe")


async def test_every_note_on_confusable_words_is_found(chat):
    assert len(confusables.notes()) >= 80
    for note in confusables.notes():
        reply = await chat.say(f"{note.words[0]} vs {note.words[1]}")
        assert " / " in reply.text.splitlines()[0], note.words


async def test_an_english_answer_about_a_test_is_no_request(chat):
    await chat.say("/settings course en")
    await chat.say("/scenario en-extension")
    await chat.say("I have a test tomorrow and a story to read")
    assert chat.count("attempts") == 1
    await chat.say("what does deadline mean?")
    assert chat.count("attempts") == 1


async def test_the_closing_line_follows_the_turn_or_else_names_the_paths_next_step(chat):
    assert "use 猫" in await chat.say("/word 猫")
    assert 'part 1 of "Hello"' in await chat.say("/undo")
    chat.know_first(60, days_ago=(300, 297))
    assert "your reviews" in await chat.say("/undo")
    assert "Next time" not in await chat.say("/start")


async def test_with_no_path_the_closing_line_varies(chat):
    for line in ("/settings course en", "/add giraffe", "/add recipe"):
        await chat.say(line)
    assert len({(await chat.say("/undo")).text.splitlines()[-1] for _ in range(4)}) == 4


async def test_a_long_text_is_said_to_be_unchecked(chat):
    reply = await chat.say("我今天很高兴。" * 6 + "我不有书。")
    assert "haven't checked" in reply
    assert "I would change 1 thing" in await chat.tap("Check it")


async def test_a_round_goes_on_after_any_aside(chat):
    chat.know_first(30, days_ago=(30, 27))
    await chat.say("/review")
    for aside in ("thanks", "二 vs 两", "is mandarin hard?", "how am i doing", "say it again", "check this: 我不有书"):
        assert (await chat.say(aside)).activity == "review"
        await answer_rightly(chat)


async def test_an_unclear_message_gets_its_nearest_meanings_as_buttons(chat, monkeypatch):
    monkeypatch.setattr("bot.meaning.understand.ENOUGH", 2)
    await ask_about(chat, "苹果", "word")
    assert "didn't take that as your answer" in await chat.say("how do I say lighthouse")
    assert "灯塔" in await chat.tap("How to say it: lighthouse")
    assert chat.count("attempts") == 0


async def test_a_commands_question_outlasts_an_aside_and_a_voice_note(chat, tmp_path):
    await chat.say("/break")
    assert "How many days" in await chat.say("how do I say holiday")
    await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))
    assert "No reminders until" in await chat.say("7")


async def test_a_spoken_answer_completes_a_command(new_app, model, tmp_path):
    chat = Chat(new_app(**model.settings, yidian_stt="openai"))
    model.transcript["text"] = "Two weeks."
    await chat.say("/break")
    assert "No reminders until 2027-03-16" in await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))


async def test_interests_with_brackets_finish_set_up(chat):
    await chat.say("/start script simplified")
    assert "minutes" in await chat.say("games (Minecraft, chess), cooking (mostly Sichuan food), and how planes fly")
    assert chat.record.preferences.interests == (
        "games (minecraft, chess)",
        "cooking (mostly sichuan food)",
        "how planes fly",
    )


async def test_requests_in_a_lesson_reach_no_summary(chat):
    await chat.say("/english")
    for text in ("hint", "slower", "skip"):
        await chat.say(text)
    summary = await chat.say("/stop")
    assert not any(word in summary for word in ("hint", "slower", "skip"))
    assert chat.count("attempts") == 0


def test_the_table_and_the_head_know_the_same_kinds():
    assert set(REQUESTS) == set(get_args(Kind)) == set(head("requests").labels) - {"guess", "try", "talk"}
    assert set(head("basics").labels) == {"", *basics.answers()}


async def test_what_a_written_answer_offers_works(chat):
    for command in {basic.command for basic in basics.answers().values()} - {""}:
        reply = await chat.say(command)
        assert "I don't know /" not in reply and "I have no drill" not in reply, command


@pytest.mark.parametrize(
    ("written", "reply"),
    [
        ("2027年6月1日", "2027-06-01"),
        ("6月1日", "2027-06-01"),
        ("sept 5", "2027-09-05"),
        ("next month", "2027-04-30"),
        ("25/6/2027", "2027-06-25"),
        ("5/6/2027", "Do you mean 2027-05-06 or 2027-06-05?"),
    ],
)
async def test_a_date_is_read_as_people_write_it(chat, written, reply):
    assert reply in await chat.say(f"/goal hsk 1 by {written}")
