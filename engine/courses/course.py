"""What a course is. Code outside this folder asks the course, and never which course it is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Protocol

from engine.checking.findings import Finding
from engine.checking.rules import RuleBook
from engine.course_codes import CourseCode
from engine.courses.judging import Evaluation, Judgement, Said, Target
from engine.courses.meanings import WRONG_OPTIONS
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import Spoken
from engine.lexicon.words import Line, Word


class Feature(Enum):
    """Something that only some courses have."""

    # Words are written in characters, and have a reading to learn and type.
    READINGS = auto()
    TONES = auto()
    GRAMMAR_POINTS = auto()
    STORIES = auto()
    # Units lead through the syllabus, and make the day.
    PATH = auto()
    # Words are graded, so that there is placement and an audit.
    LEVELS = auto()
    # The learner sees and writes nothing but the language itself, in plain words.
    IMMERSION = auto()
    # Speech is assessed with ranked alternatives for each sound, and with prosody.
    PROSODY = auto()


class Phrases(NamedTuple):
    """The marks and sentences that differ by course. The sentences are passed to `tr`."""

    right: str
    bullet: str
    times: str
    ask_for_word: str
    ask_dictation: str
    ask_which_word: str
    word_not_found: str
    phrase_too_long: str
    # What can be answered with no model.
    can_answer: str


class Course(Protocol):
    """One language that Yidian teaches."""

    code: CourseCode
    name: str
    features: frozenset[Feature]
    phrases: Phrases
    speech_locale: str
    voice: str
    # What stands between two words.
    joint: str
    # Something to say aloud before any word is known.
    first_phrase: str
    # Words to mix into a sentence that is too short to shuffle.
    spare_words: list[str]
    # How many characters of a text fit a phone's screen.
    page_length: int

    def listed(self, lexicon: Lexicon, item: str) -> Word | None:
        """The dictionary's word with this id, where cards rest on the dictionary."""

    def look_up(self, lexicon: Lexicon, text: str) -> list[Word]:
        """The words that a learner may mean by this text, the likeliest first."""

    def is_word(self, lexicon: Lexicon, text: str) -> bool:
        """Whether the language has this word, even if there is no meaning to show for it."""

    def example(self, lexicon: Lexicon, word: Word) -> Line | None: ...

    def topic_words(self, lexicon: Lexicon, topic: str) -> list[Word]:
        """The words on a topic, or with no topic those that stand in for a syllabus."""

    def words_in(self, lexicon: Lexicon, text: str, given: str) -> list[str]:
        """The ids of a sentence's words, without those in `given`."""

    def is_sentence_with(self, word: Word, text: str) -> bool: ...

    def gapped(self, sentence: str, word: Word, gap: str) -> str:
        """The sentence with a gap wherever it has the word."""

    def is_sentence(self, word: Word) -> bool:
        """Whether a card holds a whole sentence, and no word or chunk."""

    def tokens(self, lexicon: Lexicon, text: str, names: Mapping[str, str]) -> list[Token]:
        """A text's words, each with the meaning that fits its place best."""

    def vocabulary(self, lexicon: Lexicon, text: str) -> tuple[Counter[str], dict[str, str]]:
        """How often each headword comes up in a long text, and its names with their readings."""

    def headword(self, lexicon: Lexicon, spelling: str) -> Word | None: ...

    def as_stored(self, lexicon: Lexicon, text: str) -> str:
        """In the script that cards are kept in."""

    def levels_of(self, lexicon: Lexicon, spellings: Iterable[str]) -> dict[str, int]:
        """The level of each of these that has one."""

    def level_name(self, level: int) -> str: ...

    def level_assumed(self, stated: str) -> int:
        """Words up to this level count as known in a text, for a learner whose profile states that level."""

    def wrong_options(
        self, lexicon: Lexicon, word: Word, rng: Random, count: int = WRONG_OPTIONS, pool: Sequence[Word] = ()
    ) -> list[Word]:
        """Plausible words, from `pool` if one is given, none of which is also right."""

    def judge_word(self, lexicon: Lexicon, word: Word, text: str, by_sound: bool = False) -> Judgement:
        """The word from its meaning or, `by_sound`, from a recording, where any homophone is right."""

    def rule_book(self) -> RuleBook: ...

    def check(self, lexicon: Lexicon, text: str, spoken: bool = False) -> list[Finding]:
        """The errors that the rules find."""

    def audible(self, lexicon: Lexicon, findings: list[Finding]) -> list[Finding]:
        """Those that speech can show. The others may be a recogniser's spelling."""

    def evaluate(self, lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
        """Read an answer, check it, and hold it against its target."""

    def is_sayable(self, word: Word) -> bool:
        """Whether it is short enough for a speaking drill."""

    def can_be_played(self, lexicon: Lexicon, word: Word) -> bool:
        """Whether a synthesiser can be trusted to read it."""

    def spoken_form(self, lexicon: Lexicon, word: Word) -> list[Spoken]:
        """Its syllables with the tones that are really spoken; nothing in a language without tones."""

    def load(self) -> None:
        """Read now what would otherwise be read during a learner's turn."""
