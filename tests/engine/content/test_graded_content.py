"""Papers and articles keep to their level and their format."""

import pytest

from engine.checking import mandarin
from engine.content import library
from engine.lexicon.grading import beyond_level
from engine.lexicon.words import only_han

QUESTIONS = {
    1: {"listening": 20, "reading": 20},
    2: {"listening": 25, "reading": 25, "writing": 10},
    3: {"listening": 30, "reading": 30, "writing": 10},
    4: {"listening": 32, "reading": 32, "writing": 6},
    5: {"listening": 35, "reading": 35, "writing": 2},
    6: {"listening": 40, "reading": 40, "writing": 2},
}


def passages(level):
    return [(part, passage) for part in library.paper(level).parts for passage in part.passages]


def questions(level):
    return [(part, question) for part, passage in passages(level) for question in passage.questions]


@pytest.mark.parametrize("level", QUESTIONS, ids="hsk{}".format)
class TestPaper:
    def test_has_the_formats_questions_and_options(self, level):
        sections = [part.section for part, _ in questions(level)]
        assert {section: sections.count(section) for section in sections} == QUESTIONS[level]
        for part, question in questions(level):
            options = 1 if part.kind in ("character", "free") else 3 if level <= 3 else 4
            assert len({question.answer, *question.wrong}) == len(question.wrong) + 1 == options, question
        assert all(bool(passage.heard) == (part.section == "listening") for part, passage in passages(level))

    def test_keeps_to_its_levels_words(self, lexicon, level):
        names = library.paper(level).names
        beyond = []
        for part, passage in passages(level):
            # A component, or a character out of its word, is no word.
            texts = [] if part.kind in ("component", "character") else list(passage.chinese())
            if part.kind == "component":
                texts = [word for question in passage.questions for word in question.words]
            if part.kind == "character":
                texts = [
                    one.ask[: one.ask.index("（")] + one.answer + one.ask.split("）")[1] for one in passage.questions
                ]
            beyond += [word for text in texts for word in beyond_level(lexicon, text, level, names)]
        assert beyond == []
        assert [word for _, one in questions(level) for word in one.words if not lexicon.get(word)] == []

    def test_the_longest_option_is_right_no_more_often_than_chance(self, level):
        chosen = [question for _, question in questions(level) if question.wrong]
        by_length = 0
        for question in chosen:
            lengths = [len(option) for option in (question.answer, *question.wrong)]
            by_length += (lengths[0] == max(lengths)) / lengths.count(max(lengths))
        assert by_length <= sum(1 / (len(question.wrong) + 1) for question in chosen) + 1e-6


@pytest.mark.parametrize("name", library.articles())
def test_an_article_has_its_length_and_level(lexicon, name):
    article = library.articles()[name]
    length = len(only_han(article.text))
    beyond = beyond_level(lexicon, article.text, article.level, article.names)
    assert 300 <= length <= len(article.text) <= 800
    assert len(beyond) <= length / 40, beyond
    assert len(beyond_level(lexicon, article.text, article.level - 1, article.names)) >= len(beyond) + 8
    assert set(article.topics) <= set(library.TOPICS)
    assert not [line for line in article.text.splitlines() if mandarin.check(lexicon, line)]
