"""The shipped stories and articles for HSK 4 to 6, which open in the reader."""

from bot.features.reader import opening
from bot.kernel.turn import Turn
from engine.content import library
from engine.practice import load
from engine.reading import articles
from engine.reading.articles import LEVELS
from engine.reading.cleaning import lines_in
from engine.reading.document import Document
from engine.store import events
from engine.wording import tr


async def library_page(turn: Turn, argument: str) -> None:
    """The argument is an article's id, `next`, or the level to list."""
    article = articles.next_unread(turn.record) if argument == "next" else library.articles().get(argument)
    if article:
        turn.write(events.append, "article_opened", article=article.id)
        text = "\n".join(lines_in(article.text))
        await opening.open_document(turn, Document(text, article.title.text, names=article.names))
        return
    own_level = min(max(load.level_reached(turn.record), LEVELS[0]), LEVELS[-1])
    level = int(argument) if argument in map(str, LEVELS) else own_level
    opened = articles.opened(turn.record)
    lines = [tr("Stories and articles, HSK {level}:", level=level)]
    buttons = []
    for number, one in enumerate((one for one in library.articles().values() if one.level == level), 1):
        line = f"{number}. {one.title.text} ({one.title.english})"
        lines.append(tr("{title}, opened", title=line) if one.id in opened else line)
        buttons.append((str(number), f"/library {one.id}"))
    buttons += [(tr("HSK {level}", level=other), f"/library {other}") for other in LEVELS if other != level]
    turn.say("\n".join(lines), buttons, long=True, replaces=True)
