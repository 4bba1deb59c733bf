"""Every shipped rule, on its own examples."""

import re
import tomllib

import pytest

from engine.checking import english, mandarin
from engine.checking.findings import apply
from engine.files import shipped

BOOKS = {"zh": mandarin.rule_book(), "en": english.rule_book()}
BUILT_IN = {
    "zh": {
        *"n v vo aux a d r m q p c u t f s x name digits latin unknown punct".split(),
        *(f"hsk{n}" for n in range(8)),
    },
    "en": {*"CC CD DT IN JJ JJR JJS MD NN NNS NNP PRP RB RBR RBS RP TO UH VB VBD VBG VBN VBP VBZ WDT WP WRB".split()}
    | {"capital", "digits", "past_year", "unknown", "punct"},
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


@pytest.mark.parametrize("language", BOOKS)
def test_patterns_are_short_and_every_named_part_is_used(language):
    files = [
        tomllib.loads(path.read_text(encoding="utf-8"))
        for path in (shipped("assets") / "rules" / language).glob("*.toml")
    ]
    patterns = [rule["pattern"] for file in files for rule in file.get("rules", [])]
    names = {name for file in files for table in ("parts", "lists") for name in file.get(table, {})}
    assert [pattern for pattern in patterns if len(pattern) > 160] == []
    assert names - set(re.findall(r"<(\w+)>", str(files))) == set()


@pytest.mark.parametrize(
    "text",
    [
        "We were worried because it look like rain.",
        "Can you tell me story of that film?",
        "I thinking it is worse.",
        "My hobby is do swimming.",
    ],
)
def test_a_repair_that_the_sentence_leaves_open_is_only_a_suggestion(text):
    assert not any(finding.is_correction for finding in english.check(text))


@pytest.mark.parametrize(("written", "meant"), [("piza", "pizza"), ("elephnt", "elephant"), ("kitchn", "kitchen")])
def test_a_misspelling_gets_its_likeliest_word_as_a_suggestion(written, meant):
    (finding,) = english.check(f"I like the {written}.")
    assert (finding.replacement, finding.is_correction) == (meant, False)
    assert not english.check(f"I like the {written}.", spoken=True)


@pytest.mark.parametrize("word", ["jiaozi", "neighbourhood", "lockdown", "Frendt", "q" * 4000], ids=lambda w: w[:13])
def test_a_name_a_new_word_and_nonsense_are_not_respelt(word):
    assert not english.check(f"I like the {word}.")
