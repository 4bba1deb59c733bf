"""Consonants and vowels: the course on them, coaching on a slip, and a beginner's first days."""

import pytest

from bot.features.study.sounds import contrast_between
from engine.content.sounds import book
from engine.lexicon import carriers
from engine.lexicon.contrasts import CONTRASTS, sounds_of
from engine.practice import claims
from engine.skills import graph, states
from engine.speech.assessors import Scored
from engine.speech.sounds.verdicts import SoundResult
from engine.speech.tones.verdicts import Hearing, ToneResult
from tests.support import sounds
from tests.support.chat import Chat
from tests.support.data import needs_data, recording
from tests.support.student import answer_rightly, finish

S_FOR_X = SoundResult(syllable="xi", verdict="wrong", part="initial", expected="x", heard="s", contrast="x-s")
S_FOR_SH = SoundResult(syllable="shan", verdict="wrong", part="initial", expected="sh", heard="s", contrast="sh-s")


class Ear:
    """An assessor that hears every tone and sound as right, but for `slip`."""

    slip = None

    async def assess(self, utterance, so_far, meter):
        tones = []
        heard = []
        for one in utterance.target:
            named = {"syllable": one.base, "character": one.character, "word": one.word}
            tones.append(ToneResult(**named, expected=one.tone, heard=one.tone, confidence=1, verdict="ok"))
            slipped = self.slip and self.slip.syllable == one.base
            heard.append(self.slip if slipped else SoundResult(syllable=one.base, verdict="ok"))
        wrong = [index for index, sound in enumerate(heard) if sound.verdict == "wrong"]
        return Scored(hearing=Hearing(tones, [[0.0] * 16] * len(tones), 0).unsure_of(wrong), sounds=heard)


@pytest.fixture
def ear(chat):
    chat.app.speech.assessors[:] = [Ear()]
    return chat.app.speech.assessors[0]


@pytest.fixture
async def note(tmp_path):
    return await sounds.saved(tmp_path, sounds.buzz())


def standing(chat, contrast):
    return [claim.status for claim in claims.of_skill(chat.record, graph.contrast_skill(contrast))]


def test_every_contrast_has_true_minimal_pairs_that_can_be_played_alone(lexicon):
    for contrast in CONTRASTS:
        assert {contrast.first, contrast.second} <= book().how.keys()
        assert len(book().pairs[contrast.id]) >= 2
        for pair in book().pairs[contrast.id]:
            first, second = map(lexicon.get, pair)
            assert contrast_between(first, second) is contrast and first.pinyin[-1] == second.pinyin[-1], pair
    played = [pair for pairs in book().pairs.values() for pair in pairs]
    played += [words for lesson in book().lesson for words in lesson.by_ear]
    for word in (lexicon.get(spelling) for words in played for spelling in words):
        assert carriers.carrier(lexicon, word.hanzi, word.pinyin) == word.hanzi


@pytest.mark.parametrize(("syllable", "parts"), [("qu", ("q", "v")), ("zhi", ("zh", "ir")), ("you", ("y", "iu"))])
def test_a_syllable_is_taken_as_it_sounds(syllable, parts):
    assert sounds_of(syllable) == parts


async def test_a_slip_is_named_coached_retested_and_shown_in_progress(chat, ear, note):
    ear.slip = S_FOR_X
    await chat.say("/speak 西瓜")
    coached = await chat.send(voice=note)
    assert "I heard s where x belongs" in coached and "Compare: 西 xī / 丝 sī" in coached
    assert "Practise x/s" in coached.buttons
    assert chat.card("西瓜").speech.grades == [2]
    assert standing(chat, "x-s") == ["open"]
    ear.slip = None
    chat.wait(days=1)
    assert "sound to try again" in await chat.say("/review")
    while chat.last.activity:
        await (chat.send(voice=note) if chat.task.task == "speak" else answer_rightly(chat))
    assert standing(chat, "x-s") == ["closed"]
    assert (await chat.say("/progress")).media("image")


async def test_where_natives_vary_a_first_miss_is_a_suggestion(chat, ear, note):
    ear.slip = S_FOR_SH
    await chat.say("/speak 山")
    assert "only a suggestion" in await chat.send(voice=note)
    assert standing(chat, "sh-s") == ["pending"]
    assert states.evidence(chat.record, graph.contrast_skill("sh-s")) == []
    await chat.say("/speak 山")
    assert "only a suggestion" not in await chat.send(voice=note)
    assert standing(chat, "sh-s") == ["pending", "open"]


async def test_the_course_goes_by_ear_then_aloud_and_then_to_the_weakest_pair(new_app, edge):
    chat = Chat(new_app(**edge.as_edge))
    for number in range(1, len(book().lesson) + 1):
        assert f"Sounds {number} of" in await chat.say("/sounds")
        kinds = [task.task for task in await finish(chat)]
        assert kinds == sorted(kinds) and set(kinds) == {"choice", "speak"}
    await chat.say("/sounds n/l")
    for _ in range(2):
        await chat.say(str(2 - chat.task.right))
    assert "through the nose" in await chat.say("/sounds")
    assert "no drill on" in await chat.say("/sounds th")


@needs_data
@pytest.mark.parametrize(("said", "target"), [("路", "绿"), ("四", "细"), ("知道", "鸡到")])
async def test_without_the_sound_scorer_a_near_miss_is_still_no_other_phrase(chat, said, target):
    await chat.say(f"/speak {target}")
    assert "different phrase" not in await chat.send(voice=recording(said))


async def test_the_first_day_has_a_tone_picture_a_story_and_a_reminder(chat, ear, note):
    await chat.say("/today")
    while "Continue" in chat.last.buttons:
        await chat.tap("Continue")
        while chat.last.activity:
            await (chat.send(voice=note) if chat.task.task == "speak" else answer_rightly(chat))
    assert any(reply.media("image") for _, reply in chat.log)
    await chat.tap("Remind me at 19")
    assert chat.record.preferences.reminder == "19:00"
    assert "再见，大卫" in await chat.say("/story")
    chat.wait(days=1)
    await chat.say("/review")
    await finish(chat)
    assert sum('ao is the ow in "cow"' in reply for _, reply in chat.log) == 1


def test_the_first_week_brings_greetings_a_name_and_numbers(lexicon):
    week = {lexicon.by_id(item).hanzi for item in lexicon.teaching_order[:14]}
    assert week >= set("你好 再见 谢谢 我 叫 名字 一 二 三 四 五".split())


async def test_english_with_no_azure_shows_what_was_understood_and_no_score(new_app, model, note):
    chat = Chat(new_app(**model.settings, yidian_stt="openai"))
    model.transcript["text"] = "I sink it's good."
    await chat.say("/settings course en")
    await chat.say("/speak I think it is good")
    reply = await chat.send(voice=note)
    assert "It did not catch: think\n" in reply and "not a score" in reply
    assert chat.count("events", "type = 'review'") == 0
