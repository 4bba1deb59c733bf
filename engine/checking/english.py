"""The English checker: rules for learners' errors, and a guess at each misspelt word."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

from engine.checking.findings import DOUBTED, Finding, authority_of, rechecked, without_overlaps
from engine.checking.rules import RuleBook
from engine.checking.spelling import respelt
from engine.checking.syntax import Tagged
from engine.course_codes import ENGLISH_CODE

WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|\S")
SENTENCE = re.compile(r"[^.!?\n]{1,600}[.!?]*")
# A text with more unknown words than this is not misspelt English, and each search takes about 2 ms.
MOST_SPELT = 30
SHORTEST_SPELT = 4
# Only a suggestion, since it also respells names and pinyin.
SPELLING_CONFIDENCE = 0.6
_QUANTITY = re.compile("lot|bit|couple|pair|piece|cup|glass|bottle|bowl|kind|sort|group|member|fan|number|friend")
_SELDOM_PROGRESSIVE = ("thinking", "knowing", "liking", "wanting", "needing", "believing", "understanding", "loving")
# As often a slip for "feel" as the past of "fall".
_ALSO_A_TYPO = ("fell",)


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh|^[dg]o)$", word) else "s")


def _stem(verb: str, doubling: list[str]) -> str:
    doubles = verb in doubling or re.fullmatch("(qu|[^aeiou]*)[aeiou][^aeiouwxy]", verb)
    return verb + verb[-1] if doubles else verb


def _verb_forms(verb: str, book: RuleBook) -> dict[str, str]:
    stem = _stem(verb, book.classes["doubling"])
    regular = re.sub("(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
    past, participle = book.maps["irregular"].get(verb, f"{regular} {regular}").split()
    ing = re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", stem)) + "ing"
    return {
        "base": verb,
        "third": "has" if verb == "have" else _with_s(verb),
        "ing": ing,
        "past": past,
        "participle": participle,
    }


@cache
def rule_book() -> RuleBook:
    """The rules, with a class and a map for each form of the listed verbs and nouns."""
    book = RuleBook(ENGLISH_CODE)
    for verb in (*book.maps["irregular"], *book.classes["verbs"]):
        _add_forms(book, _verb_forms(verb, book))
    plurals = {noun: _with_s(noun) for noun in book.classes["count_nouns"]} | book.maps["irregular_plural"]
    for singular, plural in plurals.items():
        _add_forms(book, {"singular": singular, "plural": plural})
    return book


def _add_forms(book: RuleBook, forms: dict[str, str]) -> None:
    for name, form in forms.items():
        book.classes.setdefault(name, []).append(form)
        for other in forms.values():
            book.maps.setdefault(f"to_{name}", {}).setdefault(other, form)


@cache
def _cefr() -> Any:
    from cefrpy import CEFRAnalyzer

    return CEFRAnalyzer()


def _may_be_listed(word: str) -> bool:
    """cefrpy reads past its data for some strings that are as long as its longest word."""
    return word.isascii() and len(word) < _cefr().get_max_word_len()


@lru_cache(5000)
def parts_of_speech(word: str) -> frozenset[str]:
    """Every Penn tag that the word can have, whatever it has here."""
    return frozenset(str(tag) for tag in _cefr().get_all_pos_for_word(word)) if _may_be_listed(word) else frozenset()


def cefr_level(word: str) -> int | None:
    """From 1 for A1 to 6 for C2, in the word's easiest use."""
    levels = _cefr().get_pos_level_dict_for_word(word).values() if _may_be_listed(word) else ()
    return min((int(level) for level in levels), default=None)


def tag(text: str) -> list[Tagged]:
    words = []
    for found in WORD.finditer(text):
        word = found[0].lower().replace("’", "'")
        tags = _tags(word)
        is_capital = found[0][0].isupper() and word.split("'")[0] != "i"
        if is_capital and not _opens_sentence(text, found.start()):
            tags.add("capital")
        words.append(Tagged(word, found.start(), found.end(), tags))
    return words


def _tags(word: str) -> set[str]:
    if not word[0].isalnum():
        return {"punct"}
    if tags := {*rule_book().tags.get(word, ()), *parts_of_speech(word)}:
        return tags
    if re.fullmatch("(19|20)[0-9][0-9]", word) and int(word) < datetime.now(UTC).year:
        return {"digits", "past_year"}
    return {"digits" if word[0].isdigit() else "unknown"}


def _opens_sentence(text: str, start: int) -> bool:
    return text[:start].rstrip()[-1:] in ".!?"


def check(text: str, spoken: bool = False) -> list[Finding]:
    """Spelling belongs to the recogniser when the text was spoken. Capitals and punctuation are never corrected."""
    findings = [_doubted(one) if _has_another_repair(text, one) else one for one in rechecked(text, _check_once)]
    return audible(findings) if spoken else findings


def _has_another_repair(text: str, finding: Finding) -> bool:
    """The words are surely wrong, but the rest of the sentence leaves open which words are right."""
    sentence = next((found for found in SENTENCE.finditer(text) if found.end() > finding.start), None)
    words = tag(sentence[0]) if sentence else []
    following = tag(text[finding.end : finding.end + 40])[:1]
    last_word = finding.evidence.lower().split()[-1]
    match finding.rule:
        case "third-person":
            return any(word.text in ("was", "were", "had", "did") or _is_only_past(word) for word in words)
        case "agreement" if last_word == "don't":
            return any({"base", "VB", "RB", "punct"}.isdisjoint(word.tags) for word in following)
        case "missing-a":
            return any(word.text == "of" for word in following) and not _QUANTITY.fullmatch(last_word)
        case "missing-be":
            return last_word in _SELDOM_PROGRESSIVE
        case "ing-form":
            return any("ing" in word.tags for word in following)
    return last_word in _ALSO_A_TYPO


def _is_only_past(word: Tagged) -> bool:
    return "past" in word.tags and {"base", "participle"}.isdisjoint(word.tags)


def _doubted(finding: Finding) -> Finding:
    return finding.model_copy(update={"confidence": min(finding.confidence, DOUBTED), "authority": "provisional"})


def with_its_tense_in_doubt(finding: Finding) -> Finding:
    return _doubted(finding) if finding.rule == "third-person" else finding


def _check_once(text: str) -> list[Finding]:
    words = tag(text)
    by_rules = [_keep_capital(finding, text) for finding in rule_book().check_sentences(text, words, SENTENCE)]
    findings = without_overlaps([*by_rules, *_misspellings(text, words)])
    return [finding for finding in findings if _letters(finding.evidence) != _letters(finding.replacement)]


def audible(findings: list[Finding]) -> list[Finding]:
    """The findings that speech can show."""
    return [finding for finding in findings if finding.rule not in rule_book().classes["written_only"]]


def _letters(text: str) -> str:
    return re.sub(r"[^\w ']", "", text.lower().replace("’", "'"))


def _keep_capital(finding: Finding, text: str) -> Finding:
    first = finding.evidence[0]
    if first.isupper() and (_opens_sentence(text, finding.start) or first.lower() == finding.replacement[:1]):
        finding.replacement = finding.replacement[:1].upper() + finding.replacement[1:]
    return finding


def _may_be_misspelt(written: str, word: Tagged) -> bool:
    """A word with a capital is taken for a name."""
    is_plain = written.isascii() and written.isalpha() and written.islower()
    return is_plain and len(written) >= SHORTEST_SPELT and "unknown" in word.tags


def _misspellings(text: str, words: list[Tagged]) -> Iterator[Finding]:
    family = rule_book().families["spelling"]
    unknown = [word for word in words if _may_be_misspelt(text[word.start : word.end], word)]
    for word in unknown[:MOST_SPELT]:
        if guess := respelt(word.text):
            yield Finding(
                layer=family.layer,
                start=word.start,
                end=word.end,
                evidence=word.text,
                rule="spelling",
                why=family.why,
                hint=family.hint,
                replacement=guess,
                skill="spelling",
                confidence=SPELLING_CONFIDENCE,
                authority=authority_of(family.layer, SPELLING_CONFIDENCE),
            )
