"""Error rules, read from TOML, and their matching against a tagged sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from engine import wording
from engine.checking.findings import Finding, Layer, authority_of
from engine.checking.syntax import Tagged, compile_pattern, held_by, lay_out, needed_by
from engine.content.loading import Content, load
from engine.files import shipped
from engine.lexicon.words import has_han

_FIELD = re.compile(r"\{(\w+)(?::(\w+))?\}")
_PART = re.compile(r"<([a-z][a-z0-9_]*)>")


class Rule(Content):
    """One pattern of error and its repair. docs/content.md describes the fields."""

    family: str
    pattern: str
    fix: str
    confidence: float
    not_after: str = ""
    when: list[str] = []
    unless: list[str] = []
    why: str = ""
    wrong: list[tuple[str, str]]
    right: list[str] = []

    @cached_property
    def needed(self) -> list[list[str]]:
        return needed_by(self.pattern)

    @cached_property
    def compiled(self) -> tuple[re.Pattern[str], re.Pattern[str] | None]:
        return compile_pattern(self.pattern), compile_pattern(self.not_after) if self.not_after else None

    @cached_property
    def conditions(self) -> list[tuple[re.Pattern[str], bool]]:
        """Each pattern, and whether the sentence must hold it or must not."""
        wanted = [(compile_pattern(pattern), True) for pattern in self.when]
        return wanted + [(compile_pattern(pattern), False) for pattern in self.unless]


class Family(Content):
    """A kind of error, which is re-tested as one skill."""

    title: str
    # For a parent who reads no English.
    chinese_title: str = ""
    layer: Layer
    skill: str = ""
    why: str
    hint: str
    practice: list[tuple[str, str]] = []

    @property
    def shown_title(self) -> str:
        """In the language of the reply, where there is one in it."""
        return self.chinese_title if self.chinese_title and wording.language() == wording.CHINESE else self.title


class Confusion(Content):
    """A slip that shows only against the sentence that a task asked for. An empty side is a missing or extra word."""

    family: str
    wrote: list[str]
    meant: list[str]
    certain: bool = False
    skills: list[str] = []
    why: str = ""


class RuleFile(Content):
    """One file of a language's rules."""

    families: dict[str, Family] = {}
    classes: dict[str, str] = {}
    maps: dict[str, dict[str, str]] = {}
    # Named stretches of pattern, and named sets of alternatives. A pattern uses either as <name>.
    parts: dict[str, str] = {}
    lists: dict[str, str] = {}
    rules: list[Rule] = []
    confusions: list[Confusion] = []


class Parts:
    """The named parts of one language's patterns."""

    def __init__(self, files: Sequence[RuleFile]) -> None:
        self._written: dict[str, str] = {}
        for file in files:
            alternatives = {name: "|".join(words.split()) for name, words in file.lists.items()}
            for name, text in (*file.parts.items(), *alternatives.items()):
                if name in self._written:
                    raise ValueError(f"Two parts are called <{name}>.")
                self._written[name] = text

    def expand(self, pattern: str) -> str:
        expanded = _PART.sub(lambda name: self.expand(self._written[name[1]]), pattern)
        return " ".join(expanded.split())

    def fill_in(self, rule: Rule) -> Rule:
        """The rule with every name replaced by what it stands for."""
        patterns = {
            "pattern": self.expand(rule.pattern),
            "not_after": self.expand(rule.not_after),
            "when": [self.expand(pattern) for pattern in rule.when],
            "unless": [self.expand(pattern) for pattern in rule.unless],
        }
        return rule.model_copy(update=patterns)


class RuleBook:
    """All the rule files of one language, merged."""

    def __init__(self, language: str) -> None:
        files = [load(path, RuleFile) for path in sorted((shipped("assets") / "rules" / language).glob("*.toml"))]
        self.families = {name: family for file in files for name, family in file.families.items()}
        parts = Parts(files)
        self.rules = [parts.fill_in(rule) for file in files for rule in file.rules]
        self.confusions = [confusion for file in files for confusion in file.confusions]
        self.maps = {name: dict(table) for file in files for name, table in file.maps.items()}
        self.classes = {name: words.split() for file in files for name, words in file.classes.items()}

    @cached_property
    def tags(self) -> dict[str, set[str]]:
        """Each word's classes, and the maps that hold it."""
        tags = defaultdict(set)
        for name, words in (*self.classes.items(), *self.maps.items()):
            for word in words:
                tags[word].add(name)
        return dict(tags)

    def check(self, text: str, words: Sequence[Tagged]) -> Iterator[Finding]:
        """The findings in one sentence, whose words these are."""
        laid_out = lay_out(words)
        held = held_by(words)
        for rule in self.rules:
            if any(map(held.isdisjoint, rule.needed)):
                continue
            for groups in _matches(rule, laid_out, words):
                if finding := self._finding(rule, text, groups):
                    yield finding

    def check_sentences(self, text: str, words: Sequence[Tagged], sentence: re.Pattern[str]) -> Iterator[Finding]:
        for found in sentence.finditer(text):
            yield from self.check(text, [word for word in words if found.start() <= word.start < found.end()])

    def _finding(self, rule: Rule, text: str, groups: Mapping[str, Sequence[Tagged]]) -> Finding | None:
        def value(field: re.Match[str]) -> str:
            words = groups[field[1]]
            if field[2]:
                joint = "" if any(has_han(word.text) for word in words) else " "
                return self.maps[field[2]][joint.join(word.text for word in words)]
            return text[words[0].start : words[-1].end] if words else ""

        if not groups["at"]:
            return None
        family = self.families[rule.family]
        start = groups["at"][0].start
        end = groups["at"][-1].end
        try:
            replacement = " ".join(_FIELD.sub(value, rule.fix).split())
            why = _FIELD.sub(value, rule.why or family.why)
        except KeyError:
            return None
        if replacement.lower() == text[start:end].lower():
            return None
        return Finding(
            layer=family.layer,
            start=start,
            end=end,
            evidence=text[start:end],
            replacement=replacement,
            rule=rule.family,
            why=why,
            hint=family.hint,
            skill=family.skill or rule.family,
            confidence=rule.confidence,
            authority=authority_of(family.layer, rule.confidence),
        )


def _matches(rule: Rule, laid_out: str, words: Sequence[Tagged]) -> Iterator[dict[str, Sequence[Tagged]]]:
    pattern, not_after = rule.compiled
    position = 0
    while position < len(laid_out) and (found := pattern.search(laid_out, position)):
        if any(bool(condition.search(laid_out)) != wanted for condition, wanted in rule.conditions):
            return
        previous = laid_out[laid_out.rfind("\x02", 0, found.start()) : found.start()]
        if not_after and found.start() and not_after.fullmatch(previous):
            position = found.start() + 1
            continue
        yield {
            name: words[laid_out.count("\x02", 0, found.start(name)) : laid_out.count("\x02", 0, found.end(name))]
            for name in pattern.groupindex
        }
        position = max(found.end("at"), found.start() + 1)
