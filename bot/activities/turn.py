"""One turn. An activity reads the record, and collects replies and writes; the tutor commits them together."""

from collections.abc import Awaitable, Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Concatenate, NamedTuple, ParamSpec

from pydantic import BaseModel

from bot.activities.session import Session
from bot.messages import Attachment, Button, Incoming, Message
from bot.orchestrator.model import Model
from bot.orchestrator.planner import Planner
from bot.views.chinese import Display
from engine.checking.findings import Finding
from engine.lexicon.lexicon import Lexicon
from engine.practice import attempts
from engine.practice.evaluation import Said
from engine.practice.records import InteractionContract, LearnerAttempt, Outcome, Use
from engine.speech.service import Speech
from engine.store import folders
from engine.store.database import Database
from engine.store.learners import Preferences
from engine.store.record import Record
from engine.store.usage import Budget, Meter, Service

A = ParamSpec("A")
Choice = tuple[str, str]


class LessonTimes(NamedTuple):
    """In minutes."""

    warm_up: float
    main: float
    wrap_up: float
    gap: float
    absence: float


@dataclass
class Services:
    """`fetch` and `bot_name` are the channel's to set."""

    database: Database
    lexicon: Lexicon
    speech: Speech
    model: Model | None
    budgets: Mapping[Service, Budget]
    lesson_times: LessonTimes
    admins: frozenset[str]
    data_dir: Path
    content_dir: Path | None
    fetch: Callable[[Attachment], Awaitable[bytes]]
    bot_name: str = ""


class Activity(BaseModel):
    """A state machine. Its fields are stored between turns, so they keep their names."""

    name: ClassVar[str]

    @classmethod
    async def start(cls, turn: "Turn", argument: str) -> None:
        raise NotImplementedError

    async def on_text(self, turn: "Turn", said: Said) -> None:
        raise NotImplementedError

    async def on_button(self, turn: "Turn", action: str) -> None:
        raise NotImplementedError

    async def on_voice(self, turn: "Turn", note: Attachment) -> None:
        raise NotImplementedError

    async def on_stop(self, turn: "Turn") -> None:
        turn.say("Stopped. What you answered is saved.")

    def on_leave(self, turn: "Turn") -> None:
        """Another activity is starting."""

    def on_wake(self, turn: "Turn") -> bool:
        """Called before every turn. True if the activity has lapsed and closed itself."""
        return False

    def on_look_up(self, items: Set[str]) -> None:
        """These words were just shown with their readings and meanings."""

    async def on_undo(self, turn: "Turn", task: dict[str, Any]) -> None:
        """A grade was taken back; `task` is the question that gave it."""

    def stored(self) -> dict[str, Any]:
        return {"name": self.name, **self.model_dump(mode="json")}


@dataclass
class Turn:
    services: Services
    record: Record
    session: Session
    incoming: Incoming
    rng: Random
    activity: Activity | None = None
    asked: bool = False
    english_only: bool = False
    messages: list[Message] = field(default_factory=list)
    writes: list[Callable[[Record], object]] = field(default_factory=list)
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    notices: list[Incoming] = field(default_factory=list)

    @property
    def lexicon(self) -> Lexicon:
        return self.services.lexicon

    @property
    def preferences(self) -> Preferences:
        return self.record.preferences

    @property
    def ts(self) -> float:
        return self.record.ts

    @property
    def is_admin(self) -> bool:
        return self.record.learner.key in self.services.admins

    @property
    def display(self) -> Display:
        return Display(self.lexicon, self.preferences.pinyin, self.preferences.traditional)

    @cached_property
    def meter(self) -> Meter:
        return Meter(self.services.database, self.services.budgets, self.record.learner.id, self.ts)

    @property
    def planner(self) -> Planner:
        """A button never waits for a model."""
        model = None if self.incoming.button else self.services.model
        return Planner(self.record, self.rng, self.meter, model, self.services.content_dir)

    def say(self, text: str, buttons: Sequence[Choice] = (), **more: Any) -> None:
        self.messages.append(Message(text=text, buttons=[Button(*button) for button in buttons], **more))

    def ask(self, text: str, choices: Sequence[Choice] = (), **more: Any) -> None:
        """The one thing for the learner to do. A choice that is not a command belongs to this step alone."""
        self.session.step += 1
        self.say(
            text,
            [(label, data if data[0] == "/" else f"{self.session.step}:{data}") for label, data in choices],
            **more,
        )
        self.session.prompt, self.session.asked_at, self.asked = self.messages[-1], self.ts, True

    def ask_for(self, command: str, text: str, buttons: Sequence[Choice] = ()) -> None:
        """Take the next typed text as the command's argument."""
        self.say(text, buttons)
        self.session.awaiting, self.asked = command, True

    def begin(self, activity: Activity) -> None:
        if self.activity:
            self.activity.on_leave(self)
        self.activity = activity

    def end(self) -> None:
        self.activity, self.session.prompt, self.asked = None, None, False

    def write(self, change: Callable[Concatenate[Record, A], object], *args: A.args, **kwargs: A.kwargs) -> None:
        self.writes.append(lambda record: change(record, *args, **kwargs))

    def attempt(
        self,
        contract: InteractionContract,
        answer: str,
        outcome: Outcome,
        uses: Sequence[Use] = (),
        findings: Sequence[Finding] = (),
        **more: Any,
    ) -> str:
        attempt = LearnerAttempt(
            id=attempts.new_id(self.record.now, self.rng), contract=contract, answer=answer, outcome=outcome, **more
        )
        claims = attempts.claims_for(attempt, findings, self.ts)
        self.write(attempts.store, attempt, uses, claims)
        if claims:
            self.session.corrected = attempt.id
        return attempt.id

    def keep(self, kind: folders.Kind, name: str, content: bytes) -> str:
        return str(folders.keep(self.services.data_dir, kind, self.record.learner.id, name, content))
