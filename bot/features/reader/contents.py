"""Find a place in a long text, by its chapter or its page."""

import re

from bot.features.reader.place import Place
from bot.kernel.turn import Turn
from bot.meaning.spelling import is_negated
from bot.views.words import clip
from engine.figures import in_figures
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
    """The page that "page 40", "chapter three", "next chapter" or the start of a chapter's title means; 0 if none."""
    chapters = shelf.chapters(turn.record, text)
    if titled := [chapter.page for chapter in chapters if chapter.title.lower().startswith(words.lower())]:
        return titled[0]
    is_a_chapter = re.search("(?i)\\bch|[章回课節节]", words) is not None
    starts = [chapter.page for chapter in chapters] if is_a_chapter else list(range(1, text.pages + 1))
    current = sum(start <= max(1, text.place) for start in starts)
    number = _number_in(words, current, last=len(starts))
    return starts[number - 1] if 0 < number <= len(starts) else 0


def _number_in(words: str, current: int, last: int) -> int:
    """Nothing for words that name two places, or turn one down."""
    figures = [int(found) for found in re.findall(r"\d{1,6}", in_figures(re.sub("[上下后]一", "", words)))]
    if len(figures) > 1 or is_negated(re.sub("(?i)skip (?=ahead|forward|to)", "", words)):
        return 0
    is_a_distance = re.search(r"(?i)\d (?:pages|chapters)", in_figures(words))
    if figures and is_a_distance:
        return current - figures[0] if re.search(r"(?i)\bback\b", words) else current + figures[0]
    relative = {
        "next|下一": current + 1,
        "previous|back|上一": current - 1,
        "last|end|最后": last,
        "start|begin|开头": 1,
    }
    named = [number for pattern, number in relative.items() if re.search(f"(?i){pattern}", words)]
    return next(iter([*figures, *named]), 0)


async def turn_to(turn: Turn, words: str) -> None:
    """In the text that was opened last. Words that name no place get its contents."""
    texts = shelf.listed(turn.record, turn.course.code)
    if not texts:
        await turn.run("texts")
    elif number := page_named(turn, texts[0], words):
        await turn.run("page", f"{texts[0].id} {number}")
    else:
        await show(turn, Place(texts[0], max(1, texts[0].place)), "")


def heading(turn: Turn, place: Place) -> str:
    """A text with no title of its own is named after its first chapter, so its pages go by their own chapter."""
    chapters = shelf.chapters(turn.record, place.text)
    begun = [chapter.title for chapter in chapters if chapter.page <= place.number]
    is_untitled = bool(begun) and begun[0].startswith(place.text.title.rstrip("…"))
    title = begun[-1] if is_untitled else place.text.title
    return tr("{title}, page {page} of {pages}", title=title, page=place.number, pages=place.text.pages)
