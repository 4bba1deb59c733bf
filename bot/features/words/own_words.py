"""Words of the learner's own that answer no question: looked up, glossed and checked."""

import re
from typing import Any

from bot.features.words import words
from bot.features.words.words import OWN_SENTENCE_CHARACTERS
from bot.kernel.session import Undo
from bot.kernel.turn import Turn
from bot.meaning.meanings import Talk
from bot.meaning.spelling import is_a_question, languages
from bot.orchestrator.proofreading import Checked
from bot.tasks import offers
from bot.tasks.evidence import uses_in
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.checking.findings import Finding
from engine.courses.judging import Evaluation, Outcome, Said, Target, most_important
from engine.lexicon.search import look_up
from engine.lexicon.words import has_han
from engine.practice.records import InteractionContract
from engine.spans import joined
from engine.wording import tr

LONGEST_ENGLISH = 500


async def in_chinese(turn: Turn, talk: Talk) -> None:
    """Look up a word, or gloss a sentence and check it."""
    said = talk.said
    text = talk.reading or said.text
    if talk.reading:
        turn.say(words.how_it_was_read(said.text))
    if found := look_up(turn.lexicon, text):
        words.show(turn, found[0], found[1:])
        return
    await words.gloss_in_context(turn, text)
    is_borrowed = turn.incoming.forwarded or "_" in said.text or languages(said.text).english > 0
    if is_borrowed or said.doubtful or turn.activity or len(text) > OWN_SENTENCE_CHARACTERS:
        turn.say(tr("I haven't checked that for mistakes."), [offers.check_button(turn, said.text)])
        return
    judged = await turn.evaluate(said, Target(answer=""))
    if is_a_question(text) and not judged.findings:
        turn.say(tr("If that was a question for me, I would need a language model to answer it."))
        return
    _note(turn, said.text, judged)
    if turn.planner.can("proofread") and not judged.findings:
        turn.say(tr(claim_views.NOTHING_FOUND), [offers.check_button(turn, said.text)])


async def in_english(turn: Turn, said: Said) -> None:
    """Check a sentence, and offer a lesson."""
    if has_han(said.text):
        turn.say(tr("Let's keep to English. Try /english for a lesson."))
    elif len(said.text) > LONGEST_ENGLISH:
        buttons = [offers.check_button(turn, said.text), offers.read_button(turn, said.text)]
        turn.say(tr("I haven't checked that for mistakes."), buttons)
    else:
        judged = await turn.evaluate(said, Target(answer="", language=turn.course.code))
        _note(turn, said.text, judged)
        verdict = "" if judged.findings else tr(claim_views.NOTHING_FOUND)
        turn.say(joined(" ", [verdict, tr("For a real talk, start a lesson.")]), [(tr("Lesson"), "/english")])


def _note(turn: Turn, text: str, judged: Evaluation) -> None:
    _store(turn, text, judged.reading, judged.findings, layers=judged.layers)
    for finding in judged.findings:
        turn.say(claim_views.marked(turn.display, finding), role="feedback")


def _store(turn: Turn, text: str, reading: str, findings: list[Finding], **more: Any) -> None:
    """As spontaneous use, unless it was just on the screen."""
    clauses = re.findall("[^。！？!?]+", reading)
    copied = any(turn.session.was_shown(clause, turn.ts) for clause in clauses)
    if findings or not copied:
        uses = [] if findings else uses_in(turn, reading, "spontaneous")
        outcome: Outcome = "wrong" if any(finding.is_correction for finding in findings) else "unsure"
        contract = InteractionContract(
            mode="free", evaluation="rules", success="no known error", language=turn.course.code
        )
        attempt = turn.attempt(contract, text, outcome, uses, findings, **more)
        turn.session.undo = Undo(attempt=attempt, what=clip(text, 20))


def note_checked(turn: Turn, checked: list[Checked], reply: str) -> None:
    """Store the sentences of a message that a model has replied to, and show the mistakes that its reply left."""
    found = [finding for one in checked for finding in one.findings]
    chosen = most_important(found)
    before = len(turn.claims)
    for sentence in checked:
        shown = [finding for finding in sentence.findings if finding in chosen]
        is_own_use = not (sentence.findings or turn.activity) and len(sentence.text) <= OWN_SENTENCE_CHARACTERS
        if shown or (is_own_use and has_han(sentence.text)):
            _store(turn, sentence.text, sentence.text, shown)
    is_corrected = "→" in reply
    fresh = [claim for claim in turn.claims[before:] if not (is_corrected and claim.evidence in reply)]
    changes = [claim_views.marked(turn.display, claim) for claim in fresh]
    buttons = []
    if not is_corrected and (left_out := len(found) - len(chosen)):
        changes.append(tr("I noticed {count} more, and two are enough for now.", count=left_out))
        buttons.append(offers.check_button(turn, turn.words))
    if changes:
        turn.say(joined("\n", changes), buttons, role="feedback", long=True)
