"""Draw the README's picture from the tutor's own replies, with no model.

YIDIAN_TEST_FONT names a font with Chinese and tone marks, such as Noto Sans CJK.
The voice note is a native speaker's 回忆.
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tests.support.chat import Chat, make_app
from tests.support.data import recording

OUT = Path(__file__).parents[1] / "docs" / "conversation.png"
COLUMN = 600
TEXT_WIDTH = 480
PADDING = 14
LINE = 29
TALLEST = 2000
BACKGROUND, OWN, TUTORS, BUTTON, INK = "#DCE6EE", "#DDF5CE", "#FFFFFF", "#7892A6", "#1C1C1C"


class Bubble(NamedTuple):
    """One message on the screen."""

    text: str
    is_own: bool = False
    image: str = ""
    buttons: tuple[str, ...] = ()


async def exchange(chat: Chat, shown: str, **line: object) -> list[Bubble]:
    bubbles = [Bubble(shown, is_own=True)]
    for message in (await chat.send(**line or {"text": shown})).messages:
        labels = tuple(button["label"] for button in message["buttons"])
        bubbles.append(Bubble(message["text"], image=message.get("image", ""), buttons=labels))
    return bubbles


async def columns(folder: Path) -> list[list[Bubble]]:
    chat = Chat(make_app(folder))
    chat.know_first(120)
    asking = [*await exchange(chat, "how do I say umbrella?"), *await exchange(chat, "/today")]
    await chat.say("/speak 会议")
    speaking = await exchange(chat, "(a voice note of 会议, with one tone wrong)", voice=recording("回忆"))
    await chat.app.close()
    return [asking, speaking]


def wrapped(text: str, font: ImageFont.FreeTypeFont) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in re.findall(r"\S+ ?", paragraph):
            if font.getlength(lines[-1] + word) > TEXT_WIDTH:
                lines.append("")
            lines[-1] += word
    return lines


def draw_bubble(page: Image.Image, bubble: Bubble, left: int, top: int, font: ImageFont.FreeTypeFont) -> int:
    """Gives the top of the next one."""
    pen = ImageDraw.Draw(page)
    lines = wrapped(bubble.text, font)
    picture = Image.open(bubble.image) if bubble.image else Image.new("RGB", (1, 1), TUTORS)
    picture.thumbnail((TEXT_WIDTH, TEXT_WIDTH))
    width = 2 * PADDING + (int(font.getlength(bubble.text)) if bubble.is_own else TEXT_WIDTH)
    left += COLUMN - width - PADDING if bubble.is_own else PADDING
    bottom = top + picture.height + LINE * len(lines) + 2 * PADDING
    pen.rounded_rectangle((left, top, left + width, bottom), 16, OWN if bubble.is_own else TUTORS)
    if bubble.image:
        page.paste(picture, (left + PADDING, top + PADDING))
    for number, line in enumerate(lines):
        pen.text((left + PADDING, top + PADDING + picture.height + number * LINE), line, INK, font)
    for number, label in enumerate(bubble.buttons):
        each = width // len(bubble.buttons)
        start = left + number * each
        pen.rounded_rectangle((start + 2, bottom + 4, start + each - 2, bottom + 44), 10, BUTTON)
        pen.text((start + each // 2, bottom + 24), label, TUTORS, font, anchor="mm")
    return bottom + PADDING + (44 if bubble.buttons else 0)


def main() -> None:
    font = ImageFont.truetype(os.environ["YIDIAN_TEST_FONT"], 21)
    with tempfile.TemporaryDirectory() as scratch:
        chats = asyncio.run(columns(Path(scratch)))
        page = Image.new("RGB", (COLUMN * len(chats), TALLEST), BACKGROUND)
        height = 0
        for number, bubbles in enumerate(chats):
            top = PADDING
            for bubble in bubbles:
                top = draw_bubble(page, bubble, number * COLUMN, top, font)
            height = max(height, top)
    page.crop((0, 0, page.width, height)).save(OUT, optimize=True)


if __name__ == "__main__":
    main()
