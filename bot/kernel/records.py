"""Reaching a learner's record by name, for the pages that learners and admins share."""

from dataclasses import replace
from functools import partial

from bot.kernel.turn import Turn
from bot.views import lessons as lesson_views
from bot.views.words import clip
from engine import worker
from engine.content.safety import safety
from engine.errors import NotFound
from engine.store import learners, lessons
from engine.store.record import Record
from engine.wording import tr


def record_of(turn: Turn, name: str) -> Record:
    """A learner by id, or by a name that only one of them has."""
    by_id = learners.find(turn.record.db, name)
    found = [by_id] if by_id else learners.called(turn.record.db, name)
    if not found:
        raise NotFound(tr('No learner is called "{name}". /learners shows their ids.', name=clip(name, 30)))
    if len(found) > 1:
        raise NotFound(tr('Several learners are called "{name}". /learners shows their ids.', name=clip(name, 30)))
    return replace(turn.record, learner=found[0])


async def send_lessons(turn: Turn, record: Record) -> None:
    if not lessons.history(record):
        raise NotFound(tr("There are no English lessons to export yet."))
    withheld = None if record.learner.id == turn.record.learner.id else safety(turn.services.content_dir)
    text = await turn.services.database.read_in(worker.FILES, record, partial(lesson_views.markdown, withheld=withheld))
    file = await turn.attach("lessons.md", text.encode(), about=record)
    turn.say(tr("Lesson summaries and transcripts."), file=file)
