"""Authored text states the reading that it means, and a character's parts are what they are said to be."""

import re

from engine.checking import mandarin
from engine.content import confusables, library
from engine.lexicon import pinyin
from engine.lexicon.readings import is_ambiguous
from engine.lexicon.words import HAN, HAN_SENTENCE

STATED = re.compile(rf"(?<![{HAN}{{}}])({HAN_SENTENCE.pattern})(?![{{}}])(?: \(([^()]*)\))?")


def explanations():
    book = mandarin.rule_book()
    for point in library.grammar().values():
        yield from (point.title, point.form, point.explain, point.hint, point.contrast.why)
    for family in book.families.values():
        yield from (family.title, family.why, family.hint)
    yield from (one.why for one in (*book.rules, *book.confusions))
    for card in library.scenarios().values():
        yield from (card.culture, *(step.hint for step in card.steps))
    yield from (note.says for note in confusables.notes())


def test_a_character_with_several_readings_is_never_bare(lexicon):
    bare = []
    for text in explanations():
        for run, stated in STATED.findall(text):
            if is_ambiguous(run) and pinyin.numbered(stated) not in [word.pinyin for word in lexicon.readings(run)]:
                bare.append((run, text))
    assert bare == []


def test_every_character_up_to_hsk_6_has_parts_that_were_written_or_none(lexicon):
    characters = {character for level in range(1, 7) for word in lexicon.level(level) for character in word.hanzi}
    wrong = []
    for character in characters:
        parts = lexicon.character(character).parts
        for part, reading in re.findall(rf"([{HAN}]) (\S+) \(sound", parts):
            listed = [word.pinyin for word in lexicon.readings(part)]
            # The dictionary has only one of these two rare characters' readings.
            if listed and part not in "孛喿" and pinyin.numbered(reading) not in listed:
                wrong.append((character, parts))
    assert wrong == []
    assert lexicon.character("持").parts.startswith("扌")
    assert lexicon.character("犇").parts == ""
