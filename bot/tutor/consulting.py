"""Put what a learner said to the model, and carry out its reply."""

from bot.kernel.turn import Turn
from bot.meaning.meanings import Request
from bot.orchestrator import tutoring
from bot.orchestrator.tutoring import TutorReply
from bot.tutor import commands, plans
from engine.lexicon.words import has_han
from engine.scheduling import reviews
from engine.store import tutor_notes
from engine.wording import tr


async def respond(turn: Turn, text: str) -> bool:
    """Gives whether there was a model, and it had anything to say."""
    reply = await tutoring.consult(turn.planner, text) if text and turn.planner.has_model else None
    if reply is None:
        return False
    before = len(turn.messages)
    _say(turn, reply)
    if reply.control in plans.MOODS and reply.plan:
        plans.note_mood(turn, reply.control)
    elif reply.control in plans.MOODS:
        await plans.follow_mood(turn, reply.control, is_acknowledged=bool(reply.messages))
    elif reply.control != "none":
        await turn.handle(Request(reply.control))
    steps = [step for step in reply.plan if commands.COMMANDS[step.activity].applies_to(turn.course)]
    if steps and (first := plans.lay_out(turn, steps, reply.start_now and not turn.asked)):
        await plans.run_step(turn, first)
    return len(turn.messages) > before


def _say(turn: Turn, reply: TutorReply) -> None:
    for message in reply.messages:
        turn.say(turn.display.inline(message), role="teaching", long=True)
    if reply.examples:
        turn.say("\n\n".join(map(turn.display.line, reply.examples)), role="teaching")
    lines = []
    only_talks = reply.messages and not reply.plan and reply.control == "none"
    if reply.examples or only_talks or any(map(has_han, reply.messages)):
        lines.append(tr("(From a language model, unchecked.)"))
    for word in reply.add:
        turn.write(reviews.add, word)
        lines.append(tr("Added: {word}", word=turn.display.entry(word)))
    for note in reply.notes:
        turn.write(tutor_notes.add, note)
        lines.append(tr("Noted, in /memory: {note}", note=turn.display.inline(note)))
    if lines:
        turn.say("\n".join(lines))
