"""The rules that a shipped unit is held to."""

from collections.abc import Iterator, Set

from engine.content import library
from engine.content.grammar import Drill
from engine.content.patterns import compile_pattern
from engine.lexicon.analysis import Token, analyse, headword_of
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.readings import is_ambiguous
from engine.lexicon.words import only_han
from engine.path import texts
from engine.path.units import Part, Speech, Unit, cast

KNOWN_SHARE = 0.9
# By level, the new words that a part may bring.
MOST_WORDS = {1: 5, 2: 6, 3: 8, 4: 11, 5: 13, 6: 13}
# From here on a part may also bring words that its text does not hold, by their examples.
EXAMPLES_FROM_LEVEL = 5
# A part's text fits one message with its pinyin.
MOST_CHARACTERS = 260


def problems(lexicon: Lexicon, unit: Unit, known_before: Set[str]) -> Iterator[str]:
    """`known_before` has the words of the earlier units."""
    known = set(known_before)
    for number, part in enumerate(unit.parts, 1):
        if again := known & set(part.words):
            yield f"part {number}: already taught: {' '.join(again)}"
        known |= set(part.words)
        yield from (f"part {number}: {problem}" for problem in _in_part(lexicon, unit, part, known))
    for line in unit.lines:
        yield from (f"{line.text} {problem}" for problem in _in_line(lexicon, unit, line))
    yield from (f"scene: {problem}" for problem in _in_scene(lexicon, unit, known))
    yield from _in_patterns(unit)
    if unit.topic not in library.TOPICS:
        yield f"the topic must be one of {', '.join(library.TOPICS)}"
    if unit.scenario and unit.scenario not in library.scenarios():
        yield f"there is no scenario called {unit.scenario}"


def _running(lexicon: Lexicon, unit: Unit, lines: list[Speech]) -> list[Token]:
    return [token for line in lines for token in texts.tokens_of(lexicon, unit, line.split) if token.counts]


def _too_new(lexicon: Lexicon, running: list[Token], known: Set[str]) -> Iterator[str]:
    unknown = [token.text for token in running if not texts.is_known(lexicon, token, known)]
    if len(running) - len(unknown) < KNOWN_SHARE * len(running):
        yield f"{len(unknown)} of {len(running)} running words are not yet taught: {' '.join(unknown)}"


def _in_part(lexicon: Lexicon, unit: Unit, part: Part, known: Set[str]) -> Iterator[str]:
    running = _running(lexicon, unit, part.lines)
    yield from _too_new(lexicon, running, known)
    held = {texts.listed_as(lexicon, token) for token in running if token.word and token.word.main}
    if unit.level < EXAMPLES_FROM_LEVEL and (absent := set(part.words) - held):
        yield f"not in its text as a word of its own, in its usual reading: {' '.join(absent)}"
    if not 1 <= len(part.words) <= MOST_WORDS[unit.level]:
        yield f"it must bring 1 to {MOST_WORDS[unit.level]} words"
    if sum(len(only_han(line.text)) for line in part.lines) > MOST_CHARACTERS:
        yield f"its text has more than {MOST_CHARACTERS} characters"
    if not part.questions or any(question.line > len(part.lines) for question in part.questions):
        yield "it needs a question, and each must name one of its lines"
    if part.use is None:
        yield "it needs a sentence to use"
    else:
        yield from _in_drill(lexicon, unit, part.use, known)


def _in_drill(lexicon: Lexicon, unit: Unit, drill: Drill, known: Set[str]) -> Iterator[str]:
    for token in analyse(lexicon, drill.answer, texts.names_in(unit)):
        is_known = texts.is_known(lexicon, token, known) or all(headword_of(one) in known for one in token.text)
        if token.counts and not is_known and token.text not in known:
            yield f"the answer {drill.answer} needs {token.text}, which is not yet taught"
    if " " in drill.answer:
        yield f"the answer {drill.answer} is to be written without spaces"
    for pattern in drill.accept:
        for piece in pattern.split("&"):
            try:
                compile_pattern(piece.strip().removeprefix("!"))
            except ValueError as error:
                yield str(error)


def _in_line(lexicon: Lexicon, unit: Unit, line: Speech) -> Iterator[str]:
    if line.speaker not in cast().voices | unit.voices:
        yield f"is said by {line.speaker}, who has no voice"
    guessed = _guessed_readings(lexicon, unit, line)
    for token in texts.tokens_of(lexicon, unit, line.split):
        if token.text[0].isdigit() or (token.text.isascii() and token.text in ",.?!:;()"):
            yield f"has {token.text}: write numbers in characters, and punctuation in its full-width form"
        if (
            token.reading
            and len(token.reading.split()) != len(only_han(token.text))
            and token.text == only_han(token.text)
        ):
            yield f"needs a syllable for each character of {token.text}"
        if not token.word:
            continue
        is_stated = f"{token.text}(" in line.split
        other = guessed.get((token.start, token.text), token.reading)
        if other != token.reading and not is_stated:
            yield f"must state the reading of {token.text}: {token.reading} or {other}"
        is_plain = texts.listed_as(lexicon, token) or texts.is_a_number(token.text)
        if not is_plain and token.text not in unit.senses:
            yield f"has {token.text}, which is on no list: split it, or give it in senses or names"


def _guessed_readings(lexicon: Lexicon, unit: Unit, line: Speech) -> dict[tuple[int, str], str]:
    """By place and spelling: the analyser's reading of each word, and of each character that has several."""
    guessed = {}
    for token in analyse(lexicon, line.text, texts.names_in(unit)):
        for place, (character, syllable) in enumerate(zip(token.text, token.reading.split(), strict=False)):
            if is_ambiguous(character):
                guessed[token.start + place, character] = syllable
        guessed[token.start, token.text] = token.reading
    return guessed


def _in_scene(lexicon: Lexicon, unit: Unit, known: Set[str]) -> Iterator[str]:
    if unit.scene is None:
        yield "there is none"
        return
    partners_lines = [*(step.says for step in unit.scene.steps), unit.scene.ends]
    yield from _too_new(lexicon, _running(lexicon, unit, partners_lines), known)
    for step in unit.scene.steps:
        yield from _in_drill(lexicon, unit, step, known)


def _in_patterns(unit: Unit) -> Iterator[str]:
    if not unit.patterns:
        yield "it needs a pattern"
    for pattern in unit.patterns:
        point = library.grammar().get(pattern)
        if point is None:
            yield f"there is no pattern called {pattern}"
        elif not any(point.is_used_in(line.text) for part in unit.parts for line in part.lines):
            yield f"no line of its parts shows the pattern {pattern}, which is found by {point.detect}"
