"""A learner's own data: /export and /forget."""

from functools import partial

from bot.kernel.records import send_lessons
from bot.kernel.turn import Turn
from engine import worker
from engine.courses.course import Feature
from engine.decks import exporting
from engine.errors import InvalidArgument
from engine.spans import joined
from engine.store import access, events, folders, learners, ledger, lessons, personal
from engine.wording import later, tr, tr_count
from engine.worker import in_thread

CONFIRM_SECONDS = 600
FORGET_QUESTION = later(
    "This erases your words, progress, recordings and lessons for good. /export first if you want a copy. "
    "Erase everything?"
)
_EXPORTS: dict[str, exporting.DeckFormat] = {"anki": "apkg", "apkg": "apkg", "pleco": "pleco", "csv": "csv"}


async def export(turn: Turn, argument: str) -> None:
    kind = argument.lower()
    if kind in _EXPORTS:
        await _send_deck(turn, _EXPORTS[kind])
    elif kind == "all":
        await _send_everything(turn)
    elif kind == "lessons":
        await send_lessons(turn, turn.record)
    else:
        _offer_exports(turn)


def _offer_exports(turn: Turn) -> None:
    buttons = [(tr("Anki"), "/export anki")]
    if turn.offers(Feature.READINGS):
        buttons.append((tr("Pleco"), "/export pleco"))
    buttons.append((tr("CSV"), "/export csv"))
    if lessons.history(turn.record):
        buttons.append((tr("Lessons"), "/export lessons"))
    buttons.append((tr("All my data"), "/export all"))
    turn.say(tr("What would you like to take along?"), buttons, role="question")


async def _send_deck(turn: Turn, deck_format: exporting.DeckFormat) -> None:
    content, count = await turn.report(worker.FILES, partial(exporting.export_deck, deck_format=deck_format))
    if not count:
        raise InvalidArgument(tr("You have no words to export yet."))
    file = await turn.attach(f"yidian.{exporting.SUFFIX[deck_format]}", content)
    how = tr('In Anki, switch on "Import any learning progress", or they will all start as new.')
    told = [tr_count("Your {count} word.", "Your {count} words.", count), how if deck_format == "apkg" else ""]
    turn.say(joined(" ", told), file=file)


async def _send_everything(turn: Turn) -> None:
    archive = partial(exporting.export_everything, data_dir=turn.services.data_dir)
    content, left_out = await turn.report(worker.FILES, archive)
    sentences = [tr("Everything I hold about you.")]
    if left_out:
        sentences.append(tr("Your {count} oldest recordings did not fit; the bot's operator has them.", count=left_out))
    turn.say(" ".join(sentences), file=await turn.attach("yidian-data.zip", content))


async def forget(turn: Turn, argument: str) -> None:
    """The confirmation names the moment that it was offered, so that an old button cannot erase anything."""
    answer, _, stamp = argument.partition(" ")
    offered = turn.session.forget_offered
    turn.session.forget_offered = 0
    confirmed = stamp == str(offered) and turn.ts - offered <= CONFIRM_SECONDS
    # A second tap on Yes finds a learner who was made afresh for this turn, and who must not be left behind.
    has_nothing = turn.record.learner.version == 0 and not events.any_at_all(turn.record)
    if answer == "yes" and (confirmed or has_nothing):
        await _erase(turn)
    elif answer == "no":
        turn.say(tr("Nothing was erased."))
    else:
        turn.asked = True
        turn.session.forget_offered = int(turn.ts)
        expired = tr("That button has expired.") if answer == "yes" else ""
        buttons = [(tr("Yes, erase everything"), f"/forget yes {int(turn.ts)}"), (tr("No, keep it"), "/forget no")]
        turn.say(joined(" ", [expired, tr(FORGET_QUESTION)]), buttons, role="question")


async def _erase(turn: Turn) -> None:
    """The learner's own row goes last: if the bot dies before that, the update is still in the inbox and runs again."""
    learner = turn.record.learner
    database = turn.services.database
    turn.off_the_record = True
    await turn.services.background.cancel(learner.id)
    await in_thread(folders.erase, turn.services.data_dir, learner.id)
    await in_thread(turn.services.speech.synthesiser.cache.erase, learner.id)
    mark = ledger.marks(database.reader, learner.key)[learner.key]
    await in_thread(ledger.note_erasure, turn.services.data_dir, learner.key, mark)
    await personal.erase_rows(database, learner)
    turn.end()
    turn.write(lambda record: learners.hold_spending(record.db, learner, record.ts))
    turn.write(lambda record: learners.erase(record.db, learner))
    turn.afterwards.append(database.empty_journal)
    turn.say(tr("Erased. Copies in the operator's backups go when those expire."))
    if access.ruling(database.reader, learner.key):
        turn.say(tr("Your invite went with the rest, so you would need a new one to come back."))
