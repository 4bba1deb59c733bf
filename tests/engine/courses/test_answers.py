from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import courses
from engine.courses import MANDARIN
from engine.courses.meanings import means


@pytest.mark.parametrize(
    ("hanzi", "typed", "outcome"),
    [
        ("你好", "ni3hao3", "right"),
        ("你好", "nǐ hǎo", "right"),
        ("你好", "NI3 HAO3.", "right"),
        ("你好", "ni2hao3", "right"),
        ("你好", "你好！", "right"),
        ("你好", "nihao", "partly"),
        ("你好", "ni3men5", "wrong"),
        ("绿色", "lv4se4", "right"),
        ("绿色", "lu:4 se4", "right"),
        ("绿色", "lv3se4", "partly"),
        ("绿色", "lu4se4", "wrong"),
        ("绿色", "綠色", "right"),
        ("妈妈", "ma1ma", "right"),
        ("妈妈", "ma1ma0", "right"),
        ("妈妈", "ma1ma5", "right"),
        ("不是", "bu2shi4", "right"),
        ("谁", "shéi", "right"),
        ("谁", "shuí", "right"),
        ("学生", "xuésheng", "right"),
        ("学生", "xuéshēng", "right"),
        ("一点儿", "yi4dian3", "right"),
        ("一点儿", "yìdiǎnr", "right"),
        ("一点儿", "一点", "right"),
        ("玩", "wanr2", "right"),
        ("汉语", "中文", "right"),
        ("汉语", "zhong1wen2", "right"),
        ("他", "她", "wrong"),
        ("女儿", "女", "wrong"),
        ("蛋糕", "dàngāo", "right"),
    ],
)
def test_a_word_as_people_type_it(lexicon, hanzi, typed, outcome):
    assert MANDARIN.judge_word(lexicon, lexicon.get(hanzi), typed).outcome == outcome


def test_a_tone_slip_names_its_syllable(lexicon):
    (slip,) = MANDARIN.judge_word(lexicon, lexicon.get("绿色"), "lv3se4").slips
    assert (slip.typed.numbered, slip.wanted) == ("lv3", "lv4")


def test_homophones_are_right_in_dictation(lexicon):
    assert MANDARIN.judge_word(lexicon, lexicon.get("他"), "她", by_sound=True).outcome == "right"


@pytest.mark.parametrize(
    ("hanzi", "typed", "right"),
    [
        ("喝", "drink", True),
        ("喝", "To drink.", True),
        ("喝", "drnik", True),
        ("高兴", "glad", True),
        ("朋友", "a freind", True),
        ("朋友", "friends", True),
        ("喝", "eat", False),
        ("房子", "horse", False),
        ("猫", "car", False),
        ("猫", "cat, dog, fish", False),
        ("猫", "...", False),
    ],
)
def test_meanings(lexicon, hanzi, typed, right):
    assert means(lexicon, lexicon.get(hanzi), typed) is right


def test_wrong_options_are_never_also_right(lexicon):
    rng = Random(1)
    for word in [*lexicon.level(1), *lexicon.level(2), *lexicon.level(3), *lexicon.level(5)[::9]]:
        options = courses.MANDARIN.wrong_options(lexicon, word, rng)
        assert len({option.gloss for option in options}) == 3
        assert not any(means(lexicon, word, sense) for option in options for sense in option.gloss.split(";")), word


@given(st.text(max_size=20) | st.text("nihao352 r儿你", max_size=10), st.sampled_from(["你好", "哪儿", "二", "西安"]))
def test_any_answer_gets_a_judgement(lexicon, typed, hanzi):
    judged = MANDARIN.judge_word(lexicon, lexicon.get(hanzi), typed)
    assert bool(judged.slips) == (judged.outcome == "partly")
    assert means(lexicon, lexicon.get(hanzi), typed) in (True, False)
