"""What comes in from a channel and what goes back, whatever the wire format."""

from datetime import datetime
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from engine.spans import Span, Styled, spans_of
from engine.wording import CHINESE

# What a message is for. Where several were joined into one, it has the role of the last.
Role = Literal["note", "teaching", "feedback", "question", "next_step", "care"]


# Telegram's limit on a button's data.
BUTTON_BYTES = 64
Notice = Literal[
    "reminder",
    "ruling",
    "profile",
    "lesson_timeout",
    "alarm",
    "model_tested",
    "distress",
    "help_wanted",
    "assignment",
    "moved",
    "withdrawn",
    "report",
    "readmission",
    "handed_in",
    "mark",
    "announcement",
    "groups",
]


class Button(NamedTuple):
    """A choice under a message."""

    label: str
    # `STEP:ACTION` for an answer to one question, or a command such as `/review`. Never wording.
    data: str


class Message(BaseModel):
    """One message of a reply: plain text, never markup. It is stored, so a field may be added but never renamed."""

    text: str = ""
    role: Role = "note"
    spans: list[Span] = []
    buttons: list[Button] = []
    audio: str | None = None
    # With a title, the audio is an MP3 for the player, and not a voice note.
    title: str | None = None
    image: str | None = None
    file: str | None = None
    # Exempt from the usual length, as a story is.
    long: bool = False
    # It takes the place of the message whose button was pressed.
    replaces: bool = False
    # The channel's id of that message.
    replaced_id: int | None = None
    # It is a small gloss, which a channel may show in passing.
    pops_up: bool = False
    # The channel's id of a tap that still waits for its answer.
    open_tap: str | None = None
    # Its Chinese is the learner's own, such as a card's meaning, and is shown even to a learner of English.
    keeps_chinese: bool = Field(default=False, exclude=True)
    # It ends an English lesson, and so is in English whatever the course.
    in_english: bool = Field(default=False, exclude=True)

    @property
    def media(self) -> str | None:
        return self.audio or self.image or self.file

    @property
    def styled(self) -> Styled:
        return Styled(self.text, self.spans)

    def with_text(self, text: str, **changes: object) -> Self:
        """A copy with another text, and that text's spans."""
        return self.model_copy(update={"text": str(text), "spans": spans_of(text), **changes})


class Attachment(BaseModel):
    """A recording or a file that has not been fetched yet. Its size and length are the sender's word."""

    # Means something only to the channel: a path, or Telegram's file id.
    ref: str
    name: str = ""
    size: int = 0
    seconds: float = 0


class Incoming(BaseModel):
    """Whatever starts a turn. It is stored, so a field may be added but never renamed."""

    learner: str
    at: datetime
    name: str = ""
    text: str | None = None
    button: str | None = None
    # The channel's id of the message that the button is under.
    pressed_id: int | None = None
    open_tap: str | None = None
    voice: Attachment | None = None
    file: Attachment | None = None
    photo: Attachment | None = None
    caption: str = ""
    # The part of an earlier message that it quotes, or all of one that it replies to.
    quote: str = ""
    # The channel's id of its album, and once that is gathered the photos after the first.
    album: str = ""
    more_photos: list[Attachment] = []
    # When the channel says that it was sent, by which the parts of a cut message are known.
    sent: float = 0
    unsupported: Literal["edit", "other"] | None = None
    forwarded: bool = False
    # Not from the learner: a reminder, or an admin's change with its details in `text`.
    notice: Notice | None = None
    # The language of the sender's Telegram, such as `zh-hans`.
    language: str = ""

    @property
    def from_a_chinese_phone(self) -> bool:
        return self.language.lower().startswith(CHINESE)


class Reply(NamedTuple):
    """All that one turn says, and the activity that then waits for an answer."""

    messages: list[Message]
    activity: str | None
