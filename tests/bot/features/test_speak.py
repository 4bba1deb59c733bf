import asyncio
import csv
import subprocess
from pathlib import Path

import numpy as np
import pytest

from bot.tasks.card import CardTask
from engine.ids import word_id
from engine.scheduling import cards
from engine.skills import graph, states
from engine.speech import audio
from engine.store import learners
from tests.loopback.speech import assessed, phrase, word
from tests.support import sounds
from tests.support.chat import Chat
from tests.support.data import DATA, needs_data, recording, rows
from tests.support.student import answer_rightly


@pytest.fixture
async def note(tmp_path):
    return await sounds.saved(tmp_path, sounds.buzz())


async def test_reference_audio_is_cached_at_both_speeds(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    for _ in range(2):
        asked = await chat.say("/speak 你好")
        assert Path(asked.media("audio")[0]).read_bytes().startswith(b"OggS")
        assert "ní hǎo" in asked
        assert (await chat.tap("Slow")).media("audio") != asked.media("audio")
    assert edge.spoken == [("你好", "+0%"), ("你好", "-30%")]


async def test_a_polyphone_is_spoken_inside_a_word(new_app, edge):
    await Chat(new_app(**edge.as_edge)).say("/speak 行")
    assert len(edge.spoken[0][0]) == 2
    assert "行" in edge.spoken[0][0]


@pytest.mark.parametrize("failure", [403, 503, "stall", "cut", "no audio", "drop"])
async def test_when_edge_tts_fails_the_text_comes_and_nothing_is_cached(new_app, edge, failure):
    edge.failure = failure
    chat = Chat(new_app(**edge.as_edge, yidian_speech_timeout=0.5))
    asked = await chat.say("/speak 我很高兴")
    assert "No audio" in asked
    assert asked.activity == "speak"
    assert not list((chat.app.cache_dir / "audio").glob("*"))


async def test_azure_synthesis_is_the_second_choice(new_app, edge, azure):
    edge.failure = 503
    assert (await Chat(new_app(**edge.as_edge, **azure.as_azure)).say("/speak 谢谢")).media("audio")
    assert azure.spoken == [("谢谢", "+0%")]


async def test_azure_coaching_drills_one_retry_and_the_grade(new_app, azure, edge, note):
    words = [
        word("我", 69),
        word("叫", 54, "Mispronunciation", [("jiao 4", 54)]),
        word("小", 40, "Mispronunciation"),
        word("明", 90),
    ]
    azure.phrases = [assessed(*words, pronunciation=66)]
    chat = Chat(new_app(**azure.as_azure, **edge.as_edge))
    await chat.say("/speak 我叫小明")
    coached = await chat.send(voice=note)
    asked = azure.contexts[0]["phraseDetection"]["enrichment"]["pronunciationAssessment"]
    assert (asked["referenceText"], asked["gradingSystem"], asked["enableMiscue"]) == ("我叫小明", "HundredMark", True)
    assert azure.audio_bytes >= audio.BYTES_PER_SECOND
    assert "Pronunciation 66" in coached
    assert "Homework" in coached
    assert "One more try" in coached
    assert "69" not in coached
    assert "69" in await chat.send(button=coached.buttons["One more fix"])
    assert (await chat.send(button=coached.buttons["Play drill 2"])).media("audio")
    assert "Azure" in await chat.say("/why")
    assert (await chat.send(voice=note)).activity is None
    card = cards.get(chat.record, word_id("我叫小明"))
    assert (card.speech.grades, card.recall) == ([2, 2], None)


async def test_english_is_assessed_with_phonemes_and_prosody(new_app, azure, note):
    azure.phrases = [
        assessed(word("light", 54, "Mispronunciation", [("l", 20), ("aɪ", 80)]), accuracy=54, pronunciation=10.8)
    ]
    chat = Chat(new_app(**azure.as_azure))
    await chat.say("/settings course English")
    await chat.say("/speak light")
    assert "weakest l 20" in await chat.send(voice=note)
    asked = azure.contexts[0]["phraseDetection"]["enrichment"]["pronunciationAssessment"]
    assert "en-US" in azure.urls[0]
    assert asked["enableProsodyAssessment"]
    assert asked["nbestPhonemeCount"] == 5
    assert cards.get(chat.record, word_id("light")).speech.grades == [2]


@pytest.mark.parametrize(
    "reply",
    [
        assessed(word("你好", 0, "Omission"), accuracy=0, pronunciation=0),
        {"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0, "Duration": 0},
    ],
)
async def test_a_success_with_every_word_omitted_is_no_grade(new_app, azure, note, reply):
    azure.phrases = [reply]
    chat = Chat(new_app(**azure.as_azure))
    await chat.say("/speak 你好")
    assert "record" in await chat.send(voice=note)
    assert chat.count("events", "type = 'review'") == 0


@pytest.mark.parametrize(
    ("failure", "status"),
    [
        (401, "AZURE_SPEECH_KEY"),
        (429, "quota"),
        (503, "Azure failed"),
        ((1007, "Quota exceeded"), "quota"),
        ((4429, "Too many"), "quota"),
        ("drop", "Azure failed"),
        ("stall", "did not answer"),
    ],
)
async def test_an_azure_outage_moves_no_grade_and_shows_in_status(new_app, azure, note, failure, status):
    azure.failure = failure
    chat = Chat(new_app(**azure.as_azure, yidian_speech_timeout=0.5 if failure == "stall" else 20, yidian_admins="ann"))
    await chat.say("/settings course English")
    await chat.say("/speak light")
    assert "can't score" in await chat.send(voice=note)
    assert status in await chat.say("/status")
    assert "SECRET" not in chat.last
    assert chat.count("events", "type = 'review'") == 0


async def test_azure_takes_one_request_at_a_time_within_its_budget(new_app, azure, note):
    azure.phrases, azure.delay = [assessed(word("light", 99))], 0.2
    app = new_app(**azure.as_azure, yidian_learner_daily_azure_seconds=1)
    chats = [Chat(app, name) for name in "abc"]
    for chat in chats:
        await chat.say("/settings course English")
        await chat.say("/speak light")
    await asyncio.gather(*(chat.send(voice=note) for chat in chats))
    assert (azure.most_at_once, len(azure.contexts)) == (1, 3)
    await chats[0].say("/speak light")
    assert "can't score" in await chats[0].send(voice=note)
    assert len(azure.contexts) == 3


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (sounds.silence, "silent"),
        (sounds.noise, "noise"),
        (lambda: sounds.silence(40), "too long"),
        (lambda: sounds.buzz(0.1), "too short"),
        (sounds.buzz, "phrase"),
    ],
)
async def test_bad_audio_names_its_cause_and_moves_no_grade(chat, tmp_path, make, cause):
    await chat.say("/speak 谢谢你")
    reply = await chat.send(voice=await sounds.saved(tmp_path, make()))
    assert cause in reply
    assert "again" in reply
    assert reply.activity == "speak"
    assert chat.count("attempts") == 0


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: b"junk" * 99, "damaged"),
        (lambda data: b"", "damaged"),
    ],
)
async def test_broken_files(chat, note, damage, cause):
    note.write_bytes(damage(note.read_bytes()))
    await chat.say("/speak 你好")
    assert cause in await chat.send(voice=note)


async def test_a_cut_off_mp3_is_named(chat, note, tmp_path):
    whole = tmp_path / "whole.mp3"
    subprocess.run([audio.ffmpeg(), "-v", "error", "-i", note, "-b:a", "128k", whole], check=True)
    note.write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    await chat.say("/speak 你好")
    assert "cut off before" in await chat.send(voice=note)


async def test_azure_transcribes_across_a_pause_and_a_voice_note_answers(new_app, azure, note):
    azure.phrases = [phrase("謝"), phrase("謝。")]
    chat = Chat(new_app(**azure.as_azure, yidian_stt="auto"))
    await chat.put(CardTask(item=word_id("谢谢"), kind="word"))
    reply = await chat.send(voice=note)
    assert "I heard: 谢谢" in reply
    assert "✓" in reply
    assert "conversation" in azure.urls[-1]


async def test_an_endpoint_transcribes_and_silence_never_reaches_it(new_app, model, note, tmp_path):
    model.transcript["text"] = "茶"
    chat = Chat(new_app(**model.settings, yidian_stt="openai"))
    await chat.put(CardTask(item=word_id("茶"), kind="word"))
    assert "heard nothing" in await chat.send(voice=await sounds.saved(tmp_path, sounds.silence()))
    assert not model.requests
    assert "✓" in await chat.send(voice=note)
    assert [request["upload"] for request in model.requests] == ["voice.ogg"]


async def test_without_speech_to_text_the_learner_is_asked_to_type(chat, note):
    assert "can't turn speech into text" in await chat.send(voice=note)
    await chat.put(CardTask(item=word_id("茶"), kind="word"))
    assert "type" in await chat.send(voice=note)


async def test_tones_by_ear_start_with_the_weakest_pattern(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    chat.know(["中国", "学校", "老师", "再见", "谢谢", "水果"])
    asked = await chat.say("/tones")
    missed = chat.task.skill
    assert "Which did you hear?" in asked
    assert asked.media("audio")
    assert len(asked.buttons) > 1
    await chat.tap(chat.task.labels[chat.task.right - 1])
    await chat.say("/tones")
    assert chat.task.skill == missed
    await answer_rightly(chat)
    assert states.get(chat.record, missed) == "partial"
    assert chat.task.task == "speak"


@needs_data
async def test_the_scorer_passes_right_tones_and_names_a_wrong_one(chat):
    await chat.say("/speak 学校")
    good = await chat.send(voice=recording("学校"))
    assert "2 of 2 right" in good
    assert "tones only" in good
    assert Path(good.media("image")[0]).read_bytes().startswith(b"\x89PNG")
    assert chat.card("学校").speech.grades == [4]
    assert states.get(chat.record, graph.pair_skill(2, 4)) == "partial"
    await chat.say("/speak 实际")
    wrong = await chat.send(voice=recording("世纪"))
    assert "shí is tone 2 here" in wrong
    assert "I heard tone 4" in wrong
    assert chat.card("实际").speech.grades == [2]
    chat.wait(hours=1)
    await chat.say("/review")
    assert any(task.task == "speak" and task.text == "实际" for task in chat.activity.tasks)


@needs_data
async def test_tones_are_judged_beside_azure_and_without_it_in_an_outage(new_app, azure):
    azure.phrases = [assessed(word("实际", 97), accuracy=97)]
    chat = Chat(new_app(**azure.as_azure))
    await chat.say("/speak 实际")
    assert "accuracy 97" in await chat.send(voice=recording("世纪"))
    assert chat.card("实际").speech.grades == [2]
    azure.failure = 401
    await chat.say("/speak 学校")
    assert "2 of 2 right" in await chat.send(voice=recording("学校"))


@needs_data
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp3", []),
        ("a.m4a", []),
        ("a.wav", ["-ar", "44100", "-ac", "2"]),
        ("a.mp4", ["-f", "lavfi", "-i", "color=s=64x64", "-shortest"]),
    ],
)
async def test_other_formats(chat, tmp_path, name, options):
    subprocess.run([audio.ffmpeg(), "-v", "error", "-i", recording("学校"), *options, tmp_path / name], check=True)
    await chat.say("/speak 学校")
    assert "2 of 2 right" in await chat.send(voice=tmp_path / name)


@needs_data
async def test_another_phrase_english_and_clipping_are_refused(chat, tmp_path):
    loud = sounds.as_pcm(audio.as_samples(await audio.decode(recording("学校").read_bytes(), 9)) * 40)
    english = DATA / "speech/speechocean762" / rows("speech/speechocean762/manifest.tsv")[-1]["file"]
    await chat.say("/speak 学校")
    for path, cause in (
        (recording("面包"), "different phrase"),
        (english, "another language"),
        (await sounds.saved(tmp_path, loud), "distorted"),
    ):
        assert cause in await chat.send(voice=path)
    assert chat.count("attempts") == 0


@needs_data
async def test_the_pitch_range_is_learned(chat):
    for hanzi in ("学校", "面包", "医生", "汉语"):
        assert learners.usual_voice_level(chat.record.db, chat.record.learner) is None
        await chat.say(f"/speak {hanzi}")
        await chat.send(voice=recording(hanzi))
    assert 10 < learners.usual_voice_level(chat.record.db, chat.record.learner) < 22


@needs_data
@pytest.mark.parametrize(
    ("target", "clip", "words"), [("会议", "银行", ["会议"]), ("一帆风顺", "一帆风顺", ["一", "风", "顺"])]
)
async def test_when_the_witnesses_disagree_or_a_word_is_unscored_it_is_unsure(new_app, azure, target, clip, words):
    manifest = (DATA / "speech/shtooka-words/manifest.tsv").read_text(encoding="utf-8").splitlines()
    row = next(row for row in csv.DictReader(manifest, delimiter="\t") if row["hanzi"] == clip)
    azure.phrases = [assessed(*(word(one, 95) for one in words), accuracy=95, pronunciation=95)]
    chat = Chat(new_app(**azure.as_azure))
    await chat.say(f"/speak {target}")
    replies = [await chat.send(voice=DATA / "speech/shtooka-words" / row["file"]) for _ in range(2)]
    assert all("doesn't count" in reply and "Well said" not in reply and "Drill" not in reply for reply in replies)
    assert (chat.count("cards"), chat.count("validations"), chat.count("attempts", "outcome = 'unsure'")) == (0, 0, 2)


@needs_data
async def test_the_last_full_attempt_is_the_one_judged(chat, tmp_path):
    wrong, right = [await audio.decode(recording(hanzi).read_bytes(), 9) for hanzi in ("面包", "学校")]
    await chat.say("/speak 学校")
    reply = await chat.send(voice=await sounds.saved(tmp_path, wrong + sounds.silence(0.6) + right))
    assert "2 of 2 right" in reply and "Well said" in reply


@needs_data
async def test_a_monotone_gets_one_fix(chat, tmp_path):
    """The word's own spectrum is kept, and is sounded by pulses at one pitch."""
    samples = audio.as_samples(await audio.decode(recording("学校").read_bytes(), 9))
    period = 80
    window = np.hanning(2 * period)
    flat = np.zeros(len(samples) + 2 * period)
    for start in range(0, len(samples) - 2 * period, period):
        spectrum = np.abs(np.fft.rfft(samples[start : start + 2 * period] * window))
        flat[start : start + 2 * period] += np.fft.fftshift(np.fft.irfft(spectrum)) * window
    await chat.say("/speak 学校")
    reply = await chat.send(voice=await sounds.saved(tmp_path, sounds.as_pcm(0.5 * flat / np.abs(flat).max())))
    assert reply.text.count("Drill:") == 1 and "your voice stayed flat" in reply
