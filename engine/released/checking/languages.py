from engine import courses
from engine.checking.findings import Finding
from engine.checking.rules import RuleBook
from engine.lexicon.lexicon import Lexicon


def rule_book(language: str) -> RuleBook:
    return courses.BY_CODE[language].rule_book()


def check(lexicon: Lexicon, language: str, text: str, spoken: bool = False) -> list[Finding]:
    return courses.BY_CODE[language].check(lexicon, text, spoken)
