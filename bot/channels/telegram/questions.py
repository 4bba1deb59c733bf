"""Takes the answer buttons off a question once the talk has moved on. Its other buttons go on working."""

from collections import OrderedDict
from typing import NamedTuple

from bot.messages import Button, Message

CHATS_REMEMBERED = 2000


class Asked(NamedTuple):
    """A sent message with answer buttons, and those of its buttons that outlive the question."""

    message_id: int
    lasting: list[Button]


class OpenQuestions:
    """The last question in each chat. A restart forgets them, and a button left behind only says that it is old."""

    def __init__(self) -> None:
        self._asked: OrderedDict[str, Asked] = OrderedDict()

    def note_sent(self, chat: str, message_id: int, message: Message) -> Asked | None:
        """Gives the earlier question that this message puts away, if there is one."""
        earlier = self._asked.pop(chat, None)
        lasting = [button for button in message.buttons if button.data.startswith("/")]
        if len(lasting) < len(message.buttons):
            self._asked[chat] = Asked(message_id, lasting)
        if len(self._asked) > CHATS_REMEMBERED:
            self._asked.popitem(last=False)
        return earlier if earlier and earlier.message_id != message_id else None
