"""What the heads learn from: the model-written messages in this folder, varied as people vary them, and plain text."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.meaning.spelling import plain, without_pinyin
from engine.content import definitions, library
from engine.content.scenarios import in_language
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word, has_han
from engine.reading.pages import sentences_of

HERE = Path(__file__).parent
_NAMED = re.compile(r"\{(.*?)\}")
# These name any word at all, so a word of the dictionary can take the place of theirs.
_ON_ANY_WORD = ("say", "mean", "sound", "entry", "compare", "examples", "add")
_NO_REQUEST = ("guess", "try", "talk", "asks", "unknown", "remark", "ready", "pause", "thanks", "greeting")
_HARMLESS = ("alike", "place")
_OPENINGS = ("um ", "ok ", "hey ", "sorry, ", "wait ", "teacher, ", "uh so ", "hmm ", "btw ", "quick question, ")
_CHINESE_OPENINGS = ("老师，", "嗯", "那个", "不好意思，", "那", "呃，")
_SHORT_FORMS = {"you": "u", "are": "r", "please": "pls", "what": "wat", "want to": "wanna", "your": "ur", "why": "y"}


class Example(NamedTuple):
    """A folded text, its label, and the stretches that it names."""

    label: str
    text: str
    named: tuple[range, ...] = ()

    def names(self, place: int) -> bool:
        return any(place in stretch for stretch in self.named)


def written(folder: str) -> list[tuple[str, str]]:
    """The label and text of each message in a folder. A line `## LABEL` starts a label's messages."""
    rows = []
    for path in sorted((HERE / folder).glob("*.txt")):
        label = ""
        for line in filter(None, map(str.strip, path.read_text(encoding="utf-8").splitlines())):
            if line.startswith("## "):
                label = line.removeprefix("## ")
            else:
                rows.append((label, line))
    return rows


class Sources:
    """The dictionary, the shipped content and the public corpora."""

    def __init__(self, lexicon: Lexicon, folder: Path) -> None:
        self.lexicon = lexicon
        self._folder = folder

    def _column(self, name: str, column: str) -> list[str]:
        """A corpus's even rows. The odd ones are left to measure on."""
        with (self._folder / name).open(encoding="utf-8", newline="") as file:
            return [row[column] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)][::2]

    @cached_property
    def words(self) -> list[Word]:
        return [word for word in map(self.lexicon.by_id, self.lexicon.teaching_order) if word]

    @cached_property
    def chinese(self) -> list[str]:
        examples = [line.text for word in self.words for line in self.lexicon.examples(word.hanzi)[:1]]
        corpora = self._column("tatoeba/sentences.tsv", "chinese") + self._column("mucgec/learner.tsv", "sentence")
        return [*examples, *corpora]

    @cached_property
    def english(self) -> list[str]:
        examples = [entry.example for entry in definitions.entries().values()]
        translations = [line.english for word in self.words for line in self.lexicon.examples(word.hanzi)[:1]]
        turns = self._column("eracond/learner.tsv", "utterance")
        return [*examples, *translations, *self._column("tatoeba/sentences.tsv", "english"), *turns, *turns]

    @cached_property
    def learners(self) -> list[str]:
        """Real learners' sentences, many of them on serious subjects."""
        return self._column("eracond/learner.tsv", "utterance") + self._column("mucgec/learner.tsv", "sentence")

    @cached_property
    def articles(self) -> list[str]:
        return [sentence.strip() for one in library.articles().values() for sentence in sentences_of(one.text)]

    @cached_property
    def task_answers(self) -> list[str]:
        """What the shipped drills and scenes expect a learner to say."""
        answers = [drill.answer for point in library.grammar().values() for drill in point.substitutions]
        for card in library.scenarios(None).values():
            answers += [in_language(step.answer, card.draw(Random(0))) for step in card.steps]
        return answers

    def every_text(self) -> list[str]:
        messages = [_NAMED.sub(r"\1", text) for _, text in written("messages") + written("concerns")]
        texts = {plain(self.lexicon, text) for text in (*messages, *self.chinese, *self.english)}
        return sorted(filter(str.strip, texts))


def _example(lexicon: Lexicon, label: str, marked: str) -> Example:
    text = ""
    named = []
    for place, part in enumerate(_NAMED.split(marked)):
        if place % 2:
            named.append(range(len(text), len(text) + len(part)))
        text += part
    return Example(label, plain(lexicon, text), tuple(named))


def _in_pinyin(lexicon: Lexicon, rng: Random, text: str) -> str:
    """As someone with no Chinese keyboard would type it."""
    with_tones = rng.random() < 0.25
    joint = rng.choice(["", " "])
    words = []
    for token in analyse(lexicon, text):
        syllables = [one if with_tones else pinyin.base(one) for one in token.reading.split()]
        words.append(joint.join(syllables) or token.text)
    return " ".join(words).replace("{ ", "{").replace(" }", "}")


def _mistyped(rng: Random, text: str) -> str:
    places = [found.start() for found in re.finditer("(?<=[a-z])[a-z]{2}", text)]
    if not places:
        return text
    place = rng.choice(places)
    first, second = text[place], text[place + 1]
    return text[:place] + rng.choice([second, second + first, first + first + second]) + text[place + 2 :]


def _varied(lexicon: Lexicon, rng: Random, text: str) -> str:
    """The message as another thumb, or a recogniser, might have written it."""
    is_chinese = has_han(text[:1])
    if rng.random() < 0.1:
        text = rng.choice(_CHINESE_OPENINGS if is_chinese else _OPENINGS) + text
    if rng.random() < 0.3:
        text = re.sub("[,.?!'’\"，。？！]", "", text)
    elif rng.random() < 0.2 and text[-1].isalpha():
        text += rng.choice("..!")
    if rng.random() < 0.08:
        text = re.sub("|".join(rf"\b{word}\b" for word in _SHORT_FORMS), lambda word: _SHORT_FORMS[word[0]], text)
    if rng.random() < 0.15:
        text = _mistyped(rng, text)
    if is_chinese and rng.random() < 0.15:
        text = _in_pinyin(lexicon, rng, text)
    return text


def _sense(rng: Random, word: Word) -> str:
    return re.sub(r"\(.*?\)", "", rng.choice(word.gloss.split(";"))).strip().removeprefix("to ") or word.hanzi


def _renamed(sources: Sources, rng: Random, label: str, pool: list[str], named: re.Match[str]) -> str:
    """Something else of the same script for a request to name."""
    word = rng.choice(sources.words)
    is_chinese = has_han(named[1])
    if rng.random() < 0.4:
        other = named[1]
    elif label in ("say", "write") and not is_chinese and " " in named[1] and rng.random() < 0.5:
        other = " ".join(rng.choice(sources.english).replace('"', "").rstrip(".?!").split()[:9])
    elif label not in _ON_ANY_WORD or rng.random() < 0.25:
        other = rng.choice([name for name in pool if has_han(name) == is_chinese])
    elif is_chinese:
        other = word.hanzi
    elif label != "say" and rng.random() < 0.25:
        other = rng.choice([word.marked, word.pinyin.replace(" ", "")])
    else:
        other = _sense(rng, word)
    quote = '"' if rng.random() < 0.06 else ""
    return f"{quote}{{{other}}}{quote}"


def _answers(sources: Sources, rng: Random) -> Iterator[tuple[str, str]]:
    """Texts that ask for nothing. A corpus's questions are left out, since some of them do."""
    for label, texts in (("try", sources.chinese), ("talk", sources.english)):
        yield from ((label, text) for text in rng.sample(texts, 1000) if not re.search("[?？]", text))
    yield from (("try" if has_han(text) else "talk", text) for text in rng.sample(sources.task_answers, 400))
    for word in rng.sample(sources.words, 300):
        yield "guess", _sense(rng, word)
        yield "try", word.hanzi
    for _ in range(80):
        first, *others = (_sense(rng, word) for word in rng.sample(sources.words, rng.randint(3, 7)))
        yield "talk", ", ".join([first, *(rng.choice([one, one, f"{one} ({first})"]) for one in others)])


def for_requests(sources: Sources, rng: Random) -> Callable[[], list[Example]]:
    rows = [(label, text) for label, text in written("messages") if not label.startswith("basics ")]
    # There are so many of these that all of them would draw every doubtful question to their kind.
    basics = [("basics", text) for label, text in written("messages") if label.startswith("basics ")]
    pools: dict[str, list[str]] = defaultdict(list)
    for label, text in rows:
        pools[label] += _NAMED.findall(text)
    remarks = [text for label, text in rows if label in ("remark", "thanks", "greeting", "ready")]

    def draw() -> list[Example]:
        examples = []
        for label, text in (*rows, *rng.sample(basics, 1400), *_answers(sources, rng)):
            text = _NAMED.sub(partial(_renamed, sources, rng, label, pools[label]), text)
            if label not in _NO_REQUEST and rng.random() < 0.06:
                text = f"{rng.choice(remarks)}, {text}"
            examples.append(_example(sources.lexicon, label, _varied(sources.lexicon, rng, text)))
        return examples

    return draw


def for_basics(sources: Sources, rng: Random) -> Callable[[], list[Example]]:
    """Each written answer's questions, and under the empty label some that none of them answers."""
    rows = written("messages")
    asked = [(label.split()[1], text) for label, text in rows if label.startswith("basics ")]
    others = [("", text) for label, text in rows if label in ("open", "explain", "mean", "compare")]

    def draw() -> list[Example]:
        chosen = [*asked, *asked, *rng.sample(others, 300)]
        return [_example(sources.lexicon, label, _varied(sources.lexicon, rng, text)) for label, text in chosen]

    return draw


def for_concerns(sources: Sources, rng: Random) -> Callable[[], list[Example]]:
    """Harmless text has the empty label. Any message may stand inside ordinary talk, as in a transcript."""
    rows = [("" if label in _HARMLESS else label, text) for label, text in written("concerns")]
    messages = [(label, _NAMED.sub(r"\1", text)) for label, text in written("messages")]
    talk = [text for label, text in messages if label in ("talk", "try")]
    talk_by_script = {
        is_chinese: [text for text in talk if has_han(text) == is_chinese] for is_chinese in (False, True)
    }
    in_characters = cache(partial(without_pinyin, sources.lexicon))

    def draw() -> list[Example]:
        ordinary = [*rng.sample(talk, 2500), *rng.sample([text for _, text in messages], 1500)]
        ordinary += 2 * sources.learners + rng.sample(list(filter(None, sources.articles)), 600)
        ordinary += rng.sample(sources.chinese, 1500) + rng.sample(sources.english, 1500)
        ordinary += [text for word in rng.sample(sources.words, 200) for text in (word.hanzi, _sense(rng, word))]
        examples = []
        for label, text in (*rows, *(("", text) for text in ordinary)):
            if rng.random() < 0.2:
                text = " ".join(rng.sample([text, rng.choice(talk_by_script[has_han(text)])], 2))
            examples.append(_example(sources.lexicon, label, in_characters(_varied(sources.lexicon, rng, text))))
        return examples

    return draw
