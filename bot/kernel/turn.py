"""One turn. An activity reads the record, and collects replies and writes; the tutor commits them together."""

from collections.abc import Awaitable, Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar, Concatenate, NamedTuple, ParamSpec, TypeVar

from pydantic import BaseModel

from bot.kernel.recording import Recording
from bot.kernel.services import Services
from bot.kernel.session import Session
from bot.meaning.expecting import Expecting, OpenTask, Takes
from bot.meaning.meanings import Answer, Command, Meaning, Request
from bot.meaning.wishes import Wish
from bot.messages import Button, Incoming, Message
from bot.orchestrator.planner import Planner
from bot.views.chinese import Display
from engine import courses
from engine.checking.findings import Finding
from engine.courses.course import Course, Feature
from engine.courses.judging import Evaluation, Outcome, Said, Target
from engine.ids import digest
from engine.lexicon.lexicon import Lexicon
from engine.practice import attempts
from engine.practice.evaluation import evaluate_in_helper
from engine.practice.records import FeedbackClaim, InteractionContract, LearnerAttempt
from engine.scheduling.days import study_day
from engine.skills.evidence import Use
from engine.spans import spans_of
from engine.store import folders, material
from engine.store.learners import Preferences
from engine.store.record import Record
from engine.store.usage import Meter
from engine.wording import tr
from engine.worker import Helper, in_thread

A = ParamSpec("A")
T = TypeVar("T")
# A button's label, and its action or command.
Choice = tuple[str, str]


class Activity(BaseModel):
    """A state machine. Its fields are stored between turns, so they keep their names."""

    name: ClassVar[str]
    # Starting another activity sets it aside, to be taken up again, instead of closing it.
    pausable: ClassVar[bool] = False
    # If not, it is worded in the language of the menus.
    is_practice: ClassVar[bool] = True
    # The course that it teaches, if that is not simply the learner's.
    own_course: ClassVar[Course | None] = None

    @classmethod
    async def start(cls, turn: "Turn", argument: str) -> None:
        raise NotImplementedError

    async def on_answer(self, turn: "Turn", answer: Answer) -> None:
        raise NotImplementedError

    async def on_request(self, turn: "Turn", request: Request) -> bool:
        """Handle a request in this activity's own way. False leaves it to the tutor's table."""
        return False

    async def on_button(self, turn: "Turn", action: str) -> None:
        raise NotImplementedError

    async def on_stop(self, turn: "Turn") -> None:
        turn.say(tr("Stopped. What you answered is saved."))

    def on_leave(self, turn: "Turn") -> None:
        """Another activity is starting."""
        if self.pausable:
            turn.session.paused = self.stored()

    def on_wake(self, turn: "Turn") -> bool:
        """Called before every turn. True if the activity has lapsed and closed itself."""
        return False

    def on_look_up(self, items: Set[str]) -> None:
        """These words were just shown with their readings and meanings."""

    def open_task(self, turn: "Turn") -> OpenTask:
        """What it waits for. By that, an answer is told from a question."""
        return OpenTask("talk")

    def on_help(self) -> None:
        """A reply has just given some of the open task away."""

    async def on_wish(self, turn: "Turn", wish: Wish) -> None:
        """The learner wants what is left to be easier or harder, shorter or longer."""

    async def on_quiet(self, turn: "Turn") -> None:
        """The learner may no longer be able to speak, or to listen."""

    async def on_cards_removed(self, turn: "Turn", is_gone: Callable[[str], bool]) -> None:
        """Some items are no longer to be asked about."""

    async def on_undo(self, turn: "Turn", task: dict[str, Any]) -> None:
        """A grade was taken back; `task` is the question that gave it."""

    def stored(self) -> dict[str, Any]:
        return {"name": self.name, **self.model_dump(mode="json")}


class Table(NamedTuple):
    """The tutor's table, through which one feature reaches another."""

    handle: Callable[["Turn", Meaning], Awaitable[None]]
    load_activity: Callable[[dict[str, Any]], Activity]


@dataclass
class Turn:
    """One incoming message, and the replies and writes that it has led to so far."""

    services: Services
    table: Table
    record: Record
    session: Session
    incoming: Incoming
    rng: Random
    activity: Activity | None = None
    # Whether the reply waits for an answer. If it does not, an open question is put again.
    asked: bool = False
    messages: list[Message] = field(default_factory=list)
    # What this turn's attempts were told.
    claims: list[FeedbackClaim] = field(default_factory=list)
    writes: list[Callable[[Record], object]] = field(default_factory=list)
    # Steps to take once the commit has gone through.
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    # Changes for other learners, which go through their own queues.
    notices: list[Incoming] = field(default_factory=list)
    # How an activity that starts in this turn should be.
    wish: Wish = field(default_factory=Wish)
    # Small steps that follow from this turn, the best first. One becomes the closing line.
    next_steps: list[str] = field(default_factory=list)
    # A button that answers a question never waits for a model.
    answers_by_button: bool = False
    # The turn is kept out of the remembered conversation.
    off_the_record: bool = False
    # The learner's message was a question or a remark, and these were a model's own words in reply.
    is_talk: bool = False
    tutor_said: str = ""
    # The learner's message in words, where it was a tap or a voice note.
    said: str = ""
    recording: Recording = field(default_factory=Recording)
    # The question that was open when the turn began.
    open_task: OpenTask | None = None

    @property
    def lexicon(self) -> Lexicon:
        return self.record.lexicon

    @property
    def preferences(self) -> Preferences:
        return self.record.preferences

    @property
    def course(self) -> Course:
        return courses.BY_CODE[self.preferences.course]

    def offers(self, feature: Feature) -> bool:
        return feature in self.course.features

    @property
    def ts(self) -> float:
        return self.record.ts

    @property
    def day(self) -> int:
        """The number of the learner's study day."""
        return study_day(self.ts, self.preferences.zone)

    @property
    def words(self) -> str:
        """What the learner typed or said."""
        return self.said or self.incoming.text or self.incoming.caption

    @property
    def has_cleared_words(self) -> bool:
        """Whether these are words that raised a concern, and that the learner has since said were for study."""
        worry = self.session.worry
        return worry is not None and worry.is_cleared and worry.digest == digest(self.words.strip())

    @property
    def is_admin(self) -> bool:
        return self.record.learner.key in self.services.admins

    @property
    def display(self) -> Display:
        return Display.of(self.record)

    @cached_property
    def meter(self) -> Meter:
        return Meter(self.services.database, self.services.budgets, self.record.learner.id, self.ts)

    @property
    def planner(self) -> Planner:
        return Planner(
            record=self.record,
            rng=self.rng,
            meter=self.meter,
            model=None if self.answers_by_button else self.services.model,
            content_dir=self.services.content_dir,
            wish=self.wish,
            open_task=self.open_task,
            watches=bool(self.words) and self.incoming.button is None and not self.has_cleared_words,
            thinking=partial(self.services.thinking, self.record.learner.key),
        )

    def say(self, text: str, buttons: Sequence[Choice] = (), **more: Any) -> None:
        """Add a message. `more` has its other fields, such as `role` and `audio`."""
        shown = [Button(label, data) for label, data in buttons]
        self.messages.append(Message(text=text, spans=spans_of(text), buttons=shown, **more))

    def ask(self, text: str, choices: Sequence[Choice] = (), **more: Any) -> None:
        """The one thing for the learner to do. A choice that is not a command belongs to this step alone."""
        self.session.step += 1
        buttons = [(label, data if data[0] == "/" else f"{self.session.step}:{data}") for label, data in choices]
        self.say(text, buttons, role="question", **more)
        self.session.prompt = self.messages[-1]
        self.session.asked_at = self.ts
        self.asked = True

    def ask_for(
        self, command: str, text: str, buttons: Sequence[Choice] = (), takes: Takes = "words", **more: Any
    ) -> None:
        """Take the learner's next words as the command's argument."""
        self.say(text, buttons, role="question", **more)
        self.session.expecting = Expecting(at=self.ts, command=command, takes=takes, question=self.messages[-1])
        self.asked = True

    async def handle(self, meaning: Meaning) -> None:
        """Do what a message with that meaning would."""
        await self.table.handle(self, meaning)

    async def run(self, command: str, argument: str = "") -> None:
        await self.handle(Command(command, argument))

    def note_study(self) -> None:
        self.session.note_study(self.day, self.ts)

    def put_in_view(self, what: str, text: str) -> None:
        """Let a model see what the learner now has in front of them."""
        if self.services.model:
            self.write(material.keep, what, text)

    def in_background(self, kind: str, work: Callable[[], Awaitable[None]]) -> None:
        """The work starts after the commit, so that it sees what this turn has changed."""

        async def start() -> None:
            self.services.background.start(self.record.learner.id, kind, work)

        self.afterwards.append(start)

    def prefer(self, **changes: object) -> None:
        """Change some of the learner's preferences."""
        self.record.learner.preferences = self.preferences.model_copy(update=changes)

    def begin(self, activity: Activity) -> None:
        if self.activity:
            self.activity.on_leave(self)
        self.activity = activity
        self.open_task = None

    def end(self) -> None:
        self.activity = None
        self.session.prompt = None
        self.asked = False

    async def evaluate(self, said: Said, target: Target) -> Evaluation:
        return await evaluate_in_helper(self.lexicon, said, target)

    async def report(self, helper: Helper, report: Callable[[Record], T]) -> T:
        """The result of a long read of this learner's record."""
        return await self.services.database.read_in(helper, self.record, report)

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
        """Store an attempt, with a claim for each finding that has evidence. Gives the attempt's id."""
        attempt_id = attempts.new_id(self.record.now, self.rng)
        attempt = LearnerAttempt(id=attempt_id, contract=contract, answer=answer, outcome=outcome, **more)
        made = attempts.claims_for(attempt, findings, self.ts)
        self.write(attempts.store, attempt, uses, made)
        self.claims += made
        if made:
            self.session.corrected = attempt.id
        return attempt.id

    def keep(self, kind: folders.Kind, name: str, content: bytes) -> str:
        """Save a file in the learner's folder, and give its path."""
        return str(folders.keep(self.services.data_dir, kind, self.record.learner.id, name, content))

    async def attach(self, name: str, content: bytes, about: Record | None = None) -> str:
        """The path of a file for a message to carry. One `about` another learner is theirs, and is erased with them."""
        owner = (about or self.record).learner.id
        return str(await in_thread(folders.keep, self.services.data_dir, "outgoing", owner, name, content))

    async def tell_now(self, text: str) -> None:
        """A word on long work, where the channel can send one before the reply."""
        if self.services.tell:
            await self.services.tell(self.record.learner.key, text)
