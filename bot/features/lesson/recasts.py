"""Judge a learner's turn in a lesson, store it as an attempt, and recast a slip when one is due."""

import re
from functools import partial
from typing import NamedTuple

from bot.features.lesson import notes
from bot.features.lesson.conversation import SHORT_ANSWER_WORDS, Conversation, planner_for
from bot.features.lesson.speech import PLAIN, word_count
from bot.kernel.turn import Turn
from bot.orchestrator import proofreading
from bot.orchestrator.proofreading import Checked
from bot.tasks.evidence import uses_in
from engine import courses
from engine.checking import english
from engine.checking.findings import Finding, corrected
from engine.content import definitions
from engine.content import lessons as content
from engine.content.patterns import normalise
from engine.courses.judging import Said
from engine.ids import word_id
from engine.practice.evaluation import check_in_helper
from engine.practice.records import InteractionContract
from engine.skills.evidence import Use
from engine.skills.graph import skill_of
from engine.wording import tr

_ABOUT_THE_PAST = re.compile(r"(?i)\b(did|was|were|yesterday|last \w+|ago|what \w+ed|have you)\b")
# Their repair has a tense, which the pupil's own words may not show.
_PRESENT_TENSE_RULES = ("third-person", "agreement", "negative", "missing-be")
_PAST_OF = {"am": "was", "is": "was", "are": "were", "don't": "didn't", "doesn't": "didn't"}


class Assessed(NamedTuple):
    """What came of judging one turn."""

    attempt: str
    # The turn with its errors put right, for a follow-up to pick up from.
    mended: str = ""
    # What the tutor says about the turn's English.
    remark: str = ""
    # A correction, for the pupil to say back.
    to_say: str = ""


def contract(talk: Conversation, question: str) -> InteractionContract:
    return InteractionContract(
        mode="lesson",
        evaluation="rules",
        success=question,
        scenario=f"lesson:{talk.script.topic}",
        language=courses.ENGLISH.code,
    )


async def assess(turn: Turn, talk: Conversation, question: str, said: Said) -> Assessed:
    """A doubtful transcript is not judged."""
    retest = talk.take_retest()
    store = partial(turn.attempt, contract(talk, question), said.text)
    if said.doubtful:
        talk.count_length(said.text)
        return Assessed(store("unsure"))
    findings = await check_in_helper(turn.lexicon, courses.ENGLISH, said.text, said.spoken)
    errors = [finding for finding in findings if finding.is_correction]
    talk.observe(said.text, errors)
    mended = "" if retest else corrected(said.text, errors)
    audible = english.audible(errors)
    talk.count_errors(audible)
    if audible and (retest or talk.may_recast):
        followed = talk.working_on(turn)
        finding = min(audible, key=lambda one: followed is None or one.rule != followed.rule)
        slip = _note_slip(talk, said.text, finding, errors, again=retest is not None)
        remark = _recast(turn, talk, slip, finding, f"{question} {said.text}")
        return Assessed(store("wrong", findings=[finding], layers={finding.layer: "wrong"}), mended, remark, slip.right)
    uses = [] if errors else uses_in(turn, said.text, "spontaneous", question)
    uses += [] if errors else _new_words_used(talk, said.text, uses)
    if retest is None:
        suggested = [] if errors else await _suggested(turn, talk, said.text)
        talk.count_errors(suggested)
        remark = _suggest(talk, said.text, suggested[0]) if suggested else ""
        return Assessed(store("unsure", [] if suggested else uses, findings=suggested), mended, remark)
    if not errors and set(normalise(retest.right).split()) <= set(normalise(said.text).split()):
        retest.mended = True
        return Assessed(
            store("right", [*uses, Use(retest.skill, retest.right)]), remark=tr('Yes: "{words}".', words=retest.right)
        )
    if not errors and _says_it_another_way(retest, said.text):
        retest.mended = True
        return Assessed(
            store("right", [*uses, Use(retest.skill, normalise(said.text))]), remark=tr("Yes, that mends it.")
        )
    return Assessed(store("unsure", uses), remark=tr('I would say "{words}".', words=retest.right))


async def _suggested(turn: Turn, talk: Conversation, text: str) -> list[Finding]:
    """One error that a model sees where the rules saw none, if it is time for another correction."""
    planner = planner_for(turn)
    if not (talk.may_recast and word_count(text) > SHORT_ANSWER_WORDS and planner.can("proofread")):
        return []
    checked = await planner.put(proofreading.request_for(planner, [Checked(text, [], by_rules=True)]))
    found = checked[0].findings if checked else []
    return [one for one in found if PLAIN.fullmatch(one.replacement) and "?" not in one.replacement][:1]


def _suggest(talk: Conversation, text: str, finding: Finding) -> str:
    wrong, right = notes.around(text, finding, [])
    talk.last_recast = talk.turns
    talk.suggestions.append(tr('I am not certain, but perhaps "{right}", not "{wrong}".', right=right, wrong=wrong))
    return tr('I think we say "{words}".', words=right)


def _new_words_used(talk: Conversation, text: str, already: list[Use]) -> list[Use]:
    """In a sentence of the pupil's own. The word was just shown, so it is no more than a first use."""
    if word_count(text) <= SHORT_ANSWER_WORDS:
        return []
    entries = map(definitions.find, re.findall("[a-z]+", text.lower()))
    said = {entry.word.hanzi for entry in entries if entry}
    used = [
        word for word in talk.words if word not in talk.words_used and (word in said or word.lower() in text.lower())
    ]
    talk.words_used += used
    skills = {word_id(word.lower()) for word in used} - {use.skill for use in already}
    return [Use(skill, normalise(text), transfer="recombine") for skill in sorted(skills)]


def _says_it_another_way(slip: notes.Slip, text: str) -> bool:
    """It keeps much of the clause, drops the slip, and has no error that a rule knows."""
    words = set(normalise(text).split())
    clause = set(normalise(slip.clause or slip.wrong).split())
    telling = {word for word in clause if len(word) > 2} - {"the", "have", "has", "was"} or clause
    keeps_the_slip = f" {normalise(slip.wrong)}" in f" {normalise(text)}"
    return (
        len(words) >= 3
        and not keeps_the_slip
        and len(words & telling) >= len(telling) / 2
        and "know" not in words - clause
    )


def _note_slip(talk: Conversation, text: str, finding: Finding, errors: list[Finding], again: bool) -> notes.Slip:
    wrong, right = notes.around(text, finding, errors)
    slip = notes.Slip(
        skill=skill_of(finding, courses.ENGLISH.code),
        rule=finding.rule,
        wrong=wrong,
        right=right,
        why=finding.why,
        turn=talk.turns,
        retested=again,
        clause=notes.clause_of(text, finding),
    )
    talk.slips.append(slip)
    talk.last_recast = talk.turns
    return slip


def _recast(turn: Turn, talk: Conversation, slip: notes.Slip, finding: Finding, context: str) -> str:
    """Where the tense is open, both are given."""
    has_no_tense = finding.rule == "negative" and "do" not in finding.evidence.lower().split("not")[0]
    may_be_past = has_no_tense or (finding.rule in _PRESENT_TENSE_RULES and _ABOUT_THE_PAST.search(context))
    if may_be_past and (past := _in_the_past(slip.right, finding.replacement)):
        slip.past = past
        return tr('We say "{now}" for now, and "{past}" for the past.', now=slip.right, past=past)
    frame = talk.script.phrase(content.talk(turn.services.content_dir).recasts, turn.rng)
    return frame.replace("{sentence}", f'"{slip.right}".')


def _in_the_past(phrase: str, repair: str) -> str:
    """With the repair's first verb in the past. Empty if that changes nothing."""
    past_of = english.rule_book().maps["to_past"] | _PAST_OF
    verb = next((word for word in repair.lower().split() if word in past_of), "")
    past = re.sub(rf"(?i)\b{re.escape(verb)}(?![\w'])", past_of[verb], phrase, count=1) if verb else phrase
    return "" if past == phrase else past
