"""The Mandarin checker."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from engine.checking.findings import Finding, rechecked, without_overlaps
from engine.checking.rules import RuleBook
from engine.checking.syntax import Tagged
from engine.course_codes import MANDARIN_CODE
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.orthography import reading_within
from engine.lexicon.script import to_simplified
from engine.lexicon.traditional import in_traditional
from engine.lexicon.words import has_han

CONTEXT = 20
SENTENCE = re.compile(r"[^。！？!?\n]{1,200}[。！？!?]*")


@cache
def rule_book() -> RuleBook:
    return RuleBook(MANDARIN_CODE)


def check(lexicon: Lexicon, text: str) -> list[Finding]:
    """The rules read simplified characters. The findings are in the script of the text."""

    def check_once(simple: str) -> list[Finding]:
        return without_overlaps(rule_book().check_sentences(simple, tag(lexicon, simple), SENTENCE))

    simple = to_simplified(lexicon, text)
    findings = with_readings(lexicon, simple, rechecked(simple, check_once))
    if simple != text:
        for finding in findings:
            before, mended = _in_its_sentence(simple, finding)
            finding.evidence = text[finding.start : finding.end]
            finding.replacement = in_traditional(lexicon, mended)[len(before) :][: len(finding.replacement)]
    return findings


def _in_its_sentence(text: str, finding: Finding) -> tuple[str, str]:
    """What comes just before the finding, and that with the repair and what follows."""
    before = text[max(0, finding.start - CONTEXT) : finding.start]
    return before, before + finding.replacement + text[finding.end : finding.end + CONTEXT]


def with_readings(lexicon: Lexicon, text: str, findings: Iterable[Finding]) -> list[Finding]:
    """A character alone may have several readings, and the corrected sentence shows which is meant."""
    read = []
    for finding in findings:
        before, mended = _in_its_sentence(text, finding)
        reading = reading_within(analyse(lexicon, mended), len(before), len(before) + len(finding.replacement))
        read.append(finding.model_copy(update={"reading": reading}))
    return read


def tag(lexicon: Lexicon, text: str) -> list[Tagged]:
    tokens = [part for token in analyse(lexicon, text) for part in _split(lexicon, token)]
    return [Tagged(token.simplified, token.start, token.end, _tags(token)) for token in tokens]


def _split(lexicon: Lexicon, token: Token) -> Iterator[Token]:
    """Words such as 这个 are easier to write rules for in their parts."""
    start = token.start
    for part in rule_book().maps.get("split", {}).get(token.simplified, token.simplified).split():
        yield token if part == token.simplified else Token(part, part, start, word=lexicon.get(part))
        start += len(part)


def _tags(token: Token) -> set[str]:
    if not token.text[0].isalnum():
        return {"punct"}
    tags = set(rule_book().tags.get(token.simplified, ()))
    if token.word:
        return tags | {token.word.pos, f"hsk{token.word.hsk or 0}"}
    if token.text[0].isdigit():
        return tags | {"digits"}
    return tags | {"unknown" if has_han(token.text) else "latin"}
