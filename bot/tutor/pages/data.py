"""A learner's own data: importing words, /export and /forget."""

import json

from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.views import lessons as lesson_views
from bot.views.words import plural
from engine.decks import exporting
from engine.decks.importing import declare_all, import_deck
from engine.decks.rows import check_size
from engine.errors import InvalidArgument, NotFound
from engine.ids import digest
from engine.scheduling import cards
from engine.store import cache, folders, learners, lessons
from engine.store.record import Record

SKIPS_LISTED, WORDS_LISTED = 5, 8
CONFIRM_SECONDS = 600
FORGET_QUESTION = (
    "This erases your words, progress, recordings and lessons for good. /export first if you want a copy. Erase"
    " everything?"
)
_EXPORTS: dict[str, exporting.DeckFormat] = {"anki": "apkg", "apkg": "apkg", "pleco": "pleco", "csv": "csv"}


async def import_file(turn: Turn, file: Attachment) -> None:
    check_size(file.size)
    await import_bytes(turn, await turn.services.fetch(file))


async def import_bytes(turn: Turn, content: bytes) -> None:
    done = await import_deck(turn.services.database, turn.record, content)
    had = len(done.words) - done.added
    parts = [
        f"Added {plural(done.added, 'word')}.",
        f"You already had {had}." * bool(had),
        f"Replayed {plural(done.reviews, 'past review')}." * bool(done.reviews),
    ]
    items = json.dumps([word.id for word in done.words])
    if offer := done.added > 1:
        turn.write(cache.put, "exercise", f"import-{digest(items)}", items)
        parts.append("/review will teach the new ones first.")
    added = [turn.display.entry(word) for word in done.words if len(done.words) == done.added <= WORDS_LISTED]
    turn.say(
        "\n".join([" ".join(filter(None, parts)), *added]),
        [("I already know these", f"/known import-{digest(items)}")] * offer,
    )
    if done.skipped:
        listed = "\n".join(f"Row {row}: {reason}" for row, reason in done.skipped[:SKIPS_LISTED])
        full = (
            turn.keep("outgoing", "skipped.csv", exporting.as_csv([("row", "reason"), *done.skipped]))
            if len(done.skipped) > SKIPS_LISTED
            else None
        )
        turn.say(f"Skipped {plural(len(done.skipped), 'row')}:\n{listed}", file=full)


async def declare_imported(turn: Turn, key: str) -> None:
    items = cache.get(turn.record, "exercise", key) if key.startswith("import-") else None
    if items is None:
        raise NotFound("That list is no longer here. Send it again.")
    wanted = set(json.loads(items))
    words = await turn.services.database.read(
        lambda db: [
            c.word(turn.record) for c in cards.select(turn.record.on(db), "AND queue = 'new'") if c.item in wanted
        ]
    )
    await declare_all(turn.services.database, turn.record, words, "import")
    turn.say(f"I marked {plural(len(words), 'word')} as known on your word. Reviews will spot-check them.")


async def export(turn: Turn, argument: str) -> None:
    kind, read = argument.lower(), turn.services.database.read
    if kind in _EXPORTS:
        deck_format = _EXPORTS[kind]
        content, count = await read(lambda db: exporting.export_deck(turn.record.on(db), deck_format))
        if not count:
            raise InvalidArgument("You have no words to export yet.")
        turn.say(
            f"Your {plural(count, 'word')}.",
            file=turn.keep("outgoing", f"yidian.{exporting.SUFFIX[deck_format]}", content),
        )
    elif kind == "all":
        content, left_out = await read(
            lambda db: exporting.export_everything(turn.record.on(db), turn.services.data_dir)
        )
        note = f" Your {left_out} oldest recordings did not fit; the bot's operator has them." * bool(left_out)
        turn.say(f"Everything I hold about you.{note}", file=turn.keep("outgoing", "yidian-data.zip", content))
    elif kind == "lessons":
        await send_lessons(turn, turn.record)
    else:
        decks = [
            ("Anki", "/export anki"),
            *[("Pleco", "/export pleco")] * (turn.preferences.course == "zh"),
            ("CSV", "/export csv"),
        ]
        turn.say(
            "What would you like to take along?",
            [
                *decks,
                *[("Lessons", "/export lessons")] * bool(lessons.history(turn.record)),
                ("All my data", "/export all"),
            ],
        )


async def send_lessons(turn: Turn, record: Record) -> None:
    if not lessons.history(record):
        raise NotFound("There are no English lessons to export yet.")
    text = await turn.services.database.read(lambda db: lesson_views.markdown(record.on(db)))
    turn.say("Lesson summaries and transcripts.", file=turn.keep("outgoing", "lessons.md", text.encode()))


async def forget(turn: Turn, argument: str) -> None:
    """The confirmation names the moment that it was offered, so that an old button cannot erase anything."""
    word, _, stamp = argument.partition(" ")
    offered, turn.session.forget_offered = turn.session.forget_offered, 0
    confirmed = stamp == str(offered) and turn.ts - offered <= CONFIRM_SECONDS
    # A second tap on Yes finds a learner who was made afresh for this turn, and who must not be left behind.
    if word == "yes" and (confirmed or _has_nothing(turn.record)):
        _erase(turn)
    elif word == "no":
        turn.say("Nothing was erased.")
    else:
        turn.asked, turn.session.forget_offered = True, int(turn.ts)
        turn.say(
            "That button has expired. " * (word == "yes") + FORGET_QUESTION,
            [("Yes, erase everything", f"/forget yes {int(turn.ts)}"), ("No, keep it", "/forget no")],
        )


def _has_nothing(record: Record) -> bool:
    return record.learner.version == 0 and record.sql("SELECT 1 FROM events WHERE learner = ?").fetchone() is None


def _erase(turn: Turn) -> None:
    learner = turn.record.learner
    # Files go first: if the bot dies in between, the update is still in the inbox and runs again.
    folders.erase(turn.services.data_dir, learner.id)
    turn.end()
    turn.write(lambda record: learners.erase(record.db, learner))
    turn.afterwards.append(turn.services.database.empty_journal)
    turn.say("Erased. Copies in the operator's backups go when those expire.")
