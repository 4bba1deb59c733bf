"""A lesson's summary in the chat, and lessons as Markdown."""

import re
from collections.abc import Sequence
from datetime import datetime

from engine.content.safety import Safety
from engine.delivery import Delivery
from engine.spans import joined
from engine.store import lessons
from engine.store.lessons import Exchange, Summary
from engine.store.record import Record
from engine.wording import later, tr

ENOUGH_TALK = 0.5
FEWEST_SECONDS_HEARD = 20
LESSONS_IN_A_TREND = 3

LEFT_OUT = later("(left out)")


def talk_line(summary: Summary) -> str:
    overall = 100 * summary.shares["all"]
    if "main" in summary.shares:
        share = tr(
            "You said {overall:.0f} percent of the words, and {main:.0f} percent in the main part.",
            overall=overall,
            main=100 * summary.shares["main"],
        )
    else:
        share = tr("You said {overall:.0f} percent of the words.", overall=overall)
    sentences = [share]
    if summary.shares["all"] < ENOUGH_TALK:
        sentences.append(tr("Next time, see if you can say more than I do."))
    if words := [*summary.words, *summary.asked_for]:
        sentences.append(tr("New words, now in your reviews: {words}.", words=", ".join(words)))
    return " ".join(sentences)


def sound_line(summary: Summary, earlier: Sequence[Delivery], is_adult: bool) -> str:
    """A child's clarity is given only over a whole lesson, and beside the lessons before it."""
    heard = summary.delivery
    if heard is None or heard.seconds < FEWEST_SECONDS_HEARD:
        return ""
    pace = tr(
        "You spoke at {pace} words a minute. Long pauses: {pauses}.", pace=heard.words_a_minute, pauses=heard.pauses
    )
    if heard.clarity is None or not (is_adult or summary.minutes >= lessons.SHORTEST_LESSON_MINUTES):
        return pace
    if before := [str(one.clarity) for one in earlier if one.clarity is not None][-LESSONS_IN_A_TREND:]:
        clarity = tr("Clarity, out of 100: {now} today, after {before}.", now=heard.clarity, before=", ".join(before))
    elif is_adult:
        clarity = tr("Clarity, out of 100: {now}.", now=heard.clarity)
    else:
        clarity = tr("From the next lesson I will show you how your clarity changes.")
    return f"{pace} {clarity}"


def advice(summary: Summary) -> str:
    strength = tr("One strength: {strength}", strength=summary.strength)
    improve = tr("One thing to improve: {improve}", improve=summary.improve)
    return joined("\n\n", [strength, improve, _suggested(summary)])


def _suggested(summary: Summary) -> str:
    return tr("From the language model: {notes}", notes=" ".join(summary.suggestions)) if summary.suggestions else ""


def summing_up(summary: Summary, topics: list[str]) -> str:
    about = tr("Today we talked about {topics}.", topics=tr(", then ").join(topics[-3:])) if topics else ""
    homework = tr("For homework: {homework}", homework=summary.homework)
    return joined("\n\n", [joined(" ", [about, summary.strength, summary.improve]), homework])


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|!&~])", r"\\\1", " ".join(text.split()))


def _facts(summary: Summary) -> list[str]:
    return [
        tr("Length: {minutes} minutes", minutes=summary.minutes),
        tr("Topics: {topics}", topics=", ".join(summary.topics) or tr("none")),
        tr("Talk: {talk}", talk=talk_line(summary)),
        tr("Strength: {strength}", strength=summary.strength),
        tr("To improve: {improve}", improve=summary.improve),
        tr("Homework: {homework}", homework=summary.homework),
        *filter(None, [sound_line(summary, [], is_adult=True), _suggested(summary)]),
    ]


def markdown(record: Record, withheld: Safety | None = None) -> str:
    """The lessons and their transcripts. For an admin, what shows distress by the `withheld` rules is left out."""
    paragraphs = ["# " + tr("English lessons: {learner}", learner=_escaped(record.learner.label))]
    for lesson in lessons.history(record):
        paragraphs.append(f"## {datetime.fromtimestamp(lesson.ts, record.preferences.zone):%Y-%m-%d %H:%M}")
        if lesson.summary:
            paragraphs.append("\n".join(f"- {_escaped(fact)}" for fact in _facts(lesson.summary)))
        paragraphs.append("### " + tr("Transcript"))
        for line in _shown(lessons.transcript(record, lesson.id), withheld):
            paragraphs.append(f"**{line.speaker.capitalize()}** ({line.phase}): {_escaped(line.text)}")
    return "\n\n".join(paragraphs) + "\n"


def _shown(transcript: list[Exchange], withheld: Safety | None) -> list[Exchange]:
    """An earlier release stored such words. The replies to them go too, since they would tell the same."""
    if withheld is None:
        return transcript
    times = {line.ts for line in transcript if line.speaker != "tutor" and withheld.shows("distress", line.text)}
    return [line for line in transcript if line.ts not in times]
