"""JSON commands that report."""

from bot.cli.calls import MAX_BYTES, WINDOW, Call, Data, command, flag, limit
from engine.reports import hsk, items, skills, state
from engine.times import parse_window


@command("learner state", flag("--max-bytes", type=int))
def learner_state(call: Call) -> Data:
    """Every card, as a compact table."""
    return state.learner_state(call.record)


@command("snapshot", WINDOW, limit("--due-limit", 80), limit("--evidence-limit", 200), MAX_BYTES)
def snapshot(call: Call) -> Data:
    """What is due, and what happened lately."""
    return {
        "window": call.args.window,
        **items.snapshot(call.record, parse_window(call.args.window), call.args.due_limit, call.args.evidence_limit),
    }


@command(
    "report hsk",
    flag("--level", default="1"),
    flag("--edition", choices=hsk.EDITIONS),
    WINDOW,
    limit("--max-items", 200),
    MAX_BYTES,
)
def report_hsk(call: Call) -> Data:
    """Vocabulary and grammar up to a level, with the evidence."""
    args = call.args
    edition = args.edition or call.record.preferences.edition
    audit = hsk.audit(call.record, args.level, edition, parse_window(args.window), args.max_items)
    return audit | {"window": args.window}


@command(
    "report class", flag("--level", default=""), flag("--edition", choices=hsk.EDITIONS, default="2025"), MAX_BYTES
)
def report_class(call: Call) -> Data:
    """Every learner's audit and last seven days, and what they miss most."""
    from engine.reports import classroom

    report = classroom.class_report(call.record, call.app.settings.admins, call.args.level, call.args.edition)
    missed = {kind: [one._asdict() for one in items] for kind, items in report.missed.items()}
    return report.model_dump(mode="json") | {"missed": missed}


@command(
    "report mastery",
    flag("--item-type", choices=list(items.PREFIX), default="word"),
    flag("--window", default="90d"),
    limit("--max-items", 200),
    MAX_BYTES,
)
def report_mastery(call: Call) -> Data:
    """Items practised in the window."""
    return {
        "item_type": call.args.item_type,
        "items": items.mastery(call.record, call.args.item_type, parse_window(call.args.window), call.args.max_items),
    }


@command("report due", limit("--limit", 50), MAX_BYTES)
def report_due(call: Call) -> Data:
    """Items that are due, the most overdue first."""
    return {"items": items.all_due(call.record, call.args.limit)}


@command("skill list", flag("--all", action="store_true"))
def skill_list(call: Call) -> Data:
    """The learner's skills and their states; with --all, the untouched ones too."""

    return {"skills": skills.skill_list(call.record, call.args.all)}


@command("skill trace", flag("--skill", required=True))
def skill_trace(call: Call) -> Data:
    """The attempts, claims and validations behind one state."""

    return skills.trace(call.record, call.args.skill)


@command("path show")
def path_show(call: Call) -> Data:
    """Every unit of the path in order, with its words, patterns and lines, and where the learner stands."""
    from engine.reports.path import whole_path

    return whole_path(call.record)
