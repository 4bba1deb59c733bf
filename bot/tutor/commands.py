"""Every command, one line each. A module is imported when it is first used."""

import importlib
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, NamedTuple

from bot.activities.turn import Activity, Turn

Handler = Callable[[Turn, str], Awaitable[None]]


class Command(NamedTuple):
    """`target` is a function, or an activity's class. One without a description is only behind buttons."""

    target: str
    description: str = ""
    mandarin_only: bool = False
    admin: bool = False


COMMANDS = {
    "review": Command("activities.review:Review", "a short round of words"),
    "speak": Command("activities.speak:Speak", "say a phrase and get it checked"),
    "story": Command("activities.story:Reading", "a story at your level", mandarin_only=True),
    "tones": Command("activities.tones:Tones", "drill tone pairs", mandarin_only=True),
    "grammar": Command("activities.grammar:Grammar", "practise a pattern", mandarin_only=True),
    "scenario": Command("activities.scenario:Scenario", "a role-play"),
    "english": Command("activities.lesson.lesson:Lesson", "a spoken English lesson"),
    "word": Command("tutor.pages.words:word", "look up a word"),
    "add": Command("tutor.pages.words:add", "add words to your reviews"),
    "progress": Command("tutor.pages.reports:progress", "your charts"),
    "hsk": Command("tutor.pages.reports:hsk", "your HSK audit", mandarin_only=True),
    "why": Command("tutor.pages.corrections:why", "the evidence for my last correction"),
    "undo": Command("tutor.pages.corrections:undo", "take back the last grade"),
    "stop": Command("tutor.pages.basics:stop", "end the activity"),
    "settings": Command("tutor.pages.settings:settings", "course, time zone, reminders and more"),
    "start": Command("tutor.pages.start:start", "set-up and placement"),
    "export": Command("tutor.pages.data:export", "take your words or data along"),
    "forget": Command("tutor.pages.data:forget", "erase everything about you"),
    "help": Command("tutor.pages.basics:show_help", "what I can do"),
    "audit": Command("tutor.pages.reports:audit", "a learner's HSK audit", admin=True),
    "learners": Command("tutor.pages.admin:list_learners", "who is learning", admin=True),
    "invite": Command("tutor.pages.admin:invite", "a one-time invite link", admin=True),
    "revoke": Command("tutor.pages.admin:revoke", "shut a learner out", admin=True),
    "claims": Command("tutor.pages.corrections:review_claims", "rule on suggestions and disputes", admin=True),
    "status": Command("tutor.pages.admin:status", "back ends, queues and budgets", admin=True),
    "profile": Command("tutor.pages.admin:profile", "set a learner's profile", admin=True),
    "lessons": Command("tutor.pages.admin:lessons", "a learner's lesson transcripts", admin=True),
    "placement": Command("activities.placement:Placement", "find your level", mandarin_only=True),
    "explain": Command("activities.grammar:explain", mandarin_only=True),
    "reread": Command("activities.story:reread", mandarin_only=True),
    "drill": Command("activities.speak:play_drill"),
    "heard": Command("activities.lesson.lesson:heard"),
    "listen": Command("tutor.pages.words:listen"),
    "known": Command("tutor.pages.data:declare_imported"),
}


@cache
def _target(name: str) -> Any:
    module, attribute = COMMANDS[name].target.split(":")
    return getattr(importlib.import_module(f"bot.{module}"), attribute)


def handler(name: str) -> Handler:
    found: Handler = getattr(_target(name), "start", _target(name))
    return found


def load_activity(stored: dict[str, Any]) -> Activity:
    """An activity is stored under the name of its command."""
    activity: Activity = _target(stored["name"]).model_validate(stored)
    return activity


def menu(course: str, admin: bool) -> list[tuple[str, str]]:
    return [
        (name, c.description)
        for name, c in COMMANDS.items()
        if c.description and (admin or not c.admin) and (course == "zh" or not c.mandarin_only)
    ]
