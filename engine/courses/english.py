"""The English course."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random

from engine.checking import english
from engine.checking.findings import Finding
from engine.checking.rules import RuleBook
from engine.content import definitions, lessons
from engine.course_codes import ENGLISH_CODE
from engine.courses import meanings
from engine.courses.course import Feature, Phrases
from engine.courses.judging import Evaluation, Judgement, Said, Target, conclude
from engine.courses.meanings import WRONG_OPTIONS
from engine.ids import word_id
from engine.lexicon import senses
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import Spoken
from engine.lexicon.words import Line, Word
from engine.wording import later

MAX_WORDS = 12
SHORTEST_SENTENCE = 3
LONGEST_CHUNK = 5
LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
_WORD = re.compile(r"(?<![^\W\d_])(?P<stem>[A-Za-z]+)(?:['’][a-z]{1,2})?(?![^\W\d_])")


@lru_cache(5000)
def _base_form(written: str) -> str:
    word = written.lower().replace("’", "'")
    word = {"can't": "can", "won't": "will"}.get(word) or re.sub("n't$|'.*", "", word)
    base = english.rule_book().maps["to_base"].get(word) or english.rule_book().maps["to_singular"].get(word, word)
    entry = definitions.exactly(word) or definitions.exactly(base)
    is_inflected = not english.parts_of_speech(word).isdisjoint({"NNS", "VBZ", "VBD", "VBG", "VBN"})
    if entry is None and is_inflected:
        entry = definitions.find(word)
    return entry.word.hanzi if entry else base


def _may_be_a_name(word: str) -> bool:
    """The word list tags many a common noun as a proper one, and the shipped definitions tell those apart."""
    return english.parts_of_speech(word) <= {"NNP"} and definitions.find(word) is None


class English:
    """Spoken English at about B1, taught in English alone."""

    code = ENGLISH_CODE
    name = later("English")
    features = frozenset({Feature.IMMERSION, Feature.PROSODY})
    phrases = Phrases(
        right=later("Right."),
        bullet="-",
        times="x",
        ask_for_word=later('Which word means "{meaning}"?'),
        ask_dictation=later("Listen, and type what you hear."),
        ask_which_word=later("Which word?"),
        word_not_found=later(
            "I don't know that as an English word. Check the spelling, or teach me: /add word - its meaning"
        ),
        can_answer=later('I can tell you what a word means, and act on "skip" or "easier".'),
        phrase_too_long=later("Give me a phrase of at most 12 words: short ones train the ear best."),
    )
    speech_locale = "en-US"
    voice = "en-US-AriaNeural"
    joint = " "
    first_phrase = "nice to meet you"
    spare_words = ["very", "is", "to"]
    page_length = 550

    def listed(self, lexicon: Lexicon, item: str) -> Word | None:
        """An English card carries its own meaning."""
        return None

    def look_up(self, lexicon: Lexicon, text: str) -> list[Word]:
        entry = definitions.find(text)
        return [entry.word] if entry else []

    def is_word(self, lexicon: Lexicon, text: str) -> bool:
        return all(map(english.parts_of_speech, text.lower().split()))

    def example(self, lexicon: Lexicon, word: Word) -> Line | None:
        """A learner's own meaning may not be the one that the example shows."""
        entry = definitions.exactly(word.hanzi)
        if entry and word.gloss in ("", entry.word.gloss):
            return Line(entry.example)
        return None

    def topic_words(self, lexicon: Lexicon, topic: str) -> list[Word]:
        return [word for word in lessons.all_words() if topic.lower() in word.topic]

    def words_in(self, lexicon: Lexicon, text: str, given: str) -> list[str]:
        written = [word for word in re.findall("[a-z]+", text.lower()) if word not in given.lower()]
        headwords = [entry.word.hanzi for entry in map(definitions.find, written) if entry]
        return [word_id(word) for word in (*written, *headwords) if word not in given.lower()]

    def is_sentence_with(self, word: Word, text: str) -> bool:
        stem = word.hanzi.removesuffix("e").removesuffix("y")
        return len(text.split()) >= SHORTEST_SENTENCE and re.search(rf"\b{re.escape(stem)}", text.lower()) is not None

    def gapped(self, sentence: str, word: Word, gap: str) -> str:
        return re.sub(rf"(?i)\b{re.escape(word.hanzi)}", gap, sentence)

    def is_sentence(self, word: Word) -> bool:
        return len(word.hanzi.split()) > LONGEST_CHUNK

    def tokens(self, lexicon: Lexicon, text: str, names: Mapping[str, str]) -> list[Token]:
        tokens = []
        for found in _WORD.finditer(text):
            is_name = found["stem"] in names
            word = None if is_name else self.headword(lexicon, _base_form(found[0]))
            tokens.append(Token(found[0], found["stem"], found.start(), word=word, is_name=is_name))
        return tokens

    def vocabulary(self, lexicon: Lexicon, text: str) -> tuple[Counter[str], dict[str, str]]:
        """A name never comes up in lower case, and has its capital inside a sentence or can be nothing else."""
        written = Counter(found[0] for found in _WORD.finditer(text))
        inside = set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text))
        capitals = {re.split("['’]", one)[0] for one in written if one.istitle() or one[:-2].istitle()} - {"I"}
        never_lower = {one for one in capitals if one.lower() not in written and len(one) > 1}
        names = {one: "" for one in sorted(never_lower) if one in inside or _may_be_a_name(one.lower())}
        counts: Counter[str] = Counter()
        for one, count in written.items():
            if re.split("['’]", one)[0] not in names:
                counts[_base_form(one)] += count
        return counts, names

    def headword(self, lexicon: Lexicon, spelling: str) -> Word | None:
        entry = definitions.exactly(spelling)
        return entry.word if entry else Word(word_id(spelling), spelling, "", "")

    def as_stored(self, lexicon: Lexicon, text: str) -> str:
        return text

    def levels_of(self, lexicon: Lexicon, spellings: Iterable[str]) -> dict[str, int]:
        return {one: level for one in spellings if (level := english.cefr_level(one))}

    def level_name(self, level: int) -> str:
        return LEVELS[level - 1]

    def level_assumed(self, stated: str) -> int:
        """There is no placement in English, so the words below the learner's level are taken as known."""
        return max(1, LEVELS.index(stated if stated in LEVELS else "B1"))

    def wrong_options(
        self, lexicon: Lexicon, word: Word, rng: Random, count: int = WRONG_OPTIONS, pool: Sequence[Word] = ()
    ) -> list[Word]:
        """The words of one lesson are too close in meaning to stand against each other."""
        pool = pool or lessons.all_words()
        word = next((taught for taught in pool if taught.id == word.id and taught.gloss == word.gloss), word)
        spread = meanings.spread_over(pool, rng.randrange(len(pool)))
        from_other_topics = [other for other in spread if not word.topic or other.topic != word.topic]
        return meanings.unlike(lexicon, word, from_other_topics, count)

    def judge_word(self, lexicon: Lexicon, word: Word, text: str, by_sound: bool = False) -> Judgement:
        given = senses.either_spelling(senses.plain(text))
        wanted = senses.either_spelling(senses.plain(word.hanzi))
        if given in (wanted, wanted + "s"):
            return Judgement("right")
        return Judgement("partly" if meanings.is_typo(given, wanted) else "wrong")

    def rule_book(self) -> RuleBook:
        return english.rule_book()

    def check(self, lexicon: Lexicon, text: str, spoken: bool = False) -> list[Finding]:
        return english.check(text, spoken)

    def audible(self, lexicon: Lexicon, findings: list[Finding]) -> list[Finding]:
        return english.audible(findings)

    def evaluate(self, lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
        if said.doubtful or target.is_model_answer(said.text):
            return conclude(said.text, target, [])
        return conclude(said.text, target, english.check(said.text, said.spoken))

    def is_sayable(self, word: Word) -> bool:
        return 0 < len(word.hanzi.split()) <= MAX_WORDS

    def can_be_played(self, lexicon: Lexicon, word: Word) -> bool:
        return True

    def spoken_form(self, lexicon: Lexicon, word: Word) -> list[Spoken]:
        return []

    def load(self) -> None:
        english.tag(self.first_phrase)
        definitions.find(self.first_phrase)
        lessons.all_words()
