"""/read: take a text in, say how it stands for this learner, and list the texts that are kept."""

from functools import partial
from typing import ClassVar

from bot.features.reader.place import Place
from bot.kernel import received
from bot.kernel.turn import Choice, Turn
from bot.messages import Attachment
from bot.tasks import offers
from bot.tasks.sequence import Sequence
from bot.views.words import clip
from engine import courses, worker
from engine.courses.course import Feature
from engine.courses.judging import Said
from engine.decks.rows import check_size
from engine.errors import InvalidArgument, ToolMissing
from engine.lexicon.lexicon import Lexicon
from engine.reading import cleaning, photos, shelf, sources
from engine.reading.document import Document
from engine.reading.shelf import Prepared, Text
from engine.reading.survey import Survey, survey, useful_words
from engine.spans import joined, styled
from engine.wording import tr, tr_count

TEXTS_LISTED = 8


class Reader(Sequence):
    """Reading waits for no answer, so this runs only while a question on a page does."""

    name: ClassVar[str] = "read"

    # The data of the button that leads back to the page.
    back: str = ""

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        if argument:
            await _open(turn, await worker.REPORTS.run(_prepared_text, turn.lexicon, argument, turn.course.code))
        else:
            await list_texts(turn, "")

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.say(tr("Read on when you are ready."), [(tr("To the page"), self.back)])


def _prepared(lexicon: Lexicon, data: bytes, course: str) -> Prepared:
    return shelf.prepare(lexicon, sources.read(data, Feature.READINGS in courses.BY_CODE[course].features), course)


def _prepared_text(lexicon: Lexicon, text: str, course: str) -> Prepared:
    return shelf.prepare(lexicon, cleaning.from_text(text), course)


async def fetch(turn: Turn, file: Attachment) -> bytes:
    check_size(file.size)
    return await turn.services.fetch(file)


async def open_photos(turn: Turn, pictures: list[Attachment], caption: str = "") -> None:
    """Open the pictures' words and a caption's as one text. A picture that gives none is named."""
    documents = []
    problems = []
    for number, picture in enumerate(pictures, 1):
        try:
            documents.append(await photos.read(await fetch(turn, picture)))
        except (InvalidArgument, ToolMissing) as error:
            if not (caption or documents or number < len(pictures)):
                raise
            problems.append(tr("Picture {number} is left out. {problem}", number=number, problem=error))
    if caption and not documents:
        problems = [tr("I read the caption, and nothing from the picture.")]
    text = joined("\n", [*(document.text for document in documents), cleaning.from_text(caption).text])
    notice = joined("\n", [*{document.notice for document in documents}, *problems])
    await open_document(turn, Document(str(text), notice=str(notice)))


async def open_bytes(turn: Turn, data: bytes) -> None:
    if sources.is_picture(data):
        await open_document(turn, await photos.read(data))
    else:
        await _open(turn, await worker.FILES.run(_prepared, turn.lexicon, data, turn.course.code))


async def open_heard(turn: Turn, said: Said) -> None:
    notice = tr("This is what I heard in the recording, so a word may be wrong.")
    await open_document(turn, cleaning.from_text(said.text).with_notice(notice))


async def open_document(turn: Turn, document: Document) -> None:
    await _open(turn, await worker.REPORTS.run(shelf.prepare, turn.lexicon, document, turn.course.code))


async def _open(turn: Turn, prepared: Prepared) -> None:
    """The text is stored at once, as its buttons need its id. Storing it again changes nothing."""
    text = await turn.services.database.write(lambda db: shelf.keep(turn.record.on(db), prepared))
    if prepared.notice:
        turn.say(prepared.notice)
    await show_overview(turn, text, in_place=False)


async def show_overview(turn: Turn, text: Text, in_place: bool = True) -> None:
    standing = await turn.report(worker.REPORTS, partial(survey, text=text))
    useful = useful_words(turn.record, standing)
    lines = [styled("bold", text.title), _how_it_stands(turn, text, standing)]
    first = Place(text, max(1, text.place))
    buttons = [(tr("Read on") if text.place > 1 else tr("Read"), first.data())]
    if useful:
        share = standing.known_share + sum(count for _, count in useful) / standing.running_words
        lines.append(tr("These would bring that to {share:.0%}:", share=share))
        lines += [f"{turn.display.entry(word)} ({turn.course.phrases.times}{count})" for word, count in useful]
        buttons.append((tr("Learn these first"), first.data("learn")))
    if text.pages > 2:
        buttons.append((tr("Go to…"), first.data("contents")))
    buttons.append((tr("Delete"), first.data("delete")))
    turn.next_steps.append(tr("read one page of it."))
    turn.say(joined("\n", lines), buttons, long=True, replaces=in_place)


def _how_it_stands(turn: Turn, text: Text, standing: Survey) -> str:
    course = courses.BY_CODE[text.course]
    sentences = [tr_count("{count} page.", "{count} pages.", text.pages)]
    if standing.level:
        sentences.append(tr("Its words are about {level}.", level=course.level_name(standing.level)))
    # Rounding up would say 100% of a text that has unknown words.
    sentences.append(tr("You know {share}% of them.", share=int(100 * standing.known_share + 1e-9)))
    if assumed := course.level_assumed(turn.preferences.level):
        sentences.append(tr("That takes words up to {level} as known.", level=course.level_name(assumed)))
    return " ".join(sentences)


async def list_texts(turn: Turn, argument: str) -> None:
    """The argument is the number of the first text to list."""
    texts = shelf.listed(turn.record, turn.course.code)
    start = int(argument) if argument.isdecimal() and len(argument) < 5 else 0
    lines = [tr("Your texts:")] if texts else []
    buttons: list[Choice] = []
    for text in texts[start : start + TEXTS_LISTED]:
        lines.append(
            tr("{title} (page {page} of {pages})", title=text.title, page=max(1, text.place), pages=text.pages)
        )
        buttons.append((clip(text.title, 28), Place(text, max(1, text.place)).data("about")))
    if start:
        buttons.append((tr("Back"), f"/texts {max(0, start - TEXTS_LISTED)}"))
    if len(texts) > start + TEXTS_LISTED:
        buttons.append((tr("Next"), f"/texts {start + TEXTS_LISTED}"))
    if turn.offers(Feature.STORIES):
        buttons.append((tr("Library, HSK 4 to 6"), "/library"))
    lines.append(tr("Send me something to read: a text, a book, subtitles, a saved page, a photo or a voice note."))
    turn.ask_for("/read", "\n".join(lines), buttons, takes="text", long=True, replaces=True)


async def texts(turn: Turn, argument: str) -> None:
    """The buttons that lead to the list, or to a text or a file that was sent and not yet opened."""
    if offers.TEXTS.is_key(argument):
        await Reader.start(turn, offers.TEXTS.get(turn, argument))
    elif argument.startswith("file "):
        path = received.find(turn, argument.removeprefix("file "))
        await open_bytes(turn, await worker.in_thread(path.read_bytes))
    else:
        await list_texts(turn, argument)
