"""Judge a learner's turn in a lesson, store it as an attempt, and recast a slip when one is due."""

import asyncio
from typing import NamedTuple

from bot.activities.lesson import notes
from bot.activities.lesson.conversation import Conversation
from bot.activities.tasks.evidence import uses_in
from bot.activities.turn import Turn
from engine.checking import english
from engine.checking.findings import Finding, corrected
from engine.content import lessons as content
from engine.practice.evaluation import Said
from engine.practice.patterns import normalise
from engine.practice.records import InteractionContract, Outcome, Use
from engine.skills.graph import skill_of


class Assessed(NamedTuple):
    """`remark` is what the tutor says about the turn's English. `mended` is what a follow-up may pick up from."""

    attempt: str
    mended: str = ""
    remark: str = ""


def contract(talk: Conversation, question: str) -> InteractionContract:
    return InteractionContract(
        mode="lesson", evaluation="rules", success=question, scenario=f"lesson:{talk.script.topic}", language="en"
    )


async def assess(turn: Turn, talk: Conversation, question: str, said: Said) -> Assessed:
    """A doubtful transcript is not judged."""
    retest = talk.take_retest()
    found = [] if said.doubtful else await _errors(said)
    talk.observe(said.text, found)
    if said.doubtful:
        return Assessed(turn.attempt(contract(talk, question), said.text, "unsure"))
    audible = [finding for finding in found if finding.rule not in english.rule_book().classes["written_only"]]
    due = audible[:1] if retest or talk.may_recast else []
    uses = [] if found else uses_in(turn, said.text, "spontaneous", question)
    outcome: Outcome = "unsure"
    remark = f"I would say: {retest.right}." if retest else ""
    if due:
        outcome, remark = "wrong", _recast(turn, talk, said.text, due[0], found, again=retest is not None)
    elif retest and not found and set(normalise(retest.right).split()) <= set(normalise(said.text).split()):
        outcome, remark, uses = "right", "Yes, exactly.", [*uses, Use(retest.skill, retest.right)]
    layers = {finding.layer: "wrong" for finding in due}
    attempt = turn.attempt(contract(talk, question), said.text, outcome, uses, due, layers=layers)
    return Assessed(attempt, "" if retest else corrected(said.text, found), remark)


async def _errors(said: Said) -> list[Finding]:
    return [
        finding for finding in await asyncio.to_thread(english.check, said.text, said.spoken) if finding.is_correction
    ]


def _recast(turn: Turn, talk: Conversation, text: str, finding: Finding, found: list[Finding], again: bool) -> str:
    wrong, right = notes.around(text, finding, found)
    talk.last_recast = talk.turns
    talk.slips.append(
        notes.Slip(
            skill=skill_of(finding, "en"),
            rule=finding.rule,
            wrong=wrong,
            right=right,
            why=finding.why,
            turn=talk.turns,
            retested=again,
        )
    )
    wording = talk.script.phrase(content.talk(turn.services.content_dir).recasts, turn.rng)
    return wording.replace("{sentence}", f"{right}.")
