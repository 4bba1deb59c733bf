"""JSON commands that bring words in and take data out."""

from bot.cli.calls import Call, Data, command, flag, path
from bot.views.lessons import markdown
from engine.decks import datasets
from engine.decks.exporting import SUFFIX, export_deck
from engine.decks.importing import declare_all, import_deck, undo_import
from engine.errors import NotFound
from engine.files import read_input
from engine.reports.items import word_row
from engine.store import events


@command("deck import", path("--path"), flag("--known", action="store_true"))
def deck_import(call: Call) -> Data:
    """Add a word list or a deck. With --known, words without a history are declared known."""

    content = read_input(call.args.source)
    with call.writing() as record:
        pass
    done = call.run(import_deck(call.app.database, record, content))
    if call.args.known:
        call.run(declare_all(call.app.database, record, done.words, "import"))
    return {
        "added": done.added,
        "already_there": len(done.words) - done.added,
        "reviews_replayed": done.reviews,
        "skipped": [row._asdict() for row in done.skipped],
        "changes": [row._asdict() for row in done.changes],
        "import_id": done.id,
        "items": list(map(word_row, done.words)),
    }


@command("deck undo", flag("--import-id", required=True))
def deck_undo(call: Call) -> Data:
    """Take an import back. Cards that were studied since, or that a later list brought too, are kept."""
    source = call.args.import_id
    if not (source.startswith("import-") and events.items_of_attempt(call.record, source)):
        raise NotFound(f"This learner has no import with the id {source}.")
    with call.writing() as record:
        pass
    return call.run(undo_import(call.app.database, record, source))._asdict()


@command("deck export", flag("--format", choices=["apkg", "pleco", "csv"]), path("--out", required=False))
def deck_export(call: Call) -> Data:
    """The learner's words, for Anki, Pleco or a spreadsheet."""

    by_suffix = {f".{suffix}": name for name, suffix in SUFFIX.items()}
    deck_format = call.args.format or by_suffix.get(call.args.out.suffix if call.args.out else "", "csv")
    content, count = export_deck(call.record, deck_format)
    return {
        "count": count,
        "format": deck_format,
        "out": call.save(call.args.out, f"yidian.{SUFFIX[deck_format]}", content, "deck"),
    }


@command("dataset import", flag("--type", choices=list(datasets.COLUMNS), required=True), path("--path"))
def dataset_import(call: Call) -> Data:
    """Load a list for `--edition custom` audits. A bad row loads nothing."""
    entries = datasets.read(call.app.lexicon, call.args.type, read_input(call.args.source))
    with call.app.database.transaction() as db:
        datasets.store(db, call.args.type, entries)
    return {"type": call.args.type, "rows_loaded": len(entries)}


@command("lesson export", path("--out", required=False))
def lesson_export(call: Call) -> Data:
    """English lessons and their transcripts, as Markdown."""

    return {"out": call.save(call.args.out, "lessons.md", markdown(call.record).encode(), "lessons")}
