"""The skills that can be learned, and what each needs first."""

from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

from engine.checking.findings import Finding
from engine.content import library
from engine.errors import InvalidArgument
from engine.ids import grammar_id
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.store.record import Record

Kind = Literal["vocabulary", "grammar", "pronunciation", "syntax", "pragmatics", "cultural"]
TONE_PAIRS = [(first, second) for first in range(1, 5) for second in range(1, 6)]
SANDHI = {"third": "third tone before a third", "bu": "不 before a fourth tone", "yi": "the tone of 一"}
_KIND_OF_LAYER: dict[str, Kind] = {
    "lexical": "vocabulary",
    "syntactic": "syntax",
    "pragmatic": "pragmatics",
    "cultural": "cultural",
}


class SkillNode(NamedTuple):
    id: str
    kind: Kind
    title: str
    prerequisites: tuple[str, ...] = ()


def pair_skill(first: int, second: int) -> str:
    return f"p_tones-{first}-{second}"


def sandhi_skill(rule: str) -> str:
    return f"p_sandhi-{rule}"


def speech_skill(word: Word) -> str:
    return f"p_{word.id}"


def scenario_skill(scenario: str) -> str:
    return f"s_{scenario}"


def culture_skill(setting: str) -> str:
    return f"u_{setting}"


def family_skill(language: str, family: str) -> str:
    return f"e_{language}-{family}"


def skill_of(finding: Finding, language: str) -> str:
    """A finding names a skill id, a grammar point, or a family of errors that has no point of its own."""
    if finding.skill[1:2] == "_":
        return finding.skill
    if language == "zh" and finding.skill in library.grammar():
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


@cache
def graph() -> dict[str, SkillNode]:
    """Every skill but the words, which have no prerequisites and are too many to list."""
    nodes = [
        SkillNode(p.item, "grammar", p.title, tuple(map(grammar_id, p.requires))) for p in library.grammar().values()
    ]
    nodes += [
        SkillNode(pair_skill(a, b), "pronunciation", f"tones {a}–{'neutral' if b == 5 else b}") for a, b in TONE_PAIRS
    ]
    needs = {"third": (pair_skill(2, 3),), "bu": (pair_skill(2, 4),), "yi": (pair_skill(2, 4), pair_skill(4, 1))}
    nodes += [SkillNode(sandhi_skill(rule), "pronunciation", title, needs[rule]) for rule, title in SANDHI.items()]
    for card in library.scenarios().values():
        forms = tuple(dict.fromkeys(grammar_id(step.grammar) for step in card.steps if step.grammar))
        nodes.append(SkillNode(scenario_skill(card.id), "pragmatics", card.title, forms))
        nodes.append(SkillNode(culture_skill(card.setting), "cultural", f"customs: {card.setting}"))
    found = {node.id: node for node in nodes}
    check_acyclic(found)
    return found


def node(record: Record, skill: str) -> SkillNode | None:
    if skill.startswith(("w_", "p_w_")):
        card = cards.get(record, skill.removeprefix("p_"))
        word = card.word(record) if card else record.lexicon.by_id(skill.removeprefix("p_"))
        return word and SkillNode(skill, "vocabulary" if skill[0] == "w" else "pronunciation", word.hanzi)
    if skill.startswith(("e_zh-", "e_en-")):
        from engine.checking.languages import rule_book

        family = rule_book(skill[2:4]).families.get(skill[5:])
        return SkillNode(skill, _KIND_OF_LAYER.get(family.layer, "grammar"), family.title) if family else None
    return graph().get(skill)


def describe(record: Record, skill: str) -> SkillNode:
    """A skill from a learner's record, even if its content has since been removed."""
    kinds: dict[str, Kind] = {
        "p": "pronunciation",
        "s": "pragmatics",
        "u": "cultural",
        "w": "vocabulary",
        "c": "vocabulary",
    }
    return node(record, skill) or SkillNode(skill, kinds.get(skill[0], "grammar"), skill[2:])
