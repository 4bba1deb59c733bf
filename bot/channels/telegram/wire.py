"""Telegram's updates as Incoming, and a message's buttons and spans as Telegram takes them."""

import json
import re
from collections import OrderedDict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import structlog
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, Update
from telegram import Message as TelegramMessage
from telegram.constants import KeyboardButtonStyle
from telegram.ext import filters

from bot.messages import BUTTON_BYTES, Attachment, Button, Incoming, Message

ALLOWED_UPDATES = ["message", "edited_message", "callback_query"]
KEPT_BY_TELEGRAM = timedelta(hours=25)
RECENT = timedelta(minutes=2)
TEXTS_REMEMBERED = 5000
# These taps are answered with their reply, which may fit into a pop-up. Any other is answered at once.
_MAY_POP_UP = re.compile(r"/gloss \S+|/page \d+ \d+ add \w+")
ROW_WIDTH = 30
ROW_BUTTONS = 3
ROW_OPTIONS = 2
_SENT_AS_A_FILE = {"audio": "voice", "video": "voice", "image": "photo"}
_ENTITY_TYPES = {"bold": "bold", "strike": "strikethrough", "spoiler": "spoiler", "quote": "expandable_blockquote"}


def incoming_of(update: Update, now: datetime) -> Incoming | None:
    """None for anything but what a person says in a private chat: a pin is not said."""
    user = update.effective_user
    chat = update.effective_chat
    if user is None or user.is_bot or chat is None or chat.type != "private":
        return None
    fields: dict[str, Any] = {"at": now, "unsupported": "edit"}
    if tap := update.callback_query:
        fields = {"at": now, "button": tap.data or "", "pressed_id": tap.message and tap.message.message_id}
        if _MAY_POP_UP.fullmatch(tap.data or ""):
            fields["open_tap"] = tap.id
    elif filters.StatusUpdate.ALL.check_update(update):
        return None
    elif message := update.message:
        # A message that waited while the bot was down counts at the time it was sent.
        waited = timedelta(seconds=5) < now - message.date < KEPT_BY_TELEGRAM
        fields = {
            "at": message.date if waited else now,
            "forwarded": message.forward_origin is not None,
            "caption": message.caption or "",
            "quote": _quote(message),
            "album": message.media_group_id or "",
            "sent": message.date.timestamp(),
            **_content(message),
        }
    elif not update.edited_message:
        return None
    return Incoming(learner=str(user.id), name=user.first_name, language=user.language_code or "", **fields)


def readable(update: dict[str, Any]) -> dict[str, Any]:
    """The update without halves of surrogate pairs, which cannot be stored. One that makes no sense is left its id."""
    whole: dict[str, Any] = json.loads(json.dumps(update, ensure_ascii=False).encode(errors="replace"))
    try:
        incoming_of(Update.de_json(whole, None), datetime.now(UTC))
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, OSError) as error:
        structlog.get_logger().warning("update_unreadable", kind=type(error).__name__)
        return {"update_id": whole["update_id"]}
    return whole


class Edits:
    """A reaction can arrive as an edit, so an edit counts only if it changes the text of a recent message."""

    def __init__(self) -> None:
        self._texts: OrderedDict[tuple[int, int], int] = OrderedDict()

    def changes_nothing(self, update: Update, now: datetime) -> bool:
        """It also notes each message's text."""
        message = update.message or update.edited_message
        if message is None:
            return False
        key = (message.chat.id, message.message_id)
        before = self._texts.get(key)
        self._texts[key] = hash(message.text)
        if len(self._texts) > TEXTS_REMEMBERED:
            self._texts.popitem(last=False)
        if update.edited_message is None:
            return False
        return not message.text or before == hash(message.text) or (before is None and now - message.date > RECENT)


def _quote(message: TelegramMessage) -> str:
    if message.quote:
        return message.quote.text
    replied_to = message.reply_to_message
    return (replied_to.text or replied_to.caption or "") if replied_to else ""


def _content(message: TelegramMessage) -> dict[str, Any]:
    document = message.document
    if sound := message.voice or message.audio or message.video_note or message.video:
        length = sound.duration
        seconds = length.total_seconds() if isinstance(length, timedelta) else length
        return {"voice": Attachment(ref=sound.file_id, size=sound.file_size or 0, seconds=seconds or 0)}
    if message.photo:
        largest = message.photo[-1]
        return {"photo": Attachment(ref=largest.file_id, size=largest.file_size or 0)}
    if document and not message.animation:
        kind = _SENT_AS_A_FILE.get((document.mime_type or "").partition("/")[0], "file")
        return {kind: Attachment(ref=document.file_id, size=document.file_size or 0)}
    return {"text": message.text} if message.text else {"unsupported": "other"}


def _is_option(button: Button) -> bool:
    return ":pick" in button.data


def _fit_in_a_row(row: list[Button]) -> bool:
    """Short labels share a row. Options for a question keep apart from the buttons that are not answers."""
    if len(set(map(_is_option, row))) > 1:
        return False
    most = ROW_OPTIONS if _is_option(row[0]) else ROW_BUTTONS
    return len(row) <= most and len(row) * max(len(button.label) for button in row) <= ROW_WIDTH


def _style(data: str) -> str | None:
    """The button that leads on is coloured, and so is one that destroys something."""
    if data == "/continue" or data.endswith((":next", ":hand")):
        return KeyboardButtonStyle.PRIMARY
    return KeyboardButtonStyle.DANGER if data.startswith("/forget yes") or data.endswith(" delete yes") else None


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
        [[InlineKeyboardButton(label, callback_data=data, style=_style(data)) for label, data in row] for row in rows]
    )


def entities(message: Message) -> Sequence[MessageEntity] | None:
    """Telegram counts in UTF-16 units, where an emoji or a rare character takes two."""
    if not message.spans:
        return None
    by_code_points = [MessageEntity(_ENTITY_TYPES[kind], start, end - start) for kind, start, end in message.spans]
    return MessageEntity.adjust_message_entities_to_utf_16(message.text, by_code_points)
