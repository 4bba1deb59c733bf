"""Put what a learner said to the model: what it asks to have done, then the reply in words."""

from dataclasses import replace

from bot.features.words import own_words
from bot.kernel.turn import Turn
from bot.meaning.meanings import ABOUT_LANGUAGE, Kind, Request, Talk
from bot.orchestrator import planning, prose, tutoring
from bot.orchestrator.planning import Plan
from bot.orchestrator.proofreading import proofread, sentences_of
from bot.orchestrator.prose import Prose
from bot.tasks import glossing, offers, playing
from bot.tutor import commands, plans
from engine.scheduling import reviews
from engine.spans import joined
from engine.store import tutor_notes
from engine.wording import tr, tr_count

# That a model is speaking is said once in a conversation, and again after a gap this long.
CAVEAT_SECONDS = 1800
_ONLY_ASKS: set[Kind] = {*ABOUT_LANGUAGE, "basics", "mistakes", "robot", "shy", "asks", "time", "greeting", "thanks"}
_ON_THEIR_RECORD: set[Kind] = {"mistakes", "progress", "hsk", "cards", "why"}


async def respond(turn: Turn, text: str, kind: Kind | None = None, is_certain: bool = True) -> bool:
    """Gives whether a model had anything to say or do. `kind` is what the message was taken for."""
    if not text:
        return False
    before = len(turn.messages)
    plan = Plan() if kind in _ONLY_ASKS and is_certain else await planning.plan_for(turn.planner, text)
    steps = [step for step in plan.steps if commands.COMMANDS[step.activity].applies_to(turn.course)]
    starts_now = plan.start_now and bool(steps) and not turn.asked
    if plan.control == "none" and not starts_now:
        also = {"course_does": _described(plan._replace(steps=steps))}
        if reply := await tutoring.consult(turn.planner, text, also, on_record=kind in _ON_THEIR_RECORD):
            await _show(turn, reply, text)
    if plan.control in plans.MOODS and steps:
        plans.note_mood(turn, plan.control)
    elif plan.control in plans.MOODS:
        await plans.follow_mood(turn, plan.control)
    elif plan.control != "none":
        await turn.handle(Request(plan.control))
    is_answered = len(turn.messages) > before or bool(steps or plan.add)
    _keep(turn, plan)
    if steps and (first := plans.lay_out(turn, steps, starts_now)):
        await plans.run_step(turn, first)
    return is_answered


async def talk(turn: Turn, said: Talk) -> bool:
    """Reply to the learner's own Mandarin in Mandarin, with its mistakes put right. Gives whether a model did."""
    text = said.said.text
    if not tutoring.may_answer(turn.planner, said.reading or text):
        return False
    sentences = (
        []
        if said.said.doubtful
        else [one for one in sentences_of(text) if said.reading or prose.is_mostly_chinese(one)]
    )
    checked = await proofread(replace(turn.planner, model=None), sentences)
    errors = [finding for one in checked for finding in one.findings if finding.is_correction]
    corrects = bool(sentences) and turn.planner.can("proofread")
    also = {
        "correct_them": corrects,
        "errors_found": [f"{one.evidence} → {one.replacement}: {one.why}" for one in errors if corrects],
        "corrections_follow": bool(sentences) and not corrects,
        "transcript_is_doubtful": said.said.doubtful,
    }
    reply = await tutoring.consult(turn.planner, text, also)
    if reply is None:
        return False
    await _show(turn, reply, text, aloud=said.said.spoken)
    own_words.note_checked(turn, checked, reply.text)
    return True


async def _show(turn: Turn, reply: Prose, said: str, aloud: bool = False) -> None:
    shown = await glossing.glossed(turn, reply, said)
    chinese = " ".join(one for one in glossing.chinese_in(reply.text) if not prose.is_marked_wrong(one))
    buttons = [*shown.buttons, *playing.buttons_to_hear(turn, tr("Listen"), "" if aloud else chinese)]
    if shown.new_words:
        buttons.append(offers.add_button(turn, shown.new_words))
    if reply.next_step:
        turn.next_steps.append(reply.next_step)
    elif shown.new_words:
        turn.next_steps.append(tr("use {word} in one sentence, out loud.", word=turn.display.word(shown.new_words[0])))
    elif chinese:
        turn.next_steps.append(tr("say one of those sentences aloud."))
    audio = await playing.offered(turn, chinese) if aloud else None
    goes_on = turn.ts - turn.session.model_spoke_at < CAVEAT_SECONDS
    turn.session.model_spoke_at = turn.ts
    turn.say(
        joined("\n\n", [shown.text, "" if goes_on else tr(glossing.FROM_A_MODEL)]),
        buttons,
        role="teaching",
        long=True,
        audio=audio,
    )
    turn.tutor_said = reply.text


def _described(plan: Plan) -> list[str]:
    offered = [f"offers a button: {step.activity} {step.topic}".strip() for step in plan.steps]
    return [*offered, *(f"adds a card: {word.hanzi}" for word in plan.add)]


def _keep(turn: Turn, plan: Plan) -> None:
    lines = []
    for word in plan.add:
        turn.write(reviews.add, word)
        lines.append(tr("Added: {word}", word=turn.display.entry(word)))
    if plan.not_added:
        failed = tr_count(
            "I left out {count} card that failed my checks.",
            "I left out {count} cards that failed my checks.",
            plan.not_added,
        )
        lines.append(failed)
    for note in plan.notes:
        turn.write(tutor_notes.add, note)
        lines.append(tr("Noted, in /memory: {note}", note=turn.display.inline(note)))
    if lines:
        turn.say("\n".join(lines))
