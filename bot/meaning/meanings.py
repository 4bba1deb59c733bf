"""What a message can mean. `understand` gives one of these, and the tutor's table acts on it."""

import re
from dataclasses import dataclass
from typing import Literal, Self

from engine.courses.judging import Said

Kind = Literal[
    "say", "mean", "sound", "entry", "compare", "examples", "explain", "why", "write", "basics",
    "slower", "repeat", "hint", "answer", "unknown", "skip", "stop", "undo", "time", "topic",
    "easier", "harder", "shorter", "longer", "mute", "deaf", "aloud", "listen",
    "review", "speak", "story", "scenario", "chat", "grammar", "tones", "sounds", "lesson", "read", "placement", "game",
    "paper", "exam", "trip", "today", "break", "homework", "back", "results", "page", "dispute",
    "assign", "pupils",
    "add", "cards", "mistakes", "progress", "hsk", "memory", "reminder", "settings", "export", "forget", "help",
    "robot", "chinese", "shy", "asks", "open",
    "greeting", "thanks", "pause", "ready", "remark",
]  # fmt: skip
Trouble = Literal["self", "taken", "danger", "home", "bullied", "adult", "eating"]
ABOUT_LANGUAGE: set[Kind] = {"say", "mean", "sound", "entry", "compare", "examples", "explain", "why", "write"}
ABOUT_A_PUPIL: set[Kind] = {"progress", "reminder", "assign", "pupils"}
ABOUT_THE_TASK: set[Kind] = {"slower", "repeat", "hint", "answer", "unknown", "skip", "stop", "undo"}
MOODS: set[Kind] = {"easier", "harder", "shorter", "longer"}
SMALL_TALK: set[Kind] = {"greeting", "thanks", "pause", "ready", "remark"}
# Nothing shipped answers these.
FOR_A_MODEL: set[Kind] = {"asks", "open"}

_COMMAND = re.compile(r"[/／](?P<name>[A-Za-z_]\w*)(?:@\w+)?\s*(?P<argument>.*)", re.DOTALL | re.ASCII)


@dataclass(frozen=True)
class Concern:
    """A sign that the learner may be unsafe. With nothing known of it, the most careful reply is given."""

    # A faint sign gets only a gentle question.
    is_clear: bool = True
    # Something was taken, or there is danger now.
    is_urgent: bool = False
    # The harm may come from an adult close to them, who must not be the one to hear of it.
    may_be_at_home: bool = True
    # Someone may be asking them for pictures, secrets or a meeting.
    is_approached: bool = False


@dataclass(frozen=True)
class Confiding:
    """More words after a caring reply, from a learner who has not yet chosen to go on."""


@dataclass(frozen=True)
class Sorrow:
    """Sad news, with no sign of danger."""


@dataclass(frozen=True)
class Private:
    """An address, a phone number or a password, which is not to be kept."""


@dataclass(frozen=True)
class Command:
    """A command, whether it was typed, tapped or awaited."""

    name: str
    argument: str = ""

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _COMMAND.fullmatch(text.strip())
        return cls(found["name"].lower(), found["argument"].strip()) if found else None


@dataclass(frozen=True)
class Choice:
    """A button, tapped or typed."""

    data: str


@dataclass(frozen=True)
class Request:
    """A question, a request or a remark. It is never graded."""

    kind: Kind
    # The words, the topic or the text that it names. With none, it means what is on the screen.
    named: tuple[str, ...] = ()
    # As the learner put it.
    text: str = ""
    chance: float = 1

    @property
    def about(self) -> str:
        return self.named[0] if self.named else ""


@dataclass(frozen=True)
class Answer:
    """A try at the open task."""

    said: Said
    # A question that came with it.
    aside: Request | None = None
    # In free talk, a request that it could be instead. It then moves the talk on, and is not judged.
    may_be: Request | None = None


@dataclass(frozen=True)
class WordList:
    """Words to make cards of."""

    text: str


@dataclass(frozen=True)
class Text:
    """Something that was brought to be read."""

    text: str
    may_be_their_own: bool = False
    # It is short, and in the first or second person, so that a reply may be wanted.
    speaks_to_me: bool = False


@dataclass(frozen=True)
class Talk:
    """Words of the learner's own that answer no question."""

    said: Said
    # The same in characters, if they came in pinyin.
    reading: str = ""
    # A greeting or thanks, even if it is also one word.
    is_small_talk: bool = False


@dataclass(frozen=True)
class Unclear:
    """None of the others, with the requests that it comes nearest to."""

    said: Said
    nearest: tuple[Request, ...] = ()


Meaning = (
    Concern | Confiding | Sorrow | Private | Command | Choice | Request | Answer | WordList | Text | Talk | Unclear
)
