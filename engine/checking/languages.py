"""The checker of either course. The English one is imported only when an English text arrives."""

from engine.checking import mandarin
from engine.checking.findings import Finding
from engine.checking.rules import RuleBook
from engine.lexicon.lexicon import Lexicon


def rule_book(language: str) -> RuleBook:
    if language == "zh":
        return mandarin.rule_book()
    from engine.checking import english

    return english.rule_book()


def check(lexicon: Lexicon, language: str, text: str, spoken: bool = False) -> list[Finding]:
    if language == "zh":
        return mandarin.check(lexicon, text)
    from engine.checking import english

    return english.check(text, spoken)
