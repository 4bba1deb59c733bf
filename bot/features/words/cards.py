"""/words: the learner's cards, to search and to change."""

from functools import partial
from typing import NamedTuple

from bot.kernel.payloads import STALE_BUTTON, Payloads
from bot.kernel.turn import Choice, Turn
from bot.views.dictionary import history
from bot.views.words import clip
from engine import worker
from engine.errors import InvalidArgument, NotFound
from engine.ids import digest
from engine.lexicon import pinyin
from engine.lexicon.words import Word
from engine.reports import card_lists
from engine.scheduling import cards, due, reviews
from engine.scheduling.cards import Card
from engine.spans import joined
from engine.store import events
from engine.store.record import DAY, Record
from engine.wording import later, tr, tr_count

PAGE = 8
CATEGORIES_OFFERED = 4
LONGEST_FIELD = 200
REST_DAYS = 14
CLEAR = "-"
_FILTER_NAMES = {
    "due": later("Due"),
    "weak": later("Weak"),
    "new": later("New"),
    "known": later("Known"),
    "buried": later("Buried"),
}
_SEARCHES = Payloads("search", str, later("That list is no longer here."))
_QUESTIONS = {
    "meaning": later("Type its meaning, or - for the dictionary's."),
    "reading": later("Type its pinyin with tones, or - for the dictionary's."),
    "note": later("Type a note or a mnemonic of your own, or - for none."),
}


class _Found(NamedTuple):
    total: int
    on_page: list[Card]
    categories: list[str]


def _page_of(record: Record, query: str, page: int) -> _Found:
    course = record.preferences.course
    end = (page + 1) * PAGE
    found = card_lists.find(record, query) if query else cards.of_course(record, course, end)
    count = len(found) if query else cards.count_of_course(record, course)
    return _Found(count, found[page * PAGE : end], due.categories(record, CATEGORIES_OFFERED))


def _list_data(turn: Turn, query: str, page: int = 0) -> str:
    return f"/wordlist {page} {_SEARCHES.keep(turn, query)}"


async def turn_page(turn: Turn, argument: str) -> None:
    page, _, key = argument.partition(" ")
    query = _SEARCHES.get(turn, key)
    await words(turn, query, int(page) if page.isdecimal() and len(page) < 6 else 0)


async def words(turn: Turn, query: str, page: int = 0) -> None:
    found = await turn.report(worker.REPORTS, partial(_page_of, query=query, page=page))
    listed = [card.word(turn.record) for card in found.on_page]
    if found.total:
        heading = tr_count("{count} card. Tap it to change it.", "{count} cards. Tap one to change it.", found.total)
    elif query:
        heading = tr('You have no card that fits "{query}".', query=clip(query, 40))
    else:
        heading = tr("You have no cards yet. /review and /add make them.")
    buttons = [(clip(turn.display.written(word), 20), f"/card {word.id}") for word in listed]
    if page:
        buttons.append((tr("Back"), _list_data(turn, query, page - 1)))
    if found.total > (page + 1) * PAGE:
        buttons.append((tr("Next"), _list_data(turn, query, page + 1)))
    buttons += [(tr(label), f"/words {name}") for name, label in _FILTER_NAMES.items() if name != query]
    if not query:
        buttons += [(clip(category, 24), _list_data(turn, category)) for category in found.categories]
    if turn.activity:
        turn.activity.on_look_up({word.id for word in listed})
    lines = [heading, *(clip(turn.display.entry(word), 90) for word in listed)]
    turn.say("\n".join(lines), buttons, long=True, replaces=True)


async def card(turn: Turn, argument: str) -> None:
    """The argument is `ITEM [ACTION [VALUE]]`."""
    item, _, rest = argument.partition(" ")
    action, _, value = rest.partition(" ")
    if action == "undo" and value.startswith("change-") and item in events.items_of_attempt(turn.record, value):
        turn.write(reviews.take_back, item, value)
        turn.say(tr("Undone: the card is back as it was."), [(tr("My words"), "/words")], replaces=True)
        return
    held = cards.get(turn.record, item)
    if held is None:
        raise NotFound(tr("That card is no longer here. /words lists the ones that are."))
    word = held.word(turn.record)
    if action in _QUESTIONS and not value:
        turn.ask_for(f"/card {item} {action}", joined("\n", [turn.display.word(word), tr(_QUESTIONS[action])]))
    elif action in _QUESTIONS:
        _edit(turn, word, action, value.strip())
    elif action in ("reset", "remove") and value != "yes":
        _confirm(turn, word, action)
    elif action:
        await _act(turn, word, action)
    else:
        _show(turn, held, word)


def _show(turn: Turn, held: Card, word: Word) -> None:
    labels = {"meaning": tr("Meaning"), "reading": tr("Reading"), "note": tr("Note")}
    if not word.pinyin:
        del labels["reading"]
    labels |= {"unbury": tr("Unbury")} if held.buried else {"bury": tr("Bury")}
    labels |= {"reset": tr("Reset"), "remove": tr("Remove")}
    buttons = [(label, f"/card {word.id} {action}") for action, label in labels.items()]
    if turn.activity:
        turn.activity.on_look_up({word.id})
    lines = [turn.display.entry(word, bold=True), *history(turn.record, held)]
    turn.say(joined("\n", lines), [*buttons, (tr("My words"), "/words")], role="teaching", long=True, replaces=True)


def _back(word: Word) -> list[Choice]:
    return [(tr("To the card"), f"/card {word.id}")]


def _edit(turn: Turn, word: Word, field: str, value: str) -> None:
    if len(value) > LONGEST_FIELD:
        raise InvalidArgument(tr("That is more than {limit} characters, so I changed nothing.", limit=LONGEST_FIELD))
    listed = turn.course.listed(turn.lexicon, word.id)
    if value == CLEAR and field != "note" and listed is None:
        raise InvalidArgument(tr("The dictionary does not have this one, so I changed nothing."))
    text = "" if value == CLEAR else " ".join(value.split())
    remark = ""
    if field == "reading" and text:
        text = _reading(word, text)
        if listed and text not in (listed.pinyin, listed.taiwan, *listed.variants.split("/")):
            remark = tr(
                "The dictionary has {reading}, so I will teach that, and accept yours too.", reading=listed.marked
            )
    turn.write(reviews.edit, word, **{"gloss" if field == "meaning" else field: text})
    turn.say(joined(" ", [tr("Saved."), remark]), _back(word))


def _reading(word: Word, text: str) -> str:
    typed = pinyin.parse(text) or []
    if len(typed) != len(word.pinyin.split()) or not any(syllable.tone for syllable in typed):
        raise InvalidArgument(
            tr("I need pinyin with tones, a syllable for each character, like {example}.", example=word.pinyin)
        )
    return " ".join(syllable.numbered for syllable in typed)


def _confirm(turn: Turn, word: Word, action: str) -> None:
    name = turn.display.word(word)
    if action == "reset":
        question, yes = tr("Start {word} again as a new word?", word=name), tr("Yes, reset it")
    else:
        question, yes = tr("Remove {word}, with its schedule?", word=name), tr("Yes, remove it")
    choices = [(yes, f"/card {word.id} {action} yes"), (tr("No, keep it"), f"/card {word.id}")]
    turn.say(question, choices, role="question", replaces=True)
    turn.asked = True


async def _act(turn: Turn, word: Word, action: str) -> None:
    name = turn.display.word(word)
    change = "change-" + digest(f"{turn.record.learner.id}|{turn.record.learner.version}|{turn.ts}")
    match action:
        case "bury":
            turn.write(reviews.bury, word, "learner")
            done = tr("Buried {word}: it won't come up again.", word=name)
        case "unbury":
            turn.write(reviews.unbury, word)
            done = tr("{word} is back in your reviews.", word=name)
        case "rest":
            turn.write(reviews.set_due, word, recall=turn.ts + REST_DAYS * DAY)
            done = tr("{word} will rest for {days} days.", word=name, days=REST_DAYS)
        case "reset":
            turn.write(reviews.reset, word.id, change)
            done = tr("{word} will be taught again from the start.", word=name)
        case "remove":
            turn.write(reviews.remove, word.id, change)
            done = tr("Removed {word}.", word=name)
        case _:
            raise NotFound(tr(STALE_BUTTON))
    buttons = [(tr("My words"), "/words")] if action == "remove" else _back(word)
    if action in ("reset", "remove"):
        buttons.append((tr("Undo"), f"/card {word.id} undo {change}"))
    turn.say(done, buttons, replaces=True)
    if turn.activity and action != "unbury":
        await turn.activity.on_cards_removed(turn, lambda item: item == word.id)
