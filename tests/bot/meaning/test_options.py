"""An option is picked by its words, its place or its letter, and never by a guess."""

import pytest

from bot.meaning.options import described, named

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
        ("her mum", ["Anna's mum", "Anna's dad"], 0),
        ("小花", ["小明", "小华"], 1),
        ("Anna's", ["Anna's mum", "Anna's dad"], None),
        ("tired", ["She is not tired", "She is hungry"], None),
        ("I doubt he has to walk the dog", CHORES, None),
        ("everything except wash the dishes", CHORES, None),
        ("the fourth one", CHORES, None),
        ("he does not wash the dishes", CHORES, None),
        ("what does wash the dishes mean", CHORES, None),
        ("wash the dishes or walk the dog", CHORES, None),
    ],
)
def test_what_is_picked(lexicon, said, options, place):
    exact = named(lexicon, said, options)
    assert (described(lexicon, said, options) if exact is None else exact) == place
