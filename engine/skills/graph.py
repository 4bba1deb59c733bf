"""The skills that can be learned, and what each needs first."""

from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

from engine import courses, wording
from engine.checking.findings import Finding
from engine.checking.rules import Family
from engine.content import library
from engine.course_codes import DEFAULT_CODE
from engine.courses.course import Course, Feature
from engine.errors import InvalidArgument
from engine.ids import grammar_id
from engine.lexicon import pinyin
from engine.lexicon.contrasts import CONTRASTS
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.store.record import Record
from engine.wording import later, tr

Kind = Literal["vocabulary", "grammar", "pronunciation", "syntax", "pragmatics", "cultural"]
CONTRAST_PREFIX = "p_sound-"
TONE_PAIRS = [(first, second) for first in range(1, 5) for second in range(1, 6)]
SANDHI = {
    "third": later("third tone before a third"),
    "bu": later("不 before a fourth tone"),
    "yi": later("the tone of 一"),
}
_KIND_OF_PREFIX: dict[str, Kind] = {
    "w": "vocabulary",
    "c": "vocabulary",
    "p": "pronunciation",
    "s": "pragmatics",
    "u": "cultural",
}
_KIND_OF_LAYER: dict[str, Kind] = {
    "lexical": "vocabulary",
    "syntactic": "syntax",
    "pragmatic": "pragmatics",
    "cultural": "cultural",
}

_TITLE_OF_KIND: dict[Kind, str] = {
    "vocabulary": later("choice of words"),
    "grammar": later("grammar"),
    "pronunciation": later("pronunciation"),
    "syntax": later("word order"),
    "pragmatics": later("what to say when"),
    "cultural": later("customs"),
}


class SkillNode(NamedTuple):
    """One thing that can be learned. Its id starts with a letter for its kind, as in `g_` and `w_`."""

    id: str
    kind: Kind
    title: str
    prerequisites: tuple[str, ...] = ()


def pair_skill(first: int, second: int) -> str:
    return f"p_tones-{first}-{second}"


def sandhi_skill(rule: str) -> str:
    return f"p_sandhi-{rule}"


def contrast_skill(contrast: str) -> str:
    return f"{CONTRAST_PREFIX}{contrast}"


def speech_skill(word: Word) -> str:
    return f"p_{word.id}"


def scenario_skill(scenario: str) -> str:
    return f"s_{scenario}"


def culture_skill(setting: str) -> str:
    return f"u_{setting}"


def family_skill(language: str, family: str) -> str:
    return f"e_{language}-{family}"


def family_of(skill: str) -> Family | None:
    """The family of errors that a skill stands for, if it stands for one."""
    for course in courses.BY_CODE.values():
        prefix = family_skill(course.code, "")
        if skill.startswith(prefix):
            return course.rule_book().families.get(skill.removeprefix(prefix))
    return None


def form_prefixes(course: Course) -> tuple[str, ...]:
    """How the ids of a course's grammar points and families of errors start."""
    families = family_skill(course.code, "")
    return ("g_", families) if Feature.GRAMMAR_POINTS in course.features else (families,)


def is_form_or_scene_of(course: Course, skill: str) -> bool:
    if not skill.startswith("s_"):
        return skill.startswith(form_prefixes(course))
    # A scenario's name starts with its course's code, unless that is the default course.
    code = next((code for code in courses.BY_CODE if skill.startswith(f"s_{code}-")), DEFAULT_CODE)
    return code == course.code


def skill_of(finding: Finding, language: str) -> str:
    """A finding names a skill id, a grammar point, or a family of errors that has no point of its own."""
    if finding.skill[1:2] == "_":
        return finding.skill
    if Feature.GRAMMAR_POINTS in courses.BY_CODE[language].features and finding.skill in library.grammar():
        return grammar_id(finding.skill)
    return family_skill(language, finding.skill or finding.rule)


def check_acyclic(nodes: dict[str, SkillNode]) -> None:
    for node in nodes.values():
        if not set(node.prerequisites) <= nodes.keys():
            raise InvalidArgument(f"{node.title} requires a skill that does not exist.")
    try:
        TopologicalSorter({node.id: node.prerequisites for node in nodes.values()}).prepare()
    except CycleError as error:
        raise InvalidArgument(
            "Prerequisites form a cycle: " + " → ".join(nodes[skill].title for skill in error.args[1])
        ) from None


def graph() -> dict[str, SkillNode]:
    """Every skill but the words, which have no prerequisites and are too many to list."""
    return _graph(wording.language())


@cache
def _graph(language_of_titles: str) -> dict[str, SkillNode]:
    nodes = {node.id: node for node in (*_grammar_nodes(), *_tone_nodes(), *_sound_nodes(), *_scenario_nodes())}
    check_acyclic(nodes)
    return nodes


def _grammar_nodes() -> Iterator[SkillNode]:
    for point in library.grammar().values():
        yield SkillNode(point.item, "grammar", point.title, tuple(map(grammar_id, point.requires)))


def _tone_nodes() -> Iterator[SkillNode]:
    for first, second in TONE_PAIRS:
        if second == pinyin.NEUTRAL:
            title = tr("tones {first}–neutral", first=first)
        else:
            title = tr("tones {first}–{second}", first=first, second=second)
        yield SkillNode(pair_skill(first, second), "pronunciation", title)
    needs = {"third": (pair_skill(2, 3),), "bu": (pair_skill(2, 4),), "yi": (pair_skill(2, 4), pair_skill(4, 1))}
    for rule, title in SANDHI.items():
        yield SkillNode(sandhi_skill(rule), "pronunciation", tr(title), needs[rule])


def _sound_nodes() -> Iterator[SkillNode]:
    for contrast in CONTRASTS:
        yield SkillNode(contrast_skill(contrast.id), "pronunciation", tr("the sounds {pair}", pair=contrast.name))


def _scenario_nodes() -> Iterator[SkillNode]:
    for scenario in library.scenarios().values():
        forms = dict.fromkeys(grammar_id(step.grammar) for step in scenario.steps if step.grammar)
        customs = tr("customs: {setting}", setting=scenario.setting)
        yield SkillNode(scenario_skill(scenario.id), "pragmatics", scenario.title, tuple(forms))
        yield SkillNode(culture_skill(scenario.setting), "cultural", customs)


def node(record: Record, skill: str) -> SkillNode | None:
    if skill.startswith(("w_", "p_w_")):
        item = skill.removeprefix("p_")
        card = cards.get(record, item)
        word = card.word(record) if card else record.lexicon.by_id(item)
        return word and SkillNode(skill, _KIND_OF_PREFIX[skill[0]], word.hanzi)
    if family := family_of(skill):
        return SkillNode(skill, _KIND_OF_LAYER.get(family.layer, "grammar"), family.shown_title)
    return graph().get(skill)


def describe(record: Record, skill: str) -> SkillNode:
    """A skill from a learner's record, even if it has no content of its own, or that has since been removed."""
    if found := node(record, skill):
        return found
    kind = _KIND_OF_PREFIX.get(skill[0], "grammar")
    if "-model-" in skill:
        kind = _KIND_OF_LAYER.get(skill.rpartition("-")[2], kind)
    return SkillNode(skill, kind, tr(_TITLE_OF_KIND[kind]))
