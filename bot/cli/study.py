"""JSON commands on cards, events and the content cache."""

import json
import re
import sys
from datetime import date
from typing import Any, get_args

from bot.cli.calls import Call, Data, command, flag, limit, path, whole_number
from engine.content.loading import read_text
from engine.errors import InvalidArgument, NotFound
from engine.files import read_input
from engine.reports import items
from engine.scheduling import goals, reviews
from engine.skills import states
from engine.store import cache, events, learners
from engine.store.learners import Goal
from engine.store.record import iso
from engine.times import parse_time, parse_window

ITEM = flag("--item", required=True)
CONTENT = flag("--type", choices=get_args(cache.ContentType), required=True), flag("--key", required=True)
MAX_CONTENT_BYTES = 1_000_000


@command("review start", limit("--limit", 10))
def review_start(call: Call) -> Data:
    """The cards that are due, then those not yet started."""
    record = call.record
    most = call.args.limit
    return {
        "items": items.all_due(record, most, with_new=True),
        "recall_items": items.due_rows(record, most, "recall", with_new=True),
        "pronunciation_items": items.due_rows(record, most, "pronunciation"),
        "generated_at": iso(record.ts),
    }


@command(
    "review grade",
    ITEM,
    flag("--recall", type=whole_number(0, 5)),
    flag("--pronunciation", type=whole_number(0, 5)),
    flag("--next-due"),
)
def review_grade(call: Call) -> Data:
    """Store a grade as given, and schedule the card."""
    args = call.args
    tracks = [track for track in ("recall", "pronunciation") if getattr(args, track) is not None]
    due = parse_time(args.next_due).timestamp() if args.next_due else None
    with call.writing() as record:
        word = items.resolve(record, args.item)
        if tracks or due is None:
            reviews.grade(record, word, args.recall, args.pronunciation)
            states.mark_seen(record, word.id)
        if due is not None:
            reviews.set_due(record, word, **dict.fromkeys(tracks or ["recall"], due))
        # With --now, this grade may belong before others.
        card = reviews.replay(record, word.id)
    data: Data = {"item": word.id, **items.word_row(word), "status": card.queue}
    for track in tracks or ["recall"]:
        data |= {
            f"{track}_grade": getattr(args, track),
            f"{track}_next_due": iso(card.recall_due if track == "recall" else card.speech_due),
        }
    return data


@command("review bury", ITEM, flag("--reason", default=""))
def review_bury(call: Call) -> Data:
    """Take a card out of reviews."""
    with call.writing() as record:
        word = items.resolve(record, call.args.item)
        reviews.bury(record, word, call.args.reason)
    return {"item": word.id, **items.word_row(word), "reason": call.args.reason}


@command("srs preview", flag("--days", type=whole_number(1, 3650), default=14))
def srs_preview(call: Call) -> Data:
    """Cards due on each coming study day; today holds the overdue ones."""
    return items.preview(call.record, call.args.days)


@command(
    "event log",
    flag("--type", choices=["exposure", "review", "pronunciation_attempt", "content_served"], required=True),
    flag("--modality", choices=items.MODALITIES, default="mixed"),
    flag("--items", default=""),
    path("--items-file", required=False),
    flag("--context"),
)
def event_log(call: Call) -> Data:
    """Record a fact. It moves no schedule."""
    args = call.args
    from_file = read_text(args.items_file) if args.items_file else ""
    named = list(dict.fromkeys(re.findall(r"""[^\s,;"'\[\]]+""", f"{args.items} {from_file}")))
    if args.type == "exposure" and not named:
        raise InvalidArgument("An exposure needs --items or --items-file.")
    with call.writing() as record:
        for item in named:
            items.resolve(record, item)
            if args.type == "exposure":
                states.mark_seen(record, item)
        return events.append(record, args.type, items=named, modality=args.modality, context=args.context).as_json()


@command("event list", flag("--since", default="7d"), limit("--limit", 200))
def event_list(call: Call) -> Data:
    """Events, newest first, since a window such as 7d or a time."""
    since = call.args.since
    is_date = re.match("[0-9]{4}-", since)
    start = parse_time(since).timestamp() if is_date else call.now.timestamp() - parse_window(since)
    return {"events": [event.as_json() for event in events.window(call.record, start, call.args.limit)]}


def _cached(call: Call, body: str) -> Data:
    try:
        content: Any = json.loads(body, parse_constant=int)
    except (ValueError, RecursionError):
        content = body
    return {
        "type": call.args.type,
        "key": call.args.key,
        "content_id": cache.content_id(call.args.type, call.args.key),
        "content": content,
    }


@command("content cache put", *CONTENT, path("--in", required=False))
def cache_put(call: Call) -> Data:
    """Keep a text or JSON file, or standard input, under a key."""
    source = call.args.source
    if source is None and (call.args.in_batch or sys.stdin.isatty()):
        raise InvalidArgument("Name the content with --in.")
    if source:
        read_input(source, MAX_CONTENT_BYTES)
    body = read_text(source) if source else sys.stdin.read(MAX_CONTENT_BYTES + 1)
    if not body.strip() or len(body) > MAX_CONTENT_BYTES:
        raise InvalidArgument("The content must be between 1 byte and 1 MB. Name it with --in.")
    with call.writing() as record:
        cache.put(record, call.args.type, call.args.key, body)
    return _cached(call, body)


@command("content cache get", *CONTENT)
def cache_get(call: Call) -> Data:
    """What is kept under a key."""
    body = cache.get(call.record, call.args.type, call.args.key)
    if body is None:
        raise NotFound(f"No {call.args.type} is cached under {call.args.key!r}.", key=call.args.key)
    return _cached(call, body)


@command("goal set", flag("--level", type=int, required=True), flag("--by", type=date.fromisoformat, required=True))
def goal_set(call: Call) -> Data:
    """Aim to have met every word up to an HSK level by a day, given as YYYY-MM-DD."""
    goal = goals.new_goal(call.record, call.args.level, call.args.by)
    with call.writing() as record:
        learner = learners.ensure(record.db, call.args.learner, call.now)
        learner.preferences = learner.preferences.model_copy(update={"goal": goal, "daily_words": None})
        learners.save_session(record.db, learner, learner.session, None)
    return _goal_data(call, goal)


@command("goal show")
def goal_show(call: Call) -> Data:
    """What the goal takes from now on, and whether the learner is on track."""
    return _goal_data(call, call.record.preferences.goal)


def _goal_data(call: Call, goal: Goal | None) -> Data:
    standing = goals.standing(call.record, goal)
    if standing is None:
        raise NotFound("This learner has no goal. `goal set` gives them one.")
    return standing._asdict() | {"by": standing.by.isoformat(), "realistic": standing.is_realistic}
