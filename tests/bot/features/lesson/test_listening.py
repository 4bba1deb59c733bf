"""A lesson that answers the pupil, and follows them."""

import pytest

from engine.content import lessons as content
from engine.ids import word_id
from engine.skills import states
from engine.store import lessons
from tests.bot.features.lesson.test_lesson import LONG, take_lesson
from tests.support.chat import Chat

ASIDES = [
    "What is a drone?",
    "Can we talk about RC planes?",
    "I like 风筝",
    "wait a moment",
    "Are you a robot?",
]


@pytest.fixture
async def pupil(chat):
    await chat.say("/settings course en")
    await chat.say("/english")
    return chat


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("Can we talk about RC planes?", "tell me about RC planes"),
        ("let's talk about my dog", "about your dog"),
        ("I want to talk about space", content.topics()["space"].intro),
        ("I did my homework. Do you want to hear it?", "I am listening"),
        ("what's the difference between say and tell", content.answers(None).pairs["say tell"]),
        ('What does "give up" mean?', '"Give up" means'),
        ("How do you say 风筝 in English?", '"kite"'),
        ("Can we play a game?", "talking game"),
        ("how much time is left?", "30 minutes left"),
        ("why is the sky blue", "can't answer"),
        ("Yes", "You could start with"),
    ],
)
async def test_with_no_model_a_question_gets_an_answer_or_an_honest_no(pupil, said, answer):
    reply = await pupil.say(said)
    assert answer in reply and reply.text.isascii()


async def test_a_named_subject_lasts_beyond_one_question(pupil):
    await pupil.say("Can we talk about RC planes?")
    assert "RC planes" in await pupil.say(LONG[0], 290)
    assert "RC planes" in await pupil.say(LONG[0], 30)


async def test_new_words_are_asked_for_until_used_and_the_next_lesson_opens_with_the_homework(pupil):
    while not pupil.activity.talk.words:
        await pupil.say(LONG[0], 120)
    first = pupil.activity.talk.words[0]
    await pupil.say(f"I think the word {first} is useful for me.")
    assert states.get(pupil.record, word_id(first)) == "partial"
    while pupil.last.activity:
        await pupil.say(LONG[0], 45)
    summary = lessons.history(pupil.record)[-1].summary
    asked_again = [word for word in summary.words if sum(f'"{word}"' in reply for _, reply in pupil.log) > 1]
    assert asked_again == summary.words[1:]
    assert summary.homework in await pupil.say("/english")


async def test_a_retest_is_right_in_other_words(pupil):
    await pupil.say("Yesterday I go to the library with my friend.", 290)
    while "say that better" not in pupil.last:
        await pupil.say(LONG[0], 20)
    assert "that mends it" in await pupil.say("Yesterday I walked to the library with my friend.")
    assert pupil.count("claims", "status = 'closed'") == 1


async def test_a_model_leads_teaches_the_pupils_own_words_and_remembers_his_subject(new_app, model):
    words = iter(["propeller", "glide", "runway"])

    def lead(told):
        question = f"Poor plane! What happened on flight {len(model.requests)}?\n[SUBJECT: RC planes]"
        word = next(words) if "Teach one" in told else ""
        return f"Here is a word: {word}. {question}\n[WORD: {word} = a thing about flying]" if word else question

    claim = {"sentence": 1, "layer": "lexical", "quote": "warm", "replacement": "mild", "why": "It fits better."}
    model.by_schema = {
        "prose": lead,
        "ProofreadProposal": {"claims": [claim]},
        "WrapUp": {"strength": "You told a story.", "improve": "Add reasons.", "homework": "Describe your plane."},
    }
    chat = Chat(new_app(**model.settings))
    summary = await take_lesson(chat, [*ASIDES, *[LONG[0]] * 60])
    assert sum("Poor plane!" not in reply for _, reply in chat.log[1:-1]) == 1
    assert (summary.strength, summary.homework) == ("You told a story.", "Describe your plane.")
    assert summary.words == ["propeller", "glide", "runway"]
    assert "From the language model: I am not certain" in chat.last and "mild" in chat.last
    await chat.say("/english")
    await chat.say(LONG[0])
    assert "interests: RC planes" in model.requests[-1]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("recipe 是什么意思?", '"Recipe" means'),
        ("仓鼠用英语怎么说", '"hamster"'),
        ("how long we finish?", "minutes left"),
        ("can you say slowly?", "Slowly: "),
        ("too difficult. can you speak chinese?", "keep to English here"),
        ("sorry my english is bad", "I can understand you"),
        ("太难了", "easier one"),
        ("I dont like travel, I always carsick. Can we talk about origami? I have many thing to say.", "about origami"),
        (
            "I like my turtle very much and I feed it every day after I finish my work. How long time we still have?",
            "left",
        ),
        ('What means "recipe"?', '"Recipe" means'),
        ("can we talk hamsters? i dont like film", "hamsters"),
    ],
)
async def test_a_shy_pupils_own_words(chat, text, expected):
    await chat.say("/english")
    assert expected in await chat.say(text)


async def test_why_after_a_recast_gets_the_rule_and_a_chinese_word_does_not_void_an_answer(chat):
    await chat.say("/english")
    await chat.say("Yesterday I go to the park with my friends.")
    assert chat.activity.talk.slips[0].why in await chat.say("why must say went?")
    reply = await chat.say("i would like to play with my 仓鼠")
    assert "hamster" in reply
    assert "my last question" not in reply


async def test_a_parent_who_writes_chinese_is_answered_in_chinese(chat):
    assert "家长" in await chat.say("你好，我是小梅的妈妈，想看看孩子学得怎么样")
    assert "家长" in await chat.say("看不懂英文，请说中文")
    await chat.say("/settings course English")
    assert '"homework"' in await chat.say("作业是什么意思?")
    await chat.say("/english")
    await chat.say("/stop")
    assert "English lessons" not in await chat.say("/progress")
    await chat.say("/english")
    await chat.say("I like my school.", 290)
    await chat.say("/stop", 60)
    assert "English lessons: 1 in all" in await chat.say("/progress")


async def test_an_answer_with_a_question_in_it_is_not_asked_for_again(chat):
    await chat.say("/english")
    reply = await chat.say("I play every Tuesday and Friday with my friends. What is different between win and beat?")
    assert "You win a game" in reply
    assert "my last question" not in reply
    asked = chat.activity.question
    assert asked in await chat.say("what question?")


async def test_an_answer_about_the_past_is_not_simply_recast_into_the_present(chat):
    await chat.say("/english")
    while "did" not in chat.activity.question.lower():
        await chat.say("/stop")
        await chat.say("/english")
    assert '"he fell" for the past' in await chat.say("my cat. he fall down")


async def test_a_lesson_on_another_topic_is_not_the_homework(chat):
    teacher = Chat(chat.app, "teacher")
    await chat.say("/settings course English")
    await teacher.say("/assign ann lesson space")
    for command, outcome in (("/english badminton", "not yet"), ("/english space", "ann: done")):
        await chat.say(command, 60)
        for _ in range(6):
            await chat.say(LONG[0], 120)
        await chat.say("/stop")
        await teacher.say("/assign")
        assert outcome in await teacher.tap("03-08")
