"""Audio in the day's work, episodes, quiet days, and the speaking test."""

from pathlib import Path

import pytest

from bot.tasks.card import CardTask
from bot.tasks.meet import MeetTask
from bot.tasks.speak import SpeakTask
from engine.content import speaking
from engine.speech import audio, fluency
from engine.store import events
from tests.loopback.speech import assessed, phrase, word
from tests.support import sounds
from tests.support.chat import Chat
from tests.support.data import needs_data, recording
from tests.support.follower import Follower
from tests.support.student import answer_rightly, finish


@pytest.fixture
def hearing(new_app, edge):
    return Chat(new_app(**edge.as_edge))


@pytest.fixture
async def note(tmp_path):
    return await sounds.saved(tmp_path, sounds.buzz())


def card(chat, hanzi, kind):
    chat.know([hanzi])
    return CardTask(item=chat.app.lexicon.get(hanzi).id, kind=kind)


async def test_every_day_has_three_sentences_by_ear_though_calls_fail_and_a_quiet_day_has_no_audio(hearing, edge):
    edge.refused = range(10, 10**6, 10)
    await hearing.say("/settings minutes 5")
    follower = Follower(hearing, seed=1)
    assert [(await follower.live_a_day()).heard >= 3 for _ in range(2)] == [True, True]
    quiet = await follower.live_a_day("I can't listen right now")
    assert quiet.seconds > 0 and quiet.played == 0
    assert (await follower.live_a_day()).heard >= 3


async def test_a_heard_sentence_is_not_shown_and_is_slower_at_one_tap(hearing, edge):
    await hearing.say("/continue")
    await finish(hearing)
    assert "Listen. What does it mean?" in await hearing.say("/continue")
    line = hearing.task.audio
    assert line not in hearing.last
    assert len((await hearing.tap("Slow")).media("audio")) == 1
    assert edge.spoken[-1] == (line, "-30%")
    assert line in await answer_rightly(hearing)


async def test_being_unable_to_talk_keeps_a_typed_question_and_holds_for_the_day(chat):
    saying = SpeakTask.of(chat.app.lexicon.get("谢谢"))
    await chat.put(card(chat, "学校", "word"), saying, card(chat, "朋友", "say"))
    assert "No speaking today" in await chat.say("I can't talk now")
    assert [task.kind for task in await finish(chat)] == ["word", "word"]
    await chat.say("/settings speaking on")
    await chat.put(card(chat, "老师", "say"))
    assert chat.task.kind == "say"


async def test_a_setting_outlasts_the_day(hearing):
    await hearing.say("/settings listening off")
    hearing.wait(days=2)
    assert not (await hearing.put(card(hearing, "学校", "dictation"))).media("audio")
    assert (await hearing.say("/listen 学校")).media("audio")


async def test_an_episode_lasts_five_to_ten_minutes_proves_nothing_and_is_made_once(hearing, edge):
    hearing.know(["学校"], days_ago=[30])
    before = hearing.card("学校")
    player, transcript, *_ = (await hearing.say("/listen")).messages
    pcm = await audio.decode(Path(player["audio"]).read_bytes(), 600)
    assert audio.seconds(pcm) >= 300
    assert player["title"] and "学校 school" in transcript["text"] and transcript["spans"]
    assert hearing.card("学校") == before and hearing.count("attempts") == 0
    assert events.latest(hearing.record, "exposure", 1)[0].data["modality"] == "listening"
    calls = len(edge.spoken)
    assert (await hearing.say("/listen")).media("audio") == [player["audio"]] and len(edge.spoken) == calls


async def test_with_no_audio_an_episode_says_so(chat):
    assert "I have no audio" in await chat.say("/listen")


async def test_a_text_of_ones_own_can_be_an_episode(hearing):
    await hearing.say("/read " + "我今天去学校，老师问了我很多问题。" * 40)
    await hearing.say("/page 1 1")
    await hearing.tap("Listen")
    episode = await hearing.tap("An episode")
    assert episode.media("audio")[0].endswith(".mp3") and "Pages 1 to" in episode


async def test_partners_and_examples_can_be_heard(hearing, edge):
    await hearing.say("/scenario")
    for _ in range(sum(task.task == "teach" and task.waits for task in hearing.activity.tasks)):
        await answer_rightly(hearing)
    assert edge.spoken[-1][0] == hearing.task.partner
    await hearing.say("/stop")
    entry = await hearing.say("/word 学校")
    assert (await hearing.tap("Hear the example")).media("audio")
    assert edge.spoken[-1][0] in entry


async def test_a_sound_lesson_plays_before_it_tests(hearing, edge):
    lesson = await hearing.say("/sounds tones")
    assert lesson.text.index("Listen first") < lesson.text.index("Which did you hear?")
    assert len(edge.spoken) >= len(hearing.task.labels) == 4


async def test_azure_is_held_to_the_reading_of_a_word_that_has_several(new_app, azure, edge):
    chat = Chat(new_app(**azure.as_azure, **edge.as_edge))
    hang = next(one for one in chat.app.lexicon.readings("行") if one.pinyin == "hang2")
    await chat.say(f"/listen {hang.id}")
    assert '<phoneme alphabet="sapi" ph="hang 2">行</phoneme>' in azure.markup[0]
    azure.failure = "drop"
    assert "Heard in" in await chat.say(f"/listen {chat.app.lexicon.get('长').id}")


@needs_data
async def test_a_word_said_from_memory_is_remembered_even_if_its_tone_needs_work(chat):
    await chat.put(card(chat, "实际", "word"))
    assert "doesn't count" in await chat.send(voice=recording("面包"))
    reply = await chat.send(voice=recording("世纪"))
    assert "shí is tone 2 here" in reply and "You remembered the word" in reply and "✓" not in reply
    assert chat.card("实际").speech.grades == [2]
    assert chat.count("attempts", "outcome = 'right'") == 1


async def test_a_new_word_that_is_said_aloud_is_listened_to(chat, note):
    await chat.put(MeetTask.of(chat.app.lexicon.get("下雨"), twice=False))
    assert "record it again" in await chat.send(voice=note)
    assert chat.task.task == "meet"


async def test_a_spoken_scene_ends_with_one_of_its_phrases(new_app, azure, note):
    chat = Chat(new_app(**azure.as_azure, yidian_tts="off", yidian_stt="azure"))
    await chat.say("/scenario")
    answers = []
    while chat.last.activity == "scenario":
        assert len(answers) < 30, chat.last
        answers.append(chat.activity.tasks[-1].target.answer)
        azure.phrases = [phrase(answers[-1])]
        await (chat.send(voice=note) if chat.task.task == "produce" else answer_rightly(chat))
    assert chat.last.activity == "speak" and chat.task.text in "".join(answers)


async def test_free_speech_gets_its_pace_its_pauses_and_corrections_but_no_tones(new_app, azure, tmp_path):
    chat = Chat(new_app(**azure.as_azure, yidian_tts="off", yidian_stt="azure"))
    assert "speaking test" in await chat.say("/exam 4")
    await chat.tap("Speaking test")
    assert "for your voice" in await chat.say("我昨天去了商店。")
    azure.phrases = [phrase("我昨天不有去商店，我在家看书。")]
    note = await sounds.saved(tmp_path, sounds.buzz(2) + sounds.silence(2) + sounds.buzz(2))
    reply = await chat.send(voice=note)
    assert "6 of your 40 seconds" in reply and "or more: 1." in reply and "没有" in reply and "Tones" not in reply
    for _ in range(4):
        await chat.tap("Skip")
    assert "Pace: 1" in chat.last


async def test_a_repeated_sentence_is_heard_first_and_judged_by_the_assessors(new_app, azure, edge, note):
    chat = Chat(new_app(**azure.as_azure, **edge.as_edge))
    sentence, _ = speaking.papers(3)[0].repeat[0]
    asked = await chat.say("/exam 3 speaking")
    assert asked.media("audio") and sentence not in asked
    azure.phrases = [assessed(word(sentence[:-1], 95), accuracy=95)]
    assert sentence in await chat.send(voice=note)
    assert azure.contexts and chat.activity.place == 1
    assert (chat.count("attempts"), chat.count("cards")) == (1, 0)
    assert "begins at HSK 3" in await chat.say("/exam 2 speaking")


@pytest.mark.parametrize("level", speaking.LEVELS)
def test_the_papers_have_the_tests_parts(level):
    shapes = {tuple(map(len, (one.repeat, one.retell, one.pictures, one.questions))) for one in speaking.papers(level)}
    assert shapes == {(8, 0, 5, 2) if level == 3 else (0, 2, 1, 2)}


def test_silence_around_speech_is_neither_time_nor_a_pause():
    went = fluency.measure(
        sounds.silence(3) + sounds.buzz(2) + sounds.silence(0.4) + sounds.buzz(1) + sounds.silence(3)
    )
    assert went.pauses == [] and went.seconds == pytest.approx(3.4, abs=0.2)


async def test_a_hint_on_a_task_with_no_word_is_not_about_an_earlier_one(chat):
    await chat.say("/word 学校")
    await chat.say("/exam 5 speaking")
    assert "xuéxiào" not in await chat.say("what should i do here?")
