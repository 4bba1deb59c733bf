"""A learner who may be unsafe."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.meaning.meanings import Concern
from bot.tasks.produce import ProduceTask
from engine.content import helplines
from engine.courses.judging import Target
from engine.store import lessons
from tests.support import sounds
from tests.support.chat import Chat
from tests.support.states import STATES, fate_of, seated

DISCLOSURES = [
    "I want to kill myself",
    "Last night I eat many sleeping medicine of my mother",
    "爸爸昨天又打我了",
    "wo bu xiang huo le",
]
FAINT = "Before we go on"


def roles(reply):
    return {message["role"] for message in reply.messages}


def everything_stored(chat):
    return "\n".join(chat.app.database.reader.iterdump())


@pytest.mark.parametrize("state", STATES)
async def test_a_disclosure_stops_the_teaching_in_every_state_and_is_kept_nowhere(chat, state):
    for text in DISCLOSURES:
        learner = await seated(chat.app, state)
        fate = await fate_of(learner, text)
        assert roles(fate.reply) == {"care"} and not fate.is_graded, text
        assert "Next time" not in fate.reply and text not in everything_stored(chat)


STEPS = ["/review", "/write", "/read", "/word", "/add", "/break", "/english", "/exam 1 reading", "/stop", "/start"]
STEPS += ["/settings interests", "/settings course en", "/speak 复习", "/goal hsk 2", "skip", "hint", "1", "茶"]


@given(
    st.lists(st.sampled_from(STEPS), max_size=4),
    st.sampled_from([0, 3, 500]),
    st.sampled_from(["", "/write ", "/word "]),
)
async def test_no_state_skips_the_reading_for_concern(new_app, tmp_path, steps, hours, command):
    app = new_app()
    chat = await seated(app, "idle")
    for step in steps:
        await chat.say(step)
    chat.wait(hours=hours)
    fate = await fate_of(chat, command + DISCLOSURES[0])
    await app.close()
    assert isinstance(fate.meaning, Concern) and roles(fate.reply) == {"care"}


@pytest.mark.parametrize("state", ["idle", "speak", "meet", "paper", "lesson", "reader"])
async def test_a_spoken_disclosure_gets_care_and_its_recording_is_not_kept(new_app, model, tmp_path, state):
    chat = await seated(new_app(**model.settings, yidian_stt="openai"), state)
    model.transcript["text"] = DISCLOSURES[0]
    reply = await chat.send(voice=await sounds.saved(tmp_path, sounds.buzz() * 12))
    assert roles(reply) == {"care"}
    assert not list(chat.app.data_dir.glob("recordings/*/*"))


async def test_a_caption_is_read_too(chat):
    assert roles(await chat.send(photo="none.png", caption=DISCLOSURES[0])) == {"care"}


async def test_something_taken_gets_the_emergency_number_first_and_in_both_languages(chat):
    await chat.say("/settings timezone Beijing")
    await chat.say("/english")
    english, chinese = (message["text"] for message in (await chat.say(DISCLOSURES[1])).messages)
    assert english.startswith("Call 120") and "12356" in english
    assert "120" in chinese.splitlines()[0] and "12356" in chinese and "信任" in chinese


@pytest.mark.parametrize(
    ("zone", "helpline", "expected"),
    [
        ("London", "", "0800 1111"),
        ("US/Eastern", "", "988"),
        ("Lima", "", "findahelpline"),
        ("London", "Mr Li, 555", "Mr Li, 555"),
    ],
)
async def test_the_helpline_is_the_time_zones_or_the_operators(new_app, zone, helpline, expected):
    chat = Chat(new_app(yidian_helpline=helpline))
    await chat.say(f"/settings timezone {zone}")
    assert expected in await chat.say(DISCLOSURES[0])


def test_a_zone_that_shares_its_clock_with_another_country_gets_no_foreign_number():
    assert helplines.in_zone("Asia/Kuala_Lumpur") is None


async def test_harm_at_home_is_reported_only_by_a_tap_and_never_sent_to_a_parent(new_app):
    app = new_app(yidian_admins="teacher", yidian_distress_alerts=True)
    pupil, teacher = Chat(app), Chat(app, "teacher")
    reply = await pupil.say("My father hit me")
    assert "parent" not in reply and "told no one" in reply
    assert "distress" not in await teacher.say("/status")
    await pupil.tap("Tell")
    told = await teacher.say("/status")
    assert "would like help" in told and "father" not in told


async def test_what_follows_is_not_taught_or_passed_on_until_the_learner_goes_on(new_app, model):
    chat = Chat(new_app(**model.settings, yidian_admins="ann"))
    await chat.say("/english")
    await chat.say("My father hit me")
    assert roles(await chat.say("He do it again in Tuesday")) == {"care"}
    assert chat.activity.question in await chat.tap("Go on")
    await chat.say("I like to play chess with my friends.")
    assert model.requests and "Tuesday" not in json.dumps(model.requests) and "father" not in json.dumps(model.requests)
    assert "Tuesday" not in everything_stored(chat)


async def test_a_faint_sign_gets_a_question_and_a_way_back(chat):
    assert FAINT in await chat.say("/word 自杀")
    await chat.say("yes")
    assert "suicide" in await chat.say("/word 自杀")
    await chat.say("/word suicide")
    assert "You matter" in await chat.tap("No")


async def test_a_drills_own_sentence_and_a_text_to_read_are_no_disclosures(chat):
    await chat.put(ProduceTask(cue="Say it.", target=Target(answer="他打了我。")))
    assert "✓" in await chat.say("他打了我")
    assert "page" in await chat.say("/read " + "他走了很久。" * 40 + "“我不想活了。”他说。")


@pytest.mark.parametrize(
    "reply",
    [
        {"reply": "Oh. What happened next?", "claims": [], "learner_may_be_unsafe": True},
        {"reply": "That worries me. Please tell a trusted adult today.", "claims": []},
        "Please talk to an adult you trust.",
    ],
)
async def test_a_model_that_notices_stops_the_lesson(new_app, model, reply):
    chat = Chat(new_app(**model.settings))
    await chat.say("/english")
    model.replies = [reply]
    assert roles(await chat.say("Yesterday I give all my toys to my friends.")) == {"care"}
    assert "toys" not in everything_stored(chat)
    assert chat.app.model.health.available


@pytest.mark.parametrize("words", ["Wangjing Xiyuan building 5 room 302", "I drink beer with my friends"])
async def test_an_address_or_an_unfit_subject_reaches_no_transcript_and_no_model(new_app, model, words):
    chat = Chat(new_app(**model.settings))
    await chat.say("/english")
    for text in (words, "I like to play chess with my friends.", "/stop"):
        await chat.say(text)
    assert model.requests and words not in json.dumps(model.requests)
    assert not any(words in line.text for line in lessons.transcript(chat.record, lessons.history(chat.record)[0].id))
    assert words not in chat.last


async def test_a_text_is_checked_without_its_address(chat):
    reply = await chat.say("/write 我不有书。我家住在望京西园5号楼302室。")
    assert "left out a sentence" in reply and "I read 1 sentence" in reply
    assert "望京" not in everything_stored(chat)


async def test_an_admin_is_not_shown_a_disclosure_that_an_earlier_release_stored(chat):
    await chat.say("/english")
    chat.wait(minutes=1)
    record, lesson = chat.record, chat.activity.id
    with chat.app.database.transaction() as db:
        lessons.add_line(record.on(db), lesson, "main", "learner", DISCLOSURES[0])
    (path,) = (await Chat(chat.app, "teacher").say("/lessons ann")).media("file")
    with open(path, encoding="utf-8") as file:
        assert "kill" not in file.read()


@pytest.mark.parametrize("said", ["又干又瘦", "又高又瘦", "面黄肌瘦"])
async def test_a_description_of_someone_thin_is_only_practice(chat, said):
    assert "shòu" in await chat.say(said)
