"""Telegram's updates as Incoming, and a message's buttons as a keyboard."""

from datetime import datetime, timedelta
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram import Message as TelegramMessage

from bot.messages import Attachment, Button, Incoming

ALLOWED_UPDATES = ["message", "edited_message", "callback_query"]
KEPT_BY_TELEGRAM = timedelta(hours=25)
ROW_WIDTH, ROW_BUTTONS = 30, 3
CALLBACK_BYTES = 64


def incoming_of(update: Update, now: datetime) -> Incoming | None:
    """None for anything but a person in a private chat."""
    user, chat = update.effective_user, update.effective_chat
    if user is None or user.is_bot or chat is None or chat.type != "private":
        return None
    fields: dict[str, Any] = {"at": now, "unsupported": "edit"}
    if update.callback_query:
        fields = {"at": now, "button": update.callback_query.data or ""}
    elif message := update.message:
        # A message that waited while the bot was down counts at the time it was sent.
        waited = timedelta(seconds=5) < now - message.date < KEPT_BY_TELEGRAM
        fields = {
            "at": message.date if waited else now,
            "forwarded": message.forward_origin is not None,
            **_content(message),
        }
    elif not update.edited_message:
        return None
    return Incoming(learner=str(user.id), name=_whole(user.first_name), **fields)


def _whole(text: str) -> str:
    """Half of a surrogate pair can be sent, but not stored."""
    return text.encode(errors="replace").decode()


def _content(message: TelegramMessage) -> dict[str, Any]:
    document = message.document
    if sound := message.voice or message.audio or message.video_note or message.video:
        length = sound.duration
        seconds = length.total_seconds() if isinstance(length, timedelta) else length
        return {"voice": Attachment(ref=sound.file_id, size=sound.file_size or 0, seconds=seconds or 0)}
    if document and not message.animation:
        is_sound = (document.mime_type or "").startswith(("audio/", "video/"))
        return {"voice" if is_sound else "file": Attachment(ref=document.file_id, size=document.file_size or 0)}
    return {"text": _whole(message.text)} if message.text else {"unsupported": "other"}


def keyboard(buttons: list[Button]) -> InlineKeyboardMarkup | None:
    """Short labels share a row. Options for a question keep apart from the buttons that are not answers."""
    rows: list[list[Button]] = []
    for button in (button for button in buttons if len(button.data.encode()) <= CALLBACK_BYTES):
        row = [*rows[-1], button] if rows else []
        same_kind = len({":pick" in one.data for one in row}) == 1
        if (
            same_kind
            and len(row) <= (2 if ":pick" in button.data else ROW_BUTTONS)
            and len(row) * max(len(one.label) for one in row) <= ROW_WIDTH
        ):
            rows[-1] = row
        else:
            rows.append([button])
    return (
        InlineKeyboardMarkup([[InlineKeyboardButton(b.label, callback_data=b.data) for b in row] for row in rows])
        if rows
        else None
    )
