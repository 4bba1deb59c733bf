"""Local Whisper, where the extra is installed and `YIDIAN_TEST_WHISPER` names a model size or folder."""

import os

import pytest

from bot.tasks.card import CardTask
from engine.ids import word_id
from engine.speech import whisper
from engine.speech.transcripts import without_loops
from tests.support import sounds
from tests.support.chat import Chat
from tests.support.data import CACHE, DATA, needs_data, recording, rows

MODEL = os.environ.get("YIDIAN_TEST_WHISPER", "")
needs_model = pytest.mark.skipif(not (MODEL and whisper.is_installed()), reason="YIDIAN_TEST_WHISPER is not set")


@needs_data
@needs_model
async def test_a_voice_note_answers_and_noise_is_never_text(new_app, tmp_path):
    chat = Chat(new_app(yidian_stt="whisper", yidian_whisper_model=str(whisper.Whisper(MODEL, CACHE).prepare())))
    await chat.put(CardTask(item=word_id("医生"), kind="word"))
    for pcm in (sounds.silence(), sounds.noise()):
        assert "heard nothing" in await chat.send(voice=await sounds.saved(tmp_path, pcm))
    assert "✓" in await chat.send(voice=recording("医生"))
    clip = max(
        rows("speech/speechocean762/manifest.tsv"), key=lambda row: (float(row["accuracy"]), float(row["seconds"]))
    )
    await chat.say("/english")
    heard = (await chat.send(voice=DATA / "speech/speechocean762" / clip["file"])).messages[0]["text"].lower()
    assert sum(word in heard for word in clip["text"].lower().split()) >= 0.7 * len(clip["text"].split())


async def test_a_folder_without_a_model_asks_the_learner_to_type(new_app, tmp_path):
    pytest.importorskip("faster_whisper")
    chat = Chat(new_app(yidian_stt="whisper", yidian_whisper_model=str(tmp_path)))
    await chat.put(CardTask(item=word_id("茶"), kind="word"))
    assert "type it" in await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz()))


def test_a_stuck_transcript_is_cut_to_one_saying():
    assert [without_loops(text) for text in ("你好，你好，你好，你好，你好", "谢谢", "very very good")] == [
        "你好",
        "谢谢",
        "very very good",
    ]


@needs_data
@pytest.mark.skipif(MODEL != "small", reason="YIDIAN_TEST_WHISPER is not small")
@pytest.mark.parametrize(("said", "target", "evidence"), [("路", "绿", "u where ü"), ("四", "细", "s where x")])
async def test_the_sound_scorer_names_a_slip_and_passes_the_word_itself(new_app, said, target, evidence):
    chat = Chat(new_app(yidian_whisper_model=str(whisper.Whisper(MODEL, CACHE).prepare())))
    await chat.say(f"/speak {target}")
    assert f"I heard {evidence} belongs" in await chat.send(voice=recording(said))
    await chat.say(f"/speak {said}")
    assert "Sounds: 1 of 1 right" in await chat.send(voice=recording(said))
