"""Every shipped rule, on its own examples."""

import re

import pytest

from engine.checking import english, mandarin
from engine.checking.findings import apply

BOOKS = {"zh": mandarin.rule_book(), "en": english.rule_book()}
BUILT_IN = {
    "zh": {
        *"n v vo aux a d r m q p c u t f s x name digits latin unknown punct".split(),
        *(f"hsk{n}" for n in range(8)),
    },
    "en": {*"CC CD DT IN JJ JJR JJS MD NN NNS NNP PRP RB RBR RBS RP TO UH VB VBD VBG VBN VBP VBZ WDT WP WRB".split()}
    | {"capital", "digits", "unknown", "punct"},
}
FAMILIES = [
    (language, name) for language, book in BOOKS.items() for name in sorted({rule.family for rule in book.rules})
]


def check(language, text, request):
    return english.check(text) if language == "en" else mandarin.check(request.getfixturevalue("lexicon"), text)


@pytest.mark.parametrize(("language", "family"), FAMILIES)
def test_rules_fix_their_wrong_examples_and_spare_the_right_ones(language, family, request):
    book = BOOKS[language]
    for rule in (rule for rule in book.rules if rule.family == family):
        assert rule.wrong, rule.pattern
        used = set(re.findall(r"@(\w+)", " ".join([rule.pattern, rule.not_after, *rule.when, *rule.unless])))
        assert used <= BUILT_IN[language] | set(book.classes) | set(book.maps), rule.pattern
        for wrong, right in rule.wrong:
            findings = [finding for finding in check(language, wrong, request) if finding.rule == family]
            assert apply(wrong, findings) == right, rule.pattern
            assert all(
                f.replacement.lower() not in f.hint.lower().split() or f.replacement in f.evidence
                for f in findings
                if language == "zh"
            )
        for right in (*rule.right, *(right for _, right in rule.wrong)):
            assert not [finding for finding in check(language, right, request) if finding.is_correction], right
