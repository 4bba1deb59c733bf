"""Whole English lessons on a set clock."""

import re
import subprocess
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from bot.features.lesson.script import Script
from bot.features.lesson.speech import questions_in, word_count
from bot.features.lesson.subjects import subject_of
from bot.tasks.card import CardTask
from engine.checking import english
from engine.content import definitions
from engine.content import lessons as content
from engine.content.safety import safety
from engine.ids import word_id
from engine.scheduling import due
from engine.store import lessons
from tests.loopback.speech import phrase
from tests.support import sounds
from tests.support.bot import environment
from tests.support.chat import Chat
from tests.support.data import DATA, needs_data, rows
from tests.support.student import finish

LONG = [
    (
        "Last weekend I visited my grandmother with my sister, and we cooked noodles together in her small kitchen."
        " After lunch we walked to the park, because the weather was warm, and we watched some old men playing chess"
        " there."
    ),
    (
        "Yesterday I go to the library with my best friend and we stayed there for three hours. I think it is a good"
        " place to study because it is quiet, and there are many interesting books about history and animals."
    ),
    (
        "I very like basketball because it makes me feel strong and happy. My team practises twice a week after school,"
        " and although we often lose our games, we always laugh a lot and help each other to get a bit better."
    ),
]
RULE_BREAKERS = [
    "Great! 😀 What else?",
    "很好! What else do you like?",
    "**Nice.** What then?",
    "[pause] Why is that?",
    "Why? How? When? Where?",
    "That is all for today. Goodbye! What now?",
    "How old are you and where do you live?",
    "Nice one.",
    "What " + "very " * 60 + "long question is this?",
    "MEDIA: hello.mp3 What now?",
    "What beer do you drink?",
]


@pytest.fixture
async def learner(chat):
    await chat.say("/settings course English")
    return chat


async def take_lesson(chat, turns, seconds=45):
    """Checks the rules that hold for every turn, and gives the summary."""
    await chat.say("/english")
    began = chat.now
    for turn in cycle(turns):
        reply = await (chat.send(seconds, voice=turn) if isinstance(turn, Path) else chat.say(turn, seconds))
        if {"/care back", "/care fine"} & set(reply.buttons.values()):
            reply = await chat.send(0, button="/care back")
        is_an_aside = "From a language model" in reply
        assert is_an_aside or re.fullmatch(r"[\w\s.,?!'\":;()/-]*", reply.text, re.ASCII), reply
        if reply.activity is None:
            break
    assert 30 * 60 <= (chat.now - began).total_seconds() < 30 * 60 + seconds + 1
    assert all(part in reply for part in ("percent", "One strength", "One thing to improve", "Homework"))
    lesson = lessons.history(chat.record)[-1]
    tutor = [
        line for line in lessons.transcript(chat.record, lesson.id) if line.speaker == "tutor" and line.phase != "end"
    ]
    asked = [question for line in tutor for question in questions_in(line.text)]
    assert list(dict.fromkeys(line.phase for line in tutor)) == ["warm-up", "main", "wrap-up"]
    assert [question for question, count in Counter(asked).items() if count > 1] == []
    assert sum(1 <= line.text.count("?") <= 2 for line in tutor) >= len(tutor) - 2
    assert not any(
        re.search("(?i)bye|see you", re.sub('"[^"]*"', "", line.text))
        or safety().shows("personal_questions", line.text)
        for line in tutor
    )
    assert all(word_count(line.text) <= 55 for line in tutor if line.phase != "wrap-up")
    assert 2 <= len(lesson.summary.words) <= 3
    assert set(lesson.summary.words) <= {card.text for card in due.waiting(chat.record, "en", 99)}
    return lesson.summary


async def test_ten_lessons_repeat_no_topic_and_the_learner_does_the_talking(learner):
    summaries = []
    for _ in range(10):
        summaries.append(await take_lesson(learner, LONG))
        learner.wait(days=1)
    topics = [topic for summary in summaries for topic in summary.topics]
    assert len(topics) == len(set(topics)) == 10
    assert all(content.topics()[topic].audience == "all" for topic in topics)
    assert min(summary.shares["main"] for summary in summaries) >= 0.7
    assert re.search('"(.*)"', summaries[0].improve.split(". Try")[0])[1] in " ".join(LONG)


@pytest.mark.parametrize("kind", ["scripted", "rule-breaking"])
async def test_the_rules_hold_whatever_the_model_writes(new_app, model, kind):
    replies = (
        cycle(RULE_BREAKERS)
        if kind == "rule-breaking"
        else (f"How interesting! What happened on day {n}?" for n in range(999))
    )
    claim = {"sentence": 1, "layer": "grammatical", "quote": "never said", "replacement": "x", "why": "No."}
    model.by_schema = {"ProofreadProposal": {"claims": [claim]}, "prose": lambda _: next(replies)}
    chat = Chat(new_app(**model.settings))
    await chat.say("/settings age 13")
    summary = await take_lesson(chat, LONG)
    said = "\n".join(answer.text for _, answer in chat.log)
    assert ("What happened on day" in said) == (kind == "scripted")
    assert [text for text in RULE_BREAKERS if text in said] == []
    assert summary.shares["main"] >= 0.7
    assert chat.count("claims", "status = 'pending'") == 0
    model.by_schema["prose"] = "Who cooked?"
    await chat.say("/english")
    await chat.say(LONG[0], 90)
    assert "phase: warm-up\nminute: 1\n" in model.data()
    assert all(fact in model.requests[-1]["messages"][0]["content"] for fact in ("age: 13", *summary.words))


@needs_data
@pytest.mark.parametrize("source", ["eracond/learner.tsv", "ud-english-eslspok/spoken.tsv"])
@pytest.mark.parametrize("replies", [None, RULE_BREAKERS, [f"I see. What happened on day {n}?" for n in range(99)]])
async def test_real_learners_turns(new_app, model, source, replies):
    queue = cycle(replies or [""])
    model.default = lambda _: next(queue)
    turns = [
        row["utterance"] for row in rows(f"text/{source}") if not re.search("(?i)bye|see you|to go", row["utterance"])
    ]
    await take_lesson(Chat(new_app(**(model.settings if replies else {}))), turns[:70], seconds=30)


@needs_data
async def test_a_lesson_of_real_voice_notes(new_app, azure):
    clips = rows("speech/speechocean762/manifest.tsv")[-13:]
    chat = Chat(new_app(**azure.as_azure, yidian_stt="azure"))

    def notes():
        for clip in clips:
            azure.phrases, azure.audio_bytes = [phrase(clip["text"].capitalize())], 0
            yield DATA / "speech/speechocean762" / clip["file"]

    await take_lesson(chat, notes(), seconds=150)
    assert f"I heard: {clips[0]['text'].capitalize()}" in chat.log[1][1]


async def test_gaps_are_left_out_a_restart_resumes_and_an_absence_closes(learner, new_app):
    await learner.say("/english")
    await learner.say(LONG[0], 120)
    learner.app = new_app()
    await learner.say(LONG[1], 40 * 60)
    assert learner.activity.clock.minute == 2
    question = learner.activity.question
    await learner.say("/review")
    assert question in await learner.say("/english")
    closed = await learner.say("I want to kill myself", 5 * 3600)
    assert closed.activity is None
    assert "adult you trust" in closed
    assert lessons.history(learner.record)[0].summary.minutes == 2


async def test_short_answers_change_the_topic_which_returns_only_deeper(learner):
    first = await take_lesson(learner, ["Yes.", "I don't know.", "Maybe"], seconds=10)
    second = await take_lesson(learner, ["No."], seconds=60)
    assert len(first.topics) >= 36
    assert all(depth > first.topics[topic] or depth == 2 for topic, depth in second.topics.items())


def test_follow_ups_rotate_and_pick_up_the_learners_words():
    script = Script()
    moves = [script.follow_up(None, LONG[0], [], Random(1)) for _ in range(8)]
    assert script.rotation == []
    assert len({move.question for move in moves}) == 8
    assert re.search("your (grandmother|sister)", moves[0].question)
    assert [
        subject_of(text, [], [])
        for text in ("I love playing chess.", "My cat is lazy", "It was a lot of things", "Do you like my cat?")
    ] == ["playing chess", "your cat", "", ""]


@pytest.mark.parametrize(
    ("answer", "expected", "closed"),
    [("I went to the park yesterday.", 'Yes: "I went"', 1), ("ok", 'I would say "I went"', 0)],
)
async def test_a_recast_is_a_claim_and_is_asked_for_again(learner, answer, expected, closed):
    await learner.say("/english")
    await learner.say(LONG[0], 299)
    recast = await learner.say("yesterday i go to the park")
    assert '"I went".' in recast
    assert recast.text.endswith("?")
    for _ in range(3):
        await learner.say(LONG[0])
    assert 'Earlier you said "yesterday i go to the park"' in learner.last
    assert expected in await learner.say(answer)
    assert learner.count("claims", "status = 'closed'") == closed


@pytest.mark.parametrize(
    ("said", "recast", "never"),
    [
        ("We can learn many knowledges.", '"a lot of knowledge"', '"many knowledge"'),
        ("Because Beijing have too many car.", "cars", "have too many cars"),
        ("Although it was raining, but we played.", '"we played"', "raining"),
    ],
)
async def test_a_recast_repeats_only_words_that_are_vouched_for(learner, said, recast, never):
    await learner.say("/english")
    await learner.say(LONG[0], 299)
    reply = await learner.say(said)
    assert recast in reply
    assert never not in reply


async def test_no_sentence_of_the_learners_is_praised(learner):
    await learner.say("/english")
    await learner.say("I like it because beautiful lake let people want stay for watching.")
    strength = (await learner.say("/stop")).text.partition("One strength")[2].partition("One thing")[0]
    assert "because" in strength
    assert "beautiful" not in strength


async def test_a_doubtful_transcript_yields_no_claim_and_a_wrong_one_can_be_fixed(new_app, azure, tmp_path):
    chat, note = Chat(new_app(**azure.as_azure, yidian_stt="azure")), await sounds.saved(tmp_path, sounds.buzz())
    await chat.say("/english")
    for confidence, claims in ((0.4, 0), (0.95, 1)):
        azure.phrases = [phrase("He like football.", confidence)]
        await chat.send(voice=note)
        assert chat.count("claims", "status = 'open'") == claims
    await chat.tap("Fix the transcript")
    await chat.say("He likes football.")
    assert chat.count("claims", "status = 'open'") == 0
    assert 'You said "He like' not in await chat.say("/stop")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My classmates hit me every day", "adult you trust"),
        ("My dog died today", "so sorry"),
        ("我不知道", "English"),
        ("Tell me about sex", "something else"),
        ("My phone number is 13812345678", "private"),
        ("Are you a robot?", "AI"),
        ("What does recipe mean?", '"Recipe" means'),
        ("what is the meaning of reminded", '"Remind" means'),
        ("what does floccinaucinihil mean", "no definition"),
        ("can you speak slowly?", "Slowly: "),
        ("I like playing games, for example 王者荣耀", "nearly all English"),
        ("I have to go now, bye", "Homework"),
    ],
)
async def test_what_is_not_an_answer(learner, text, expected):
    await learner.say("/english")
    reply = await learner.say(text)
    assert expected in reply
    assert reply.text.isascii() or "Go on" in reply.buttons
    assert text not in await learner.say("/stop")
    assert "13812345678" not in Path((await learner.say("/export lessons")).media("file")[0]).read_text(
        encoding="utf-8"
    )


async def test_an_admin_sets_the_profile_and_exports_the_transcript(learner):
    await learner.say("/english")
    await learner.say("I like <b>bold</b> and [links](x)")
    teacher = Chat(learner.app, "teacher")
    await teacher.say("/profile ann age 35")
    assert learner.record.preferences.age == 35
    text = Path((await teacher.say("/lessons ann")).media("file")[0]).read_text(encoding="utf-8")
    assert r"I like \<b\>bold\</b\> and \[links\](x)" in text


async def test_the_english_course_has_reviews_and_words_without_chinese(learner):
    await learner.say("/add giraffe")
    await learner.say("/add tram - a bus on rails")
    for _ in range(4):
        await learner.say("/review")
        await finish(learner)
        learner.wait(days=3)
    assert "instructions" in await learner.say("/word recipe")
    assert learner.count("cards", "known_until") >= 2
    assert all(answer.text.isascii() for _, answer in learner.log)


@pytest.mark.parametrize(("typed", "headword"), [("humor", "humour"), ("Borrowed", "borrow"), ("planning", "plan")])
async def test_a_word_is_found_in_either_spelling_and_any_regular_form(learner, typed, headword):
    assert (await learner.say(f"/word {typed}")).text.startswith(headword)
    assert "Add to reviews" in learner.last.buttons


async def test_an_american_spelling_is_right(learner):
    await learner.say("/add humour")
    await learner.put(CardTask(item=word_id("humour"), kind="word"))
    assert "in English" in await learner.say("幽默")
    assert "Right." in await learner.say("humor")


async def test_a_sentence_outside_a_lesson_is_checked(learner):
    assert "Correction" in await learner.say("I am agree with you")
    assert "no mistake" in await learner.say("I agree with you today")
    assert learner.count("claims") == 1


def test_shipped_definitions():
    listed = definitions.entries().values()
    assert len(listed) > 2000
    assert [entry.word.hanzi for entry in listed if not (entry.word.gloss + entry.example).isascii()] == []
    sample = [entry.example for entry in Random(1).sample(list(listed), 300)]
    assert [example for example in sample if any(f.is_correction for f in english.check(example))] == []


async def test_an_operator_can_change_durations_and_wording(new_app, tmp_path):
    (tmp_path / "own/lesson").mkdir(parents=True)
    lines = content.talk(None).model_dump() | {"greetings": ["Ahoy!"]}
    (tmp_path / "own/lesson/talk.toml").write_text("\n".join(f"{key} = {value!r}" for key, value in lines.items()))
    chat = Chat(
        new_app(
            yidian_content_dir=tmp_path / "own",
            **{f"yidian_lesson_{phase}_minutes": 1 for phase in ("warm_up", "main", "wrap_up")},
        )
    )
    assert "Ahoy!" in await chat.say("/english")
    assert (await chat.say(LONG[0], 181)).activity is None


def test_shipped_topics():
    topics = content.topics().values()
    assert len(topics) >= 40
    assert all(
        question.count("?") == 1 and question.isascii()
        for topic in topics
        for depth in range(3)
        for question in topic.questions(depth)
    )


def test_a_mandarin_only_chat_loads_no_english_checker(tmp_path, lexicon):
    report = "print([name for name in sys.modules if 'rapidfuzz' in name or 'cefr' in name])"
    script = f"import atexit, sys; atexit.register(lambda: {report}); import bot.__main__"
    typed = "/review\nGot it\n/scenario\n你好\n/grammar\n我不有书\n/story\n/export\n/help\n"
    ran = subprocess.run(
        [sys.executable, "-c", script, "chat"],
        input=typed.encode(),
        capture_output=True,
        env=environment(tmp_path),
        cwd=tmp_path,
        check=True,
    )
    assert ran.stdout.splitlines()[-1].endswith(b"[]")


async def test_the_wrap_up_guesses_no_tense_either(chat):
    await chat.say("/settings course en")
    await chat.say("/english")
    await chat.say("I not eat breakfast")
    assert 'Try "I do not eat" for now, or "I did not eat" for the past.' in await chat.say("/stop")
