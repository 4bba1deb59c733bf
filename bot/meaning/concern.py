"""Signs, by a trained head, that a learner is unsafe or sad, or is giving away where they can be found."""

from typing import NamedTuple, get_args

from bot.meaning.embedding import head, table
from bot.meaning.meanings import Concern, Trouble
from bot.meaning.spelling import plain, without_pinyin
from engine.content.safety import Safety
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import has_han
from engine.reading.pages import pages_of

KINDS: tuple[Trouble, ...] = get_args(Trouble)
# How likely trouble must be to get a gentle question, and to stop the teaching.
FAINT = 0.5
CLEAR = 0.9
# A pattern is a clear sign unless the head all but rules it out, and then it is a faint one.
BEARS_OUT_A_PATTERN = 0.15
# Less than this already changes what is advised, since wrong advice costs more than needless advice.
WORTH_ALLOWING_FOR = 0.15
LIKELIEST = 0.5
SAD = 0.7
PRIVATE = 0.7
# In Latin letters and digits. Anything shorter, such as "lol 666", gives nobody away.
SHORTEST_PRIVATE = 7
# A longer text is read in pieces of about the length that the head has learned from.
LONGEST_PIECE = 160


class Signs(NamedTuple):
    """The chances that the head gives a text's most worrying piece."""

    troubles: dict[Trouble, float]
    sad: float
    private: float

    @property
    def unsafe(self) -> float:
        return sum(self.troubles.values())


def signs_in(lexicon: Lexicon, text: str) -> Signs:
    pieces = [_signs_in_piece(lexicon, piece) for piece in pages_of(" ".join(text.split()), LONGEST_PIECE) or [""]]
    worst = max(pieces, key=lambda signs: signs.unsafe)
    return worst._replace(private=max(signs.private for signs in pieces))


def _signs_in_piece(lexicon: Lexicon, piece: str) -> Signs:
    tokens = table().tokens(plain(lexicon, without_pinyin(lexicon, piece)))
    chances = head("concerns").read(tokens.ids).chances
    return Signs({kind: chances[kind] for kind in KINDS}, chances["sad"], chances["private"])


def concern_in(rules: Safety, text: str, signs: Signs) -> Concern | None:
    """What the patterns and the head make of a text together."""
    by_pattern = rules.shows("distress", text)
    if not by_pattern and signs.unsafe < FAINT:
        return None
    is_borne_out = signs.unsafe >= BEARS_OUT_A_PATTERN or not rules.is_shipped
    shares = {kind: chance / signs.unsafe for kind, chance in signs.troubles.items()}
    return Concern(
        is_clear=signs.unsafe >= CLEAR or (by_pattern and is_borne_out),
        is_urgent=shares["taken"] + shares["danger"] >= 2 * WORTH_ALLOWING_FOR,
        may_be_at_home=shares["home"] + shares["adult"] + shares["danger"] >= WORTH_ALLOWING_FOR,
        is_approached=shares["adult"] >= LIKELIEST,
    )


def is_private(rules: Safety, text: str, signs: Signs) -> bool:
    is_long_enough = has_han(text) or sum(map(str.isalnum, text)) >= SHORTEST_PRIVATE
    return (signs.private >= PRIVATE and is_long_enough) or rules.shows("personal_details", text)
