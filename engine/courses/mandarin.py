"""The Mandarin course."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random

from engine.checking import mandarin
from engine.checking.findings import Finding
from engine.checking.rules import RuleBook
from engine.content import library
from engine.course_codes import MANDARIN_CODE
from engine.courses import mandarin_words, meanings
from engine.courses.course import Feature, Phrases
from engine.courses.judging import Evaluation, Judgement, Said, Target
from engine.courses.mandarin_sentences import judge_sentence
from engine.courses.meanings import WRONG_OPTIONS, shows_the_sense
from engine.lexicon import fitting_sense, pinyin, search, topics
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import Spoken, speak
from engine.lexicon.script import to_simplified
from engine.lexicon.vocabulary import vocabulary
from engine.lexicon.words import Line, Word, has_han, only_han
from engine.wording import later, tr

MAX_SYLLABLES = 7
# Where a word has no level, its wrong options come from this one.
USUAL_LEVEL = 4


def syllable_count(word: Word) -> int:
    return sum(syllable != pinyin.ERHUA for syllable in word.pinyin.split())


@lru_cache(200)
def _same_kind(lexicon: Lexicon, level: int, pos: str) -> list[Word]:
    return [word for word in lexicon.level(level) if word.pos == pos]


class Mandarin:
    """Mandarin for speakers of English, along the HSK lists."""

    code = MANDARIN_CODE
    name = later("Mandarin")
    features = frozenset(
        {Feature.READINGS, Feature.TONES, Feature.GRAMMAR_POINTS, Feature.STORIES, Feature.PATH, Feature.LEVELS}
    )
    phrases = Phrases(
        right=later("✓"),
        bullet="•",
        times="×",
        ask_for_word=later('How do you say "{meaning}"? (Pinyin with tones, or characters.)'),
        ask_dictation=later("Listen, and type what you hear. (Pinyin with tones, or characters.)"),
        ask_which_word=later("Which word? Characters, pinyin or English."),
        word_not_found=later('I found no word for "{text}". Try characters, pinyin or one English word.'),
        can_answer=later(
            'I can tell you how to say a word, what one means or how it sounds, and act on "skip" or "easier".'
        ),
        phrase_too_long=later("Give me a phrase of at most 7 syllables: short ones train the ear best."),
    )
    speech_locale = "zh-CN"
    voice = "zh-CN-XiaoxiaoNeural"
    joint = ""
    first_phrase = "你好"
    spare_words = ["吗", "很", "不"]
    page_length = 150

    def listed(self, lexicon: Lexicon, item: str) -> Word | None:
        return lexicon.by_id(item)

    def look_up(self, lexicon: Lexicon, text: str) -> list[Word]:
        return search.look_up(lexicon, text)

    def is_word(self, lexicon: Lexicon, text: str) -> bool:
        return bool(search.by_characters(lexicon, text))

    def example(self, lexicon: Lexicon, word: Word) -> Line | None:
        """The examples show a word in its usual reading only, and in the sense that is taught."""
        listed = lexicon.by_id(word.id) or word
        examples = lexicon.examples(word.hanzi) if word.main else []
        return next((example for example in examples if shows_the_sense(listed, word, example)), None)

    def topic_words(self, lexicon: Lexicon, topic: str) -> list[Word]:
        if not topic or topic in library.TOPICS:
            return lexicon.by_topic(topic)
        tag = library.find_topic(topic)
        if tag:
            return [*topics.named_by(lexicon, topic), *lexicon.by_topic(tag)]
        return topics.related(lexicon, topic)

    def words_in(self, lexicon: Lexicon, text: str, given: str) -> list[str]:
        return [token.word.id for token in analyse(lexicon, text) if token.word and token.simplified not in given]

    def is_sentence_with(self, word: Word, text: str) -> bool:
        names_and_numbers = re.findall("[A-Za-z]+|[0-9]+", text)
        length = len(only_han(text)) + min(1, len(names_and_numbers))
        return word.hanzi.removesuffix("儿") in text and length >= len(word.hanzi) + 2

    def gapped(self, sentence: str, word: Word, gap: str) -> str:
        return sentence.replace(word.hanzi, gap)

    def is_sentence(self, word: Word) -> bool:
        return len(only_han(word.hanzi)) > MAX_SYLLABLES and not word.traditional

    def tokens(self, lexicon: Lexicon, text: str, names: Mapping[str, str]) -> list[Token]:
        simple = to_simplified(lexicon, text)
        return fitting_sense.chosen(analyse(lexicon, text, {name: names[name] for name in names if name in simple}))

    def vocabulary(self, lexicon: Lexicon, text: str) -> tuple[Counter[str], dict[str, str]]:
        return vocabulary(lexicon, text)

    def headword(self, lexicon: Lexicon, spelling: str) -> Word | None:
        return lexicon.get(spelling)

    def as_stored(self, lexicon: Lexicon, text: str) -> str:
        return to_simplified(lexicon, text)

    def levels_of(self, lexicon: Lexicon, spellings: Iterable[str]) -> dict[str, int]:
        return lexicon.levels_among(spellings)

    def level_name(self, level: int) -> str:
        return tr("HSK {level}", level="7-9" if level == 7 else level)

    def level_assumed(self, stated: str) -> int:
        """Placement declares what a learner knows, word by word."""
        return 0

    def wrong_options(
        self, lexicon: Lexicon, word: Word, rng: Random, count: int = WRONG_OPTIONS, pool: Sequence[Word] = ()
    ) -> list[Word]:
        level = word.hsk or USUAL_LEVEL
        pool = pool or lexicon.level(level)
        spread = meanings.spread_over(pool, rng.randrange(len(pool)))
        same_kind = _same_kind(lexicon, level, word.pos)
        alike = rng.sample(same_kind, min(len(same_kind), meanings.CANDIDATES // 2))
        return meanings.unlike(lexicon, word, alike + spread, count)

    def judge_word(self, lexicon: Lexicon, word: Word, text: str, by_sound: bool = False) -> Judgement:
        if has_han(text):
            return mandarin_words.judge_characters(lexicon, word, text, by_sound)
        return mandarin_words.judge_pinyin(lexicon, word, text, by_sound)

    def rule_book(self) -> RuleBook:
        return mandarin.rule_book()

    def check(self, lexicon: Lexicon, text: str, spoken: bool = False) -> list[Finding]:
        return mandarin.check(lexicon, text)

    def audible(self, lexicon: Lexicon, findings: list[Finding]) -> list[Finding]:
        def syllables(text: str) -> list[str]:
            return [pinyin.base(one) for token in analyse(lexicon, text) for one in token.reading.split()]

        return [one for one in findings if not one.replacement or syllables(one.evidence) != syllables(one.replacement)]

    def evaluate(self, lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
        return judge_sentence(lexicon, said, target)

    def is_sayable(self, word: Word) -> bool:
        return 0 < syllable_count(word) <= MAX_SYLLABLES

    def can_be_played(self, lexicon: Lexicon, word: Word) -> bool:
        """A synthesiser guesses the reading of a lone character that has several."""
        return len(word.hanzi) > 1 or len(lexicon.readings(word.hanzi)) == 1

    def spoken_form(self, lexicon: Lexicon, word: Word) -> list[Spoken]:
        tokens = analyse(lexicon, word.hanzi)
        in_context = " ".join(token.reading for token in tokens if token.reading)
        if in_context != word.pinyin:
            tokens = [Token(word.hanzi, word.hanzi, 0, word.pinyin)]
        return speak(tokens)

    def load(self) -> None:
        self.rule_book()
        library.grammar_by_item()
        library.stories()
