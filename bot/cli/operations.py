"""JSON commands for whoever runs the bot."""

from bot import __version__
from bot.cli.calls import Call, Data, command, flag, limit, path
from engine.errors import InvalidArgument, NotFound
from engine.store import backups, upkeep
from engine.store.database import FILE_NAME
from engine.store.migrations import scripts


@command("version")
def version(call: Call) -> Data:
    """This program's version, and its database format."""

    return {"version": __version__, "format": len(scripts())}


@command("db init")
def db_init(call: Call) -> Data:
    """Create or upgrade the database, and prepare the dictionary."""
    return {"db_path": str(call.app.database.path), "lexicon_path": str(call.app.lexicon.path)}


@command("prepare")
def prepare(call: Call) -> Data:
    """Compile the dictionary, and fetch the models that the settings call for, as a first start would."""
    lexicon_path = call.app.lexicon.path
    whisper = call.app.wanted_whisper
    return {
        "ready": True,
        "lexicon_path": str(lexicon_path),
        "whisper_path": str(whisper.prepare()) if whisper else None,
    }


@command("doctor", flag("--online", action="store_true"))
def doctor(call: Call) -> Data:
    """Check the set-up. With --online, also call each configured service once."""
    from bot.cli.doctor import run_checks

    checks = call.run(run_checks(call.app, call.args.online))
    return {"checks": checks, "healthy": all(check["ok"] for check in checks)}


@command("model try", limit("--rounds", 1))
def model_try(call: Call) -> Data:
    """Test the configured model for each job, and try it on every prompt."""
    from bot.cli.model_trial import try_model

    return {"model": call.app.settings.openai_model, **call.run(try_model(call.app, call.args.rounds))}


@command("backup", path("--out", required=False))
def backup(call: Call) -> Data:
    """Save the database, the recordings and the ledger in one file, even while the bot runs."""
    out = call.args.out
    if out and out.is_file() and not (call.app.data_dir / FILE_NAME).exists():
        raise NotFound(f"There is no database in {call.app.data_dir}, so {out} was kept. Check YIDIAN_DATA_DIR.")
    data_dir = call.app.database.path.parent
    target = backups.path_for(data_dir, "manual", call.now)
    if out:
        target = out / target.name if out.is_dir() else out
    return {"path": call.note_artifact(backups.save(data_dir, target), "backup")}


@command("restore", path("--in"))
def restore(call: Call) -> Data:
    """Check a backup and put it in place. The bot must be stopped; the old database is kept."""
    call.run(call.app.close())
    kept = backups.restore(call.app.data_dir, call.args.source, call.now)
    return {"path": str(call.app.database.path), "replaced_database": kept and str(kept)}


@command("gc", flag("--dry-run", action="store_true"), flag("--apply", action="store_true"))
def gc(call: Call) -> Data:
    """List old recordings, backups and cached audio; with --apply, delete them."""
    if call.args.dry_run and call.args.apply:
        raise InvalidArgument("Give --dry-run or --apply, not both.")
    app = call.app
    apply = call.args.apply
    old = upkeep.expired(app.data_dir, app.cache_dir, app.lexicon.path, app.retention, call.now.timestamp())
    deleted = old if apply else []
    size = sum(file.stat().st_size for file in deleted)
    for file in deleted:
        file.unlink(missing_ok=True)
    return {
        "dry_run": not apply,
        "apply": apply,
        "candidates": list(map(str, old)),
        "deleted_count": len(deleted),
        "bytes_freed": size,
    }
