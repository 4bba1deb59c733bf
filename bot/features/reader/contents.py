"""Find a place in a long text, by its chapter or its page."""

import re

from bot.features.reader.place import Place
from bot.kernel.turn import Turn
from bot.views.words import clip
from engine.reading import shelf
from engine.reading.shelf import Text
from engine.wording import tr

CHAPTERS_LISTED = 10


async def show(turn: Turn, place: Place, subject: str) -> None:
    """The subject is the number of the first chapter to list. With none, the list is where the learner is."""
    chapters = shelf.chapters(turn.record, place.text)
    current = max(0, sum(chapter.page <= place.number for chapter in chapters) - 1)
    start = int(subject[:6]) if subject.isdecimal() else current - current % CHAPTERS_LISTED
    listed = chapters[start : start + CHAPTERS_LISTED]
    buttons = [(clip(chapter.title, 24), Place(place.text, chapter.page).data()) for chapter in listed]
    if start:
        buttons.append((tr("Back"), place.data("contents", max(0, start - CHAPTERS_LISTED))))
    if start + CHAPTERS_LISTED < len(chapters):
        buttons.append((tr("Next"), place.data("contents", start + CHAPTERS_LISTED)))
    question = tr("Which page? Send a number from 1 to {pages}.", pages=place.text.pages)
    turn.ask_for(f"/page {place.text.id}", question, [*buttons, (tr("To the page"), place.data())], replaces=True)


def page_named(turn: Turn, text: Text, words: str) -> int:
    """The page that "page 40", "chapter 12" or the start of a chapter's title means; 0 if none."""
    chapters = shelf.chapters(turn.record, text)
    if titled := [chapter.page for chapter in chapters if chapter.title.lower().startswith(words.lower())]:
        return titled[0]
    digits = re.search(r"\d{1,6}", words)
    number = int(digits[0]) if digits else 0
    if re.search("(?i)ch|[章回课節节]", words):
        return chapters[number - 1].page if 0 < number <= len(chapters) else 0
    return number
