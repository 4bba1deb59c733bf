"""Telegram's updates as Incoming, and a message's buttons and spans as Telegram takes them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, Update
from telegram import Message as TelegramMessage

from bot.messages import BUTTON_BYTES, Attachment, Button, Incoming, Message

ALLOWED_UPDATES = ["message", "edited_message", "callback_query"]
KEPT_BY_TELEGRAM = timedelta(hours=25)
ROW_WIDTH = 30
ROW_BUTTONS = 3
ROW_OPTIONS = 2
_ENTITY_TYPES = {"bold": "bold", "strike": "strikethrough", "spoiler": "spoiler", "quote": "expandable_blockquote"}


def incoming_of(update: Update, now: datetime) -> Incoming | None:
    """None for anything but a person in a private chat."""
    user = update.effective_user
    chat = update.effective_chat
    if user is None or user.is_bot or chat is None or chat.type != "private":
        return None
    fields: dict[str, Any] = {"at": now, "unsupported": "edit"}
    if tap := update.callback_query:
        fields = {"at": now, "button": _whole(tap.data or ""), "pressed_id": tap.message and tap.message.message_id}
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


def _is_option(button: Button) -> bool:
    return ":pick" in button.data


def _fit_in_a_row(row: list[Button]) -> bool:
    """Short labels share a row. Options for a question keep apart from the buttons that are not answers."""
    if len(set(map(_is_option, row))) > 1:
        return False
    most = ROW_OPTIONS if _is_option(row[0]) else ROW_BUTTONS
    return len(row) <= most and len(row) * max(len(button.label) for button in row) <= ROW_WIDTH


def keyboard(buttons: list[Button]) -> InlineKeyboardMarkup | None:
    rows: list[list[Button]] = []
    for button in buttons:
        if len(button.data.encode()) > BUTTON_BYTES:
            continue
        if rows and _fit_in_a_row([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    if not rows:
        return None
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(label, callback_data=data) for label, data in row] for row in rows]
    )


def entities(message: Message) -> Sequence[MessageEntity] | None:
    """Telegram counts in UTF-16 units, where an emoji or a rare character takes two."""
    if not message.spans:
        return None
    by_code_points = [MessageEntity(_ENTITY_TYPES[kind], start, end - start) for kind, start, end in message.spans]
    return MessageEntity.adjust_message_entities_to_utf_16(message.text, by_code_points)
