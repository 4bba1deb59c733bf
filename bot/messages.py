"""What comes in from a channel and what goes back, whatever the wire format."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel


class Button(NamedTuple):
    """`data` is `STEP:ACTION` for an answer to one question, or a command such as `/review`."""

    label: str
    data: str


class Message(BaseModel):
    """Plain text, never markup. A `long` one, such as a story, is exempt from the usual length."""

    text: str = ""
    buttons: list[Button] = []
    audio: str | None = None
    image: str | None = None
    file: str | None = None
    long: bool = False

    @property
    def media(self) -> str | None:
        return self.audio or self.image or self.file


class Attachment(BaseModel):
    """`ref` means something only to the channel: a path, or Telegram's file id.

    Size and length are the sender's word.
    """

    ref: str
    name: str = ""
    size: int = 0
    seconds: float = 0


class Incoming(BaseModel):
    """`notice` is not from the learner: a reminder, or an admin's change, with its details in `text`."""

    learner: str
    at: datetime
    name: str = ""
    text: str | None = None
    button: str | None = None
    voice: Attachment | None = None
    file: Attachment | None = None
    unsupported: Literal["edit", "other"] | None = None
    forwarded: bool = False
    notice: Literal["reminder", "ruling", "profile", "lesson_timeout"] | None = None


class Reply(NamedTuple):
    messages: list[Message]
    activity: str | None
