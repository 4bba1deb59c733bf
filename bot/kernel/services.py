"""What every turn can reach."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.kernel.background import Background
from bot.messages import Attachment
from bot.orchestrator.model import Model
from engine.lexicon.lexicon import Lexicon
from engine.speech.service import Speech
from engine.store.database import Database
from engine.store.learners import Preferences
from engine.store.usage import Budget, Service


class LessonTimes(NamedTuple):
    """The English lesson's durations, in minutes."""

    warm_up: float
    main: float
    wrap_up: float
    # A longer silence is left off the clock.
    gap: float
    # A longer silence closes the lesson.
    absence: float


@dataclass
class Services:
    """The parts of the bot that all learners share."""

    database: Database
    lexicon: Lexicon
    speech: Speech
    model: Model | None
    budgets: Mapping[Service, Budget]
    lesson_times: LessonTimes
    admins: frozenset[str]
    data_dir: Path
    content_dir: Path | None
    # These five are the channel's to set.
    fetch: Callable[[Attachment], Awaitable[bytes]]
    bot_name: str = ""
    # Sends a learner a line at once, past the outbox.
    tell: Callable[[str, str], Awaitable[None]] | None = None
    # Shows a learner that the model is at work.
    thinking: Callable[[str], AbstractContextManager[object]] = nullcontext
    # Gives a learner the menu of commands that fits their preferences.
    set_menu: Callable[[str, Preferences], None] | None = None
    background: Background = field(default_factory=Background)
    allowed_users: frozenset[str] = frozenset()
    tells_of_distress: bool = False
    # What a caring reply tells a learner to call, if not the line for their time zone.
    helpline: str = ""

    def take_alarms(self) -> list[str]:
        """What has newly gone wrong with a back end."""
        healths = [*self.speech.healths, *([self.model.health] if self.model else [])]
        return [alarm for health in healths if (alarm := health.take_alarm())]
