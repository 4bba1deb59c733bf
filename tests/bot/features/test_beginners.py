"""A beginner's questions with no model, and cards that are fair."""

from random import Random

import pytest

from bot.tasks.card import CardTask
from engine.content import basics, phrases
from engine.courses import MANDARIN
from engine.lexicon.grading import beyond_level
from engine.lexicon.words import Line
from engine.scheduling import cards, reviews


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("0", "零"),
        ("2", "二"),
        ("fifteen", "十五"),
        ("one hundred and ten", "一百一十"),
        ("2,005", "两千零五"),
        ("100010", "十万零一十"),
        ("a million", "一百万"),
        ("3rd", "第三"),
        ("2 yuan", "两块"),
        ("50%", "百分之五十"),
        ("half past two", "两点半"),
        ("7:05 pm", "晚上七点零五分"),
        ("the 3rd of March", "三月三号"),
        ("Dec 25, 2027", "二零二七年十二月二十五号"),
        ("my name is sam", "我叫Sam。"),
        ("I'm 2 years old", "我两岁。"),
        ("I am from Turkey", "我来自土耳其。"),
        ("one two three", ""),
        ("I am from here", ""),
        ("I am a giraffe", ""),
        ("quarter to eight", "差一刻八点"),
        ("7 o clock in the morning", "早上七点"),
        ("im a nurse", "我是护士。"),
        ("I live in Canada", "我住在加拿大。"),
        ("can I have a go", ""),
        ("I am Chinese", ""),
        ("I am a book", ""),
        ("I dont like cats", "我不喜欢猫。"),
        ("today is June 5th", "今天是六月五号。"),
        ("my favorite color is green", "我最喜欢的颜色是绿色。"),
        ("may", ""),
    ],
)
def test_what_a_rule_or_a_frame_can_say(lexicon, english, chinese):
    assert (phrases.for_english(lexicon, english) or Line("")).text == chinese


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how do I say nice to meet you", "很高兴认识你"),
        ("how do I say my name is Sam?", "Wǒ jiào Sam"),
        ("how do you say 47", "sìshíqī"),
        ("what does wo shi xuesheng mean?", "我是学生"),
        ("wo hen xihuan he cha", "我很喜欢喝茶"),
    ],
)
async def test_it_is_answered(chat, question, answer):
    assert answer in await chat.say(question)


def test_the_written_answers_and_the_phrase_book(lexicon):
    assert len(basics.answers()) >= 150
    for text, ways in phrases.book().phrases.items():
        assert [phrases.for_english(lexicon, asked).text for asked in ways] == [text] * len(ways)
    assert sum(not beyond_level(lexicon, text, 6) for text in phrases.book().phrases) > 0.9 * len(
        phrases.book().phrases
    )
    assert phrases.for_english(lexicon, "I do not love you") is None


def test_no_wrong_option_is_a_fair_answer(lexicon):
    for hanzi, fair in (
        ("购物", ("buy", "purchase")),
        ("回答", ("answer", "reply")),
        ("美丽", ("pretty", "beautiful")),
    ):
        for seed in range(150):
            options = MANDARIN.wrong_options(lexicon, lexicon.get(hanzi), Random(seed))
            assert len(options) == 3
            assert not any(word in option.gloss for option in options for word in fair)


@pytest.mark.parametrize(("asked", "given"), [("牌子", "签名"), ("书", "预订"), ("火", "开除")])
def test_a_likeness_of_the_gloss_is_no_right_answer(lexicon, asked, given):
    assert MANDARIN.judge_word(lexicon, lexicon.get(asked), given, by_sound=False).outcome == "wrong"


def test_an_example_shows_the_learners_own_sense(lexicon):
    word = lexicon.get("米")
    assert MANDARIN.example(lexicon, word._replace(gloss=word.gloss.split(";")[0] + "s"))
    assert MANDARIN.example(lexicon, lexicon.get("意思")._replace(gloss="a small token gift")) is None


async def test_pinyin_fades_from_a_word_that_has_been_shown(chat):
    word = chat.app.lexicon.get("图书馆")
    assert "túshūguǎn" in await chat.put(CardTask(item=word.id, kind="meaning"))
    chat.know([word])
    assert "túshūguǎn" not in await chat.put(CardTask(item=word.id, kind="meaning"))


def test_a_word_that_was_only_spoken_waits_for_nothing_until_it_is_added(chat):
    word = chat.app.lexicon.get("科")
    record = chat.record
    with chat.app.database.transaction() as db:
        reviews.add(record.on(db), word, cards.SPOKEN_PHRASES)
        assert reviews.grade(record.on(db), word, pronunciation=4).queue == "spoken"
        added = reviews.add(record.on(db), word)
    assert added.queue == "new" and added.speech


async def test_english_that_could_be_cut_into_syllables_is_not_read_as_pinyin(chat):
    assert "你吃了吗\n" in await chat.say("ni chi le ma meaning")


async def test_a_why_about_something_named_is_not_taken_for_one_about_a_correction(chat):
    assert "marked anything wrong" not in await chat.say("why cant i say wo shi hao")
