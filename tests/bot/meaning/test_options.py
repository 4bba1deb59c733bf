"""An option is picked by its words, its place or its letter, and never by a guess."""

import pytest

from bot.meaning.options import chosen

CHORES = ["Tidy the living room", "Wash the dishes", "Walk the dog"]


@pytest.mark.parametrize(
    ("said", "options", "place"),
    [
        ("The first one.", CHORES, 0),
        ("second", CHORES, 1),
        ("umm, number three I think", CHORES, 2),
        ("the last one", CHORES, 2),
        ("第二个", CHORES, 1),
        ("B.", CHORES, 1),
        ("He has to tidy the living room", CHORES, 0),
        ("2", ["Three", "Five", "Two"], 2),
        ("中午12點", ["早上八点", "中午十二点"], 1),
        ("the fourth one", CHORES, None),
        ("he does not wash the dishes", CHORES, None),
        ("what does wash the dishes mean", CHORES, None),
        ("wash the dishes or walk the dog", CHORES, None),
    ],
)
def test_what_is_picked(lexicon, said, options, place):
    assert chosen(lexicon, said, options) == place
