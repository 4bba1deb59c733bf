"""A model leads the lesson's talk. Code gives it the clock and a direction, and holds the rules whatever it writes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bot.features.lesson.script import Script
from bot.features.lesson.speech import plain_speech, questions_in, word_count
from bot.orchestrator import context, guards, prose
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Rejected, Request
from bot.views.words import clip
from engine import courses
from engine.content import lessons as content
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word
from engine.store.conversation import PastTurn
from engine.store.lessons import Exchange

MAX_QUESTIONS = 2
WORDS_OF_GRACE = 6
WORDS_TO_TEACH = 16
WORDS_FOR_AN_ANSWER = 45
LONGEST_SUBJECT = 40
LONGEST_LINE_SENT = 600
_TAG = re.compile(r"\[(WORD|SUBJECT):([^\]]*)\]")
_WRAPPING_UP = re.compile(
    r"\b(wrap(ping)? (\w+ )?up|to sum up|in summary|(for|your) homework( is|,|:)|before we (finish|end|go))",
    re.IGNORECASE,
)
_CORRECTING = re.compile(
    r"\b(you should (say|have said)|the correct (way|form|sentence)|is (wrong|incorrect))\b"
    r"|\b(a|your) (grammar )?mistake\b",
    re.IGNORECASE,
)


class Brief(NamedTuple):
    """What the model is told for one turn."""

    phase: str
    minute: int
    max_words: int
    direction: str = ""
    # What the course says first, and a true answer to the pupil's question.
    said_first: str = ""
    known: str = ""
    # How the turn came: "typed", "spoken", or "spoken, and may be misheard".
    came: str = "typed"
    # The pupil asked or requested something, so that the reply may be longer, and need not ask.
    is_an_answer: bool = False


class TutorLine(NamedTuple):
    """A model's turn, once it has passed the guard, with the words that it taught and the subject that it took up."""

    text: str
    words: list[Word]
    subject: str


def as_turns(transcript: Sequence[Exchange]) -> list[PastTurn]:
    turns = []
    said = "(The lesson begins.)"
    for line in transcript:
        if line.speaker == "tutor":
            turns.append(PastTurn(said, line.text))
            said = "…"
        else:
            said = clip(line.text, LONGEST_LINE_SENT)
    return context.within_budget(turns)


def request_for(
    planner: Planner, said: str, brief: Brief, script: Script, history: Sequence[PastTurn], pupil: dict[str, Any]
) -> Request[TutorLine]:
    def guard(reply: str) -> TutorLine:
        tags = _TAG.findall(reply)
        spoken = _TAG.sub("", reply)
        guards.require("[" not in spoken, "Write no stage directions.")
        text = plain_speech(planner, prose.plain(spoken), 500)
        words = [word for name, value in tags if name == "WORD" and (word := _taught(planner, value, text))]
        _check(text, said, brief, script, len(words))
        subjects = [_subject(planner, value) for name, value in tags if name == "SUBJECT"]
        return TutorLine(text, words, "".join(subjects[:1]))

    passing = {name: fact for name, fact in brief._asdict().items() if name != "is_an_answer"}
    persona = content.persona(planner.content_dir)
    return planner.for_prose("lesson", said, guard, history=history, lasting=pupil, passing=passing, persona=persona)


def trial_request(planner: Planner, said: str) -> Request[TutorLine]:
    """A turn from the middle of a made-up pupil's lesson."""
    history = [PastTurn("(The lesson begins.)", "Hello! What have you been doing this week?")]
    planner = replace(planner, own_course=courses.ENGLISH)
    return request_for(planner, said, Brief("main", 9, 14), Script(), history, {"age": 13, "level": "B1"})


def _check(text: str, said: str, brief: Brief, script: Script, words_taught: int) -> None:
    """A turn is never cut. One that runs over leaves less room for the next ones."""
    is_answering = brief.is_an_answer or "?" in said
    asked = questions_in(text)
    guards.require(brief.phase == "wrap-up" or not _WRAPPING_UP.search(text), "The lesson is not over: do not wrap up.")
    guards.require(is_answering or not _CORRECTING.search(text), "Make no correction: the course does that.")
    guards.require(text.count("?") <= MAX_QUESTIONS, "Ask two questions at most.")
    guards.require(all(map(script.is_new, asked)), "That question has been asked already.")
    guards.require(asked or brief.is_an_answer or re.search(r"(?i)\btell me\b", text), "End with a question.")
    most = brief.max_words + WORDS_TO_TEACH * min(1, words_taught)
    most += WORDS_FOR_AN_ANSWER if is_answering else WORDS_OF_GRACE
    guards.require(word_count(text) <= most, f"Use at most {brief.max_words} words.")


def _taught(planner: Planner, tag: str, text: str) -> Word | None:
    """It must be real English, and be in what the pupil hears."""
    lexicon = planner.record.lexicon
    word, _, meaning = (part.strip() for part in tag.partition("="))
    is_english = all(planner.course.is_word(lexicon, part) for part in word.split())
    if not (word and is_english and word.lower() in text.lower()):
        return None
    with suppress(Rejected):
        return word_or_chunk(lexicon, word.lower(), plain_speech(planner, meaning, 100))
    return None


def _subject(planner: Planner, tag: str) -> str:
    with suppress(Rejected):
        return plain_speech(planner, tag, LONGEST_SUBJECT)
    return ""
