"""JSON commands on text."""

import re
from itertools import islice

from bot.cli.calls import Call, Data, command, flag, path
from bot.views import dictionary
from engine import courses
from engine.checking.findings import corrected, shifted
from engine.courses.course import Feature
from engine.errors import InvalidArgument, NotFound
from engine.files import read_input
from engine.lexicon import zhuyin
from engine.lexicon.analysis import analyse, known_share, spelling
from engine.lexicon.sandhi import speak
from engine.lexicon.search import by_characters
from engine.lexicon.words import Word, has_han
from engine.reports.items import card_row, word_row
from engine.scheduling import cards, due
from engine.store.record import Record

TEXT = flag("--text", required=True)
MAX_CHARACTERS = 20_000
_SENTENCE = re.compile(r".+?(?:[。！？!?]+|\.\s+|$)", re.MULTILINE)


def _text(call: Call) -> str:
    text: str = call.args.text
    if not text.strip() or len(text) > MAX_CHARACTERS:
        raise InvalidArgument(f"--text must have between 1 and {MAX_CHARACTERS:,} characters.", limit=MAX_CHARACTERS)
    return text


@command("text analyze", TEXT)
def text_analyze(call: Call) -> Data:
    """Words, with pinyin before and after sandhi, glosses and what the learner knows."""
    tokens = analyse(call.app.lexicon, _text(call))
    known = due.known(call.record)
    spoken: dict[int, list[str]] = {}
    for syllable in speak(tokens):
        spoken.setdefault(syllable.word, []).append(syllable.numbered)
    rows = [
        {
            "text": token.text,
            "pinyin": token.reading,
            "or_pinyin": token.or_reading or None,
            "spoken": " ".join(spoken.get(index, [])),
            "gloss": token.word.gloss if token.word else "",
            "hsk": token.word and token.word.hsk,
            "item_id": token.word and token.word.id,
            "known": spelling(token) in known,
            "start": token.start,
            "is_name": token.is_name,
        }
        for index, token in enumerate(tokens)
        if token.text[0].isalnum()
    ]
    return {"tokens": rows, "known_share": round(known_share(tokens, known), 4)}


@command("text check", flag("--lang", choices=list(courses.BY_CODE)), TEXT)
def text_check(call: Call) -> Data:
    """Errors that the rules find. No model is asked, and nothing is stored."""
    text = _text(call)
    course = courses.BY_CODE[call.args.lang] if call.args.lang else courses.of_text(text)
    findings = []
    for sentence in _SENTENCE.finditer(text):
        findings += [shifted(one, sentence.start()) for one in course.check(call.app.lexicon, sentence[0])]
    return {"claims": [finding.model_dump() for finding in findings], "corrected": corrected(text, findings)}


@command("text read", path("--in"))
def text_read(call: Call) -> Data:
    """Keep a text, a book, subtitles, a web page or a photo for /read, and say how it stands for the learner."""
    from engine.reading import photos, shelf, sources, survey

    content = read_input(call.args.source)
    is_chinese = Feature.READINGS in courses.BY_CODE[call.record.preferences.course].features
    document = call.run(photos.read(content)) if sources.is_picture(content) else sources.read(content, is_chinese)
    prepared = shelf.prepare(call.record.lexicon, document, call.record.preferences.course)
    with call.writing() as record:
        text = shelf.keep(record, prepared)
    standing = survey.survey(call.record, text)
    return {
        "text_id": text.id,
        "title": text.title,
        "pages": text.pages,
        "running_words": standing.running_words,
        "known_share": round(standing.known_share, 4),
        "level": standing.level,
        "unknown": [word_row(word) | {"count": count, "hsk": word.hsk} for word, count in standing.unknown],
        "unknown_total": standing.unknown_count,
        "names": list(text.names),
        "notice": prepared.notice or None,
    }


@command("text show", flag("--text-id", type=int, required=True))
def text_show(call: Call) -> Data:
    """The pages and chapters of a kept text."""
    from engine.reading import shelf

    text = shelf.get(call.record, call.args.text_id)
    chapters = [chapter._asdict() for chapter in shelf.chapters(call.record, text)]
    return {"text_id": text.id, "title": text.title, "pages": shelf.all_pages(call.record, text), "chapters": chapters}


@command("word show", TEXT)
def word_show(call: Call) -> Data:
    """The dictionary's entries for characters, pinyin or English."""
    record = call.record
    text = _text(call).strip()
    course = courses.BY_CODE[record.preferences.course]
    found = by_characters(record.lexicon, text) if has_han(text) else course.look_up(record.lexicon, text)
    if not found:
        raise NotFound(f"The dictionary has no word for {text[:60]!r}.")
    return {"entries": [_entry(record, word) for word in found]}


def _entry(record: Record, word: Word) -> Data:
    card = cards.get(record, word.id)
    return word_row(word) | {
        "traditional": word.traditional or word.hanzi,
        "zhuyin": zhuyin.written(word.pinyin.split()),
        "senses": dictionary.all_senses(word),
        "hsk": word.hsk,
        "measure_words": list(word.measures),
        "examples": [
            line._asdict() for line in islice(dictionary.sentences(record.lexicon, word), dictionary.EXAMPLES)
        ],
        "card": card and card_row(record, card),
    }
