"""A lesson's summary in the chat, and lessons as Markdown."""

import re
from datetime import datetime

from engine.store import lessons
from engine.store.lessons import Summary
from engine.store.record import Record


def talk_line(summary: Summary) -> str:
    main = f", and {summary.shares['main'] * 100:.0f} percent in the main part" if "main" in summary.shares else ""
    words = f" New words, now in your reviews: {', '.join(summary.words)}." if summary.words else ""
    advice = " Next time, try two or three sentences an answer." * (summary.shares["all"] < 0.5)
    return f"You said {summary.shares['all'] * 100:.0f} percent of the words{main}.{advice}{words}"


def advice(summary: Summary) -> str:
    return f"One strength: {summary.strength}\n\nOne thing to improve: {summary.improve}"


def summing_up(summary: Summary, topics: list[str]) -> str:
    about = f"Today we talked about {', then '.join(topics[-3:])}. " if topics else ""
    return f"{about}{summary.strength} {summary.improve}\n\nFor homework: {summary.homework}"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|!&~])", r"\\\1", " ".join(text.split()))


def markdown(record: Record) -> str:
    lines = [f"# English lessons: {_escaped(record.learner.label)}"]
    for lesson in lessons.history(record):
        lines += ["", f"## {datetime.fromtimestamp(lesson.ts, record.preferences.zone):%Y-%m-%d %H:%M}", ""]
        if summary := lesson.summary:
            facts = {
                "Length": f"{summary.minutes} minutes",
                "Topics": ", ".join(summary.topics) or "none",
                "Talk": talk_line(summary),
                "Strength": summary.strength,
                "To improve": summary.improve,
                "Homework": summary.homework,
            }
            lines += [*(f"- {name}: {_escaped(text)}" for name, text in facts.items()), ""]
        lines += [
            "### Transcript",
            *(
                f"\n**{line.speaker.capitalize()}** ({line.phase}): {_escaped(line.text)}"
                for line in lessons.transcript(record, lesson.id)
            ),
        ]
    return "\n".join(lines) + "\n"
