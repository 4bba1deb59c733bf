"""The shipped path, held to its rules."""

from collections import Counter, defaultdict

import pytest

from engine.content import library
from engine.path import checks, texts, units
from engine.path.units import Speech

SYLLABUS = range(1, 7)


def test_every_unit_keeps_the_rules(lexicon):
    known = set()
    problems = []
    for unit in units.in_order():
        problems += [f"{unit.id}: {problem}" for problem in checks.problems(lexicon, unit, known)]
        known |= set(unit.words)
    assert problems == []


def test_each_word_and_each_pattern_has_one_unit(lexicon):
    words = Counter(word for unit in units.in_order() for word in unit.words)
    assert words == Counter(word.hanzi for level in SYLLABUS for word in lexicon.level(level))
    patterns = [pattern for unit in units.in_order() for pattern in unit.patterns]
    assert sorted(patterns) == sorted(library.grammar())
    for place, pattern in enumerate(patterns):
        assert set(library.grammar()[pattern].requires) <= set(patterns[:place]), pattern


def test_no_word_comes_later_than_its_level_and_no_two_files_share_an_id(lexicon):
    assert all(lexicon.get(word).hsk >= unit.level for unit in units.in_order() for word in unit.words)
    folder = next(iter(units.files().values())).parent
    assert len(units.files()) == len(list(folder.glob("*.toml")))
    assert all(units.level_of(unit.id) == unit.level for unit in units.in_order())


def test_most_early_words_come_back_in_two_later_units(lexicon):
    taught = set()
    returns = defaultdict(int)
    for unit in units.in_order():
        tokens = (token for line in unit.lines for token in texts.tokens_of(lexicon, unit, line.split))
        for word in {texts.listed_as(lexicon, token) for token in tokens} & taught:
            returns[word] += 1
        taught |= set(unit.words)
    early = [word.hanzi for level in (1, 2, 3) for word in lexicon.level(level)]
    assert sum(returns[word] >= 2 for word in early) >= 0.8 * len(early)


def test_what_a_beginner_needs_comes_first():
    first = {word for unit in list(units.in_order())[:4] for word in unit.words}
    assert set("你好 谢谢 对不起 再见 懂 一 二 三 四 五 六 七 八 九 十".split()) <= first


def test_a_line_keeps_its_splits_readings_and_senses(lexicon):
    unit = units.unit("hello").model_copy(update={"senses": {"搬走": "to move away"}})
    tokens = texts.tokens_of(lexicon, unit, "安娜 还(huan2) 了 书，就 搬走 了。")
    assert [(token.text, token.reading) for token in tokens[:2]] == [("安娜", "an1 na4"), ("还", "huan2")]
    assert (tokens[1].word.gloss, tokens[6].word.gloss) == ("to give back", "to move away")
    assert tokens[0].is_name


@pytest.mark.parametrize(
    ("split", "problem"),
    [
        ("你好！我 叫 你，经济 发展 很 快。", "not yet taught"),
        ("你好！我 叫。", "not in its text"),
        ("你好！我 叫 你 搬走。", "on no list"),
        ("你好！我 叫 你 还 书。", "must state the reading"),
    ],
)
def test_the_rules_can_fail(lexicon, split, problem):
    unit = units.unit("hello")
    part = unit.parts[0].model_copy(update={"lines": [Speech("Anna", split, "")]})
    assert any(problem in found for found in checks.problems(lexicon, unit.model_copy(update={"parts": [part]}), set()))
