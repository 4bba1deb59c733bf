"""JSON commands on text."""

import re

from bot.cli.calls import Call, Data, command, flag
from engine import courses
from engine.checking.findings import corrected, shifted
from engine.errors import InvalidArgument
from engine.lexicon.analysis import analyse, known_share, spelling
from engine.lexicon.sandhi import speak
from engine.scheduling import due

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
