"""A teacher's own words and texts, pasted or in a file, as homework."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.views.words import clip
from engine import courses
from engine.courses.course import Course, Feature
from engine.courses.meanings import means
from engine.decks.importing import understand
from engine.decks.rows import IsProse
from engine.errors import InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word, has_han, only_han
from engine.reading import cleaning, sources
from engine.reading.chapters import is_a_heading
from engine.wording import later, tr

LONGEST_TEXT = 20_000
LEFT_OUT = later("Left out, as the dictionary lacks them: {words}. To set one, write its meaning after it.")
_SEPARATOR = re.compile(r"[,，、;；\n]")
_ENDS_A_SENTENCE = re.compile(r"[。！？.!?][”\"」]?$")
_PART_LABEL = re.compile(r"(?i)(?:[-=\W]|text|dialogue|new|words|vocabulary|课文|課文|生词|生詞|词汇|对话)+")
_NUMBERING = re.compile(r"^\d{1,3}[.、)）]")
# On one line, an entry ends where the other script has had its turn.
_NEXT_ENTRY = {
    True: re.compile(r"[,，、;；] ?(?=[^\x00-\u2fff])"),
    False: re.compile(r"(?<=[^\x00-\u2fff])[,，、;；] ?(?=[A-Za-z])"),
}
_NEXT_DEFINITION = re.compile(r"[,;] ?(?=[^,;]+(?: [-–=] |: ))")


class Material(NamedTuple):
    """What was understood, and what was not taken as it stood."""

    words: list[Word]
    text: str = ""
    remarks: Sequence[str] = ()
    title: str = ""


def words_in(lexicon: Lexicon, course: Course, pasted: str) -> Material:
    """Bare words are looked up, in either language. Words with readings or meanings are hers."""
    pieces = _SEPARATOR.split(pasted) if _SEPARATOR.search(pasted) else [pasted]
    has_her_own = any(has_han(piece) and re.search("[A-Za-z]{2}", piece) for piece in pieces) or "\t" in pasted
    if has_her_own or re.search(" [-–=] |: ", pasted):
        is_one_line = "\n" not in pasted.strip()
        next_entry = _NEXT_ENTRY[Feature.READINGS in course.features] if has_han(pasted) else _NEXT_DEFINITION
        lines = next_entry.sub("\n", pasted) if is_one_line else pasted
        return _listed(lexicon, course, lines.encode())
    words = []
    lacking = []
    are_phrases = len(pieces) > 1
    entries = [one for piece in pieces for one in ([piece] if are_phrases and not has_han(piece) else piece.split())]
    for text in filter(None, (_NUMBERING.sub("", entry.strip()).strip() for entry in entries)):
        if found := course.look_up(lexicon, text):
            words.append(found[0])
        elif _can_be_taught_bare(lexicon, course, text):
            words.append(word_or_chunk(lexicon, text))
        else:
            lacking.append(clip(text, 20))
    remarks = [tr(LEFT_OUT, words=", ".join(lacking))] if lacking else []
    if bare := [word.hanzi for word in words if not word.gloss]:
        remarks.append(
            tr("I have no meaning for {words}. To give one, write it after the word.", words=", ".join(bare))
        )
    return Material(list(dict.fromkeys(words)), remarks=remarks)


def _can_be_taught_bare(lexicon: Lexicon, course: Course, text: str) -> bool:
    """Real English can be, with no definition. Chinese that is no word may be a slip, and has no meaning to ask."""
    is_in_the_language = courses.of_text(text).code == course.code and any(map(str.isalpha, text))
    return is_in_the_language and course.is_word(lexicon, text)


def _listed(lexicon: Lexicon, course: Course, content: bytes) -> Material:
    deck = understand(lexicon, content, course.code)
    remarks = [tr("Row {row}: {reason}", row=row, reason=why) for row, why in (*deck.skipped, *deck.changes)]
    words = [note.word for note in deck.notes]
    return Material(words, remarks=[*remarks, *filter(None, (_other_meaning(lexicon, word) for word in words))])


def _other_meaning(lexicon: Lexicon, word: Word) -> str:
    """Her meaning stands, but one that is plainly another word's may be a slip."""
    listed = lexicon.by_id(word.id)
    is_anothers = any(other.hsk for other in lexicon.by_english(word.gloss))
    if listed is None or not is_anothers or means(lexicon, listed, word.gloss):
        return ""
    return tr(
        'Is "{yours}" right? The dictionary has {word} as "{listed}".',
        yours=word.gloss,
        word=word.hanzi,
        listed=listed.gloss,
    )


def _is_text(course: Course, line: str) -> bool:
    """A sentence in the course's language, with no meaning beside it."""
    if Feature.READINGS in course.features:
        return len(only_han(line)) > 2 * len(re.findall("[A-Za-z]+", line)) + 1 and bool(_ENDS_A_SENTENCE.search(line))
    return not has_han(line) and not re.search(r"\t| [-–=] ", line) and bool(_ENDS_A_SENTENCE.search(line))


def unit_in(lexicon: Lexicon, course: Course, pasted: str, file: bytes | None) -> Material:
    """The first line may be its title. Its text begins at the first sentence, and its words stand before that."""
    lines = [line for line in map(str.strip, pasted.splitlines()) if line and not _PART_LABEL.fullmatch(line)]
    is_titled = bool(lines) and (len(lines) > 1 or file is not None) and _is_a_title(lexicon, course, lines[0])
    title = lines.pop(0) if is_titled else ""
    start = next((place for place, line in enumerate(lines) if _is_text(course, line)), len(lines))
    end = max((place + 1 for place, line in enumerate(lines) if _is_text(course, line)), default=start)
    listed = "\n".join([*lines[:start], *lines[end:]])
    own = words_in(lexicon, course, listed) if listed else Material([])
    sent = in_file(lexicon, course, file) if file else Material([])
    text = checked_text("\n".join([sent.text, *lines[start:end]]))
    return Material(list(dict.fromkeys([*own.words, *sent.words])), text, [*own.remarks, *sent.remarks], title)


def _is_a_title(lexicon: Lexicon, course: Course, line: str) -> bool:
    first = re.split(r"[\s,，、;；:：]", line)[0]
    is_in_the_language = courses.of_text(first).code == course.code
    is_an_entry = is_in_the_language and bool(course.look_up(lexicon, first) or re.search(r"\t| [A-Za-z]|,", line))
    is_numbered = is_a_heading(line) or re.match(r"(?i)(lesson|unit|week|module) ?\d", line) is not None
    return is_numbered or not (is_an_entry or _is_text(course, line) or _SEPARATOR.search(line))


def in_file(lexicon: Lexicon, course: Course, content: bytes) -> Material:
    try:
        return _listed(lexicon, course, content)
    except IsProse:
        return Material([], sources.read(content, Feature.READINGS in course.features).text)


def checked_text(text: str) -> str:
    """As the learner's reader will have it."""
    cleaned = cleaning.from_text(cleaning.from_text(text).text).text
    if len(cleaned) > LONGEST_TEXT:
        raise InvalidArgument(tr("Set at most {limit:,} characters at a time.", limit=LONGEST_TEXT))
    return cleaned
