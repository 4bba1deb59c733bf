"""Find a place in a long text, by its chapter or its page."""

from bot.features.reader.place import Place
from bot.kernel.turn import Turn
from bot.views.words import clip
from engine.reading import shelf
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
