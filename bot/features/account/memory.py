"""/memory: what the tutor has noted about the learner, and a way to delete each note."""

from bot.kernel.turn import Turn
from engine.store import conversation, material, tutor_notes
from engine.wording import tr


async def memory(turn: Turn, argument: str) -> None:
    """A button's argument is `delete NOTE` or `clear`."""
    # What is deleted here must not live on in the conversation.
    turn.off_the_record = True
    notes = tutor_notes.listed(turn.record)
    action, _, chosen = argument.partition(" ")
    deleted = [note for note in notes if action == "clear" or (action == "delete" and chosen == str(note.id))]
    kept = [note for note in notes if note not in deleted]
    for note in deleted:
        turn.write(tutor_notes.remove, note.id)
    lines = []
    if deleted or action == "clear":
        turn.write(conversation.clear)
        turn.write(material.clear)
        lines.append(tr("Deleted, along with our recent conversation."))
    lines.append(tr("My notes on you:") if kept else tr("I have no notes on you."))
    lines += [f"{number}. {turn.display.inline(note.text)}" for number, note in enumerate(kept, 1)]
    buttons = [
        (tr("Delete {number}", number=number), f"/memory delete {note.id}") for number, note in enumerate(kept, 1)
    ]
    if turn.services.model:
        lines.append(tr("I also keep our last few messages, for {days} days.", days=conversation.DAYS_KEPT))
        buttons.append((tr("Clear it all"), "/memory clear"))
    turn.say("\n".join(lines), buttons, long=True, replaces=True)
