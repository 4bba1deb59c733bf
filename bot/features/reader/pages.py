"""The pages of a text, and the buttons under them. They keep working whatever else is going on."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from bot.features.reader import contents, fixing, opening, sentences
from bot.features.reader.place import Place
from bot.kernel.turn import Choice, Turn
from bot.messages import Button
from bot.tasks import episodes, glossing, playing
from bot.tasks.episodes import Episode
from bot.tasks.meet import MeetTask
from bot.tasks.sequence import ask_in
from bot.tasks.teach import expose
from engine import worker
from engine.courses.course import Feature
from engine.errors import NotFound
from engine.lexicon.analysis import Token
from engine.lexicon.orthography import romanise
from engine.lexicon.words import Word, has_han
from engine.reading import shelf
from engine.reading.pages import sentences_of
from engine.reading.survey import sentence_with, survey, unknown_tokens, useful_words
from engine.scheduling import cards, reviews
from engine.spans import Span, Styled, joined, styled
from engine.speech.synthesis import Cue
from engine.store import events
from engine.wording import tr, tr_count

WORDS_GLOSSED = 9
_BUTTON = re.compile(r"(?P<text>[0-9]{1,9}) (?P<page>[0-9]{1,6})(?: (?P<action>[a-z]+))?(?: (?P<subject>\w+))?")


def _unknown_words(turn: Turn, unknown: list[Token]) -> list[Word]:
    """The learner's own card gives the meaning that the dictionary lacks."""
    words = {token.word.id: token.word for token in unknown if token.word}
    for card in cards.among(turn.record, [item for item, word in words.items() if not word.gloss]):
        words[card.item] = card.word(turn.record)
    return list(words.values())


def _rarest(turn: Turn, place: Place, words: list[Word]) -> list[Word]:
    """Where there are too many to gloss, those that cannot be guessed from easier ones, in their order."""
    levels = place.course.levels_of(turn.lexicon, [word.hanzi for word in words])
    kept = sorted(words, key=lambda word: -levels.get(word.hanzi, 99))[:WORDS_GLOSSED]
    return [word for word in words if word in kept]


def _to_gloss(turn: Turn, place: Place, tokens: list[Token]) -> list[Token]:
    unknown = unknown_tokens(turn.record, place.course, tokens)
    rarest = {word.id for word in _rarest(turn, place, _unknown_words(turn, unknown))}
    return [token for token in unknown if token.word and token.word.id in rarest]


async def _tokens(turn: Turn, place: Place) -> list[Token]:
    """The page's words, in the senses that a model has chosen if there is one."""
    body = place.body(turn)
    tokens = place.tokens(turn, body)
    if not turn.planner.has_job_of("senses"):
        return tokens
    chosen = await glossing.in_context(turn, body, tokens, _to_gloss(turn, place, tokens))
    return place.corrected(turn, body, chosen)


def _prepare_the_next(turn: Turn, place: Place) -> None:
    if place.number < place.text.pages and turn.planner.can("senses"):
        following = place._replace(number=place.number + 1)
        body = following.body(turn)
        glossing.prepare_senses(turn, body, _to_gloss(turn, following, following.tokens(turn, body)))


def _glosses(turn: Turn, words: list[Word]) -> str:
    return "\n".join(turn.display.entry(word._replace(gloss=word.gloss or tr("(try /word)"))) for word in words)


def _add_buttons(turn: Turn, place: Place, words: list[Word]) -> list[Choice]:
    held = {card.item for card in cards.among(turn.record, [word.id for word in words])}
    return [(f"+ {turn.display.written(word)}", place.data("add", word.id)) for word in words if word.id not in held]


def _with_pinyin(turn: Turn, body: str, tokens: list[Token]) -> str:
    lines: list[str] = []
    end = 0
    for sentence in sentences_of(body):
        start, end = end, end + len(sentence)
        if not has_han(sentence):
            lines += filter(None, [sentence.strip()])
        else:
            lines += [
                sentence.strip(),
                romanise([one for one in tokens if start <= one.start < end], turn.preferences.zhuyin),
            ]
    return "\n".join(lines)


def _in_doubt(turn: Turn, body: str, tokens: list[Token]) -> str:
    """Each character whose reading the context leaves open, with both."""
    lines = []
    for token in tokens:
        if token.or_reading:
            both = {"one": turn.display.stated(token.reading), "other": turn.display.stated(token.or_reading)}
            around = body[max(0, token.start - 1) : token.end + 1].strip()
            lines.append(
                tr("{character} in {around} may be {one} or {other}.", character=token.text, around=around, **both)
            )
    return "\n".join(dict.fromkeys(lines))


async def _show(turn: Turn, place: Place, subject: str, with_pinyin: bool = False) -> None:
    turn.session.plan = [step for step in turn.session.plan if step.data != place.data()]
    body = place.body(turn)
    tokens = await _tokens(turn, place)
    unknown = unknown_tokens(turn.record, place.course, tokens)
    words = _unknown_words(turn, unknown)
    glossed = _rarest(turn, place, words)
    marked = Styled(body, [Span("bold", token.start, token.end) for token in unknown])
    heading = contents.heading(turn, place)
    paragraphs = [heading, _with_pinyin(turn, body, tokens) if with_pinyin else marked, _glosses(turn, glossed)]
    paragraphs.append(_in_doubt(turn, body, tokens if with_pinyin else [one for one in unknown if one.word in glossed]))
    buttons = _add_buttons(turn, place, glossed)
    if len(words) > len(glossed):
        more = len(words) - len(glossed)
        buttons.append((tr_count("{count} more word", "{count} more words", more), place.data("words")))
    if names := {token.text: token.reading for token in tokens if token.is_name}:
        listed = ", ".join(
            f"{name} {turn.display.stated(reading).capitalize()}".strip() for name, reading in names.items()
        )
        paragraphs.append(tr("Names: {names}", names=listed))
    _log(turn, place, tokens, glossed)
    turn.put_in_view("page_being_read", body)
    _prepare_the_next(turn, place)
    turn.say(
        joined("\n\n", paragraphs),
        [*buttons, *_page_buttons(turn, place, with_pinyin)],
        role="teaching",
        long=True,
        replaces=True,
    )


def _log(turn: Turn, place: Place, tokens: list[Token], glossed: list[Word]) -> None:
    """A page that is shown again in another form was still read only once."""
    turn.next_steps.append(tr("go on with your text, in /read."))
    if place.number != place.text.place:
        expose(turn, [word.id for word in glossed])
        others = {token.word.id for token in tokens if token.word and not token.is_name} - {word.id for word in glossed}
        turn.write(events.append, "exposure", items=sorted(others), modality="reading")
        turn.write(events.append, "content_served", content="page", modality="reading", text_id=place.text.id)
    turn.write(shelf.note_place, place.text, place.number)


def _page_buttons(turn: Turn, place: Place, with_pinyin: bool) -> list[Choice]:
    buttons = []
    if Feature.READINGS in place.course.features:
        buttons.append((tr("Hide pinyin"), place.data()) if with_pinyin else (tr("Pinyin"), place.data("pinyin")))
    if turn.services.speech.synthesiser.available:
        buttons.append((tr("Listen"), place.data("listen")))
    buttons.append((tr("Sentences"), place.data("sentences")))
    if turn.planner.has_job_of("retell"):
        buttons += [(tr("Retell it"), place.data("retell")), (tr("Ask me"), place.data("ask"))]
    if place.text.pages > 2:
        buttons.append((tr("Go to…"), place.data("contents")))
    if place.number > 1:
        buttons.append((tr("Back"), place._replace(number=place.number - 1).data()))
    if place.number < place.text.pages:
        buttons.append((tr("Next"), place._replace(number=place.number + 1).data()))
    else:
        buttons.append((tr("My texts"), "/texts"))
    return buttons


async def _more_words(turn: Turn, place: Place, subject: str) -> None:
    words = _unknown_words(turn, unknown_tokens(turn.record, place.course, await _tokens(turn, place)))
    glossed = _rarest(turn, place, words)
    rest = [word for word in words if word not in glossed] or words
    turn.say(
        _glosses(turn, rest) or tr("You know every word here."),
        _add_buttons(turn, place, rest),
        role="teaching",
        long=True,
    )


async def _add(turn: Turn, place: Place, item: str) -> None:
    body = place.body(turn)
    word = next((token.word for token in await _tokens(turn, place) if token.word and token.word.id == item), None)
    if word is None:
        raise NotFound(tr("That word is not on this page."))
    sentence = _keep_with_sentence(turn, place, body, word)
    turn.say(joined("\n", [tr("Added: {word}", word=turn.display.entry(word)), sentence]), pops_up=True)


def _keep_with_sentence(turn: Turn, place: Place, body: str, word: Word) -> str:
    sentence = sentence_with(turn.record, place.text, body, word)
    card = cards.get(turn.record, word.id)
    if card is None:
        turn.write(reviews.add, word, place.text.title, own={"sentence": sentence})
    elif not card.sentence:
        turn.write(reviews.edit, word, sentence=sentence)
    return sentence


async def _learn(turn: Turn, place: Place, subject: str) -> None:
    standing = await turn.report(worker.REPORTS, partial(survey, text=place.text))
    words = [word for word, _ in useful_words(turn.record, standing)]
    for word in words:
        body = shelf.first_page_with(turn.record, place.text, [word.hanzi, word.traditional or word.hanzi])
        _keep_with_sentence(turn, place, body, word)
    turn.session.plan = [Button(tr("Read"), place.data())]
    await ask_in(turn, "review", [MeetTask.of(word, twice=False) for word in words])


async def _listen(turn: Turn, place: Place, subject: str) -> None:
    body = place.body(turn)
    if await playing.play(turn, body, caption=tr("Page {page}", page=place.number)):
        items = {token.word.id for token in place.tokens(turn, body) if token.word and not token.is_name}
        turn.write(events.append, "exposure", items=sorted(items), modality="listening")
        turn.messages[-1].buttons.append(Button(tr("An episode"), place.data("episode")))


async def _episode(turn: Turn, place: Place, subject: str) -> None:
    """The text from this page on, for as long as an episode lasts."""
    cues: list[Cue] = []
    last = place
    for number in range(place.number, place.text.pages + 1):
        body = place._replace(number=number).body(turn)
        cue = Cue(body, playing.voice_for(turn, body), pause=1)
        if cues and episodes.length_of([*cues, cue]) > episodes.LONGEST:
            break
        last = place._replace(number=number)
        cues += [cue] if any(map(str.isalnum, body)) else []
    transcript = "\n\n".join(cue.text for cue in cues)
    items = {token.word.id for token in place.tokens(turn, transcript) if token.word and not token.is_name}
    following = last._replace(number=last.number + 1)
    buttons = [(tr("Next"), following.data("episode"))] if following.number <= place.text.pages else []
    pages = tr("Pages {first} to {last} of {count}.", first=place.number, last=last.number, count=place.text.pages)
    await episodes.send(turn, Episode(place.text.title, cues, transcript, items), pages, buttons)


async def _about(turn: Turn, place: Place, subject: str) -> None:
    await opening.show_overview(turn, place.text)


async def _delete(turn: Turn, place: Place, answer: str) -> None:
    title = styled("bold", place.text.title)
    if answer == "yes":
        turn.write(shelf.delete, place.text)
        turn.say(
            tr("Deleted {title}. Its words stay in your reviews.", title=title),
            [(tr("My texts"), "/texts")],
            replaces=True,
        )
    else:
        choices = [(tr("Yes, delete it"), place.data("delete", "yes")), (tr("No, keep it"), place.data("about"))]
        turn.say(tr("Delete {title}?", title=title), choices, role="question", replaces=True)
        turn.asked = True


_ACTIONS: dict[str, Callable[[Turn, Place, str], Awaitable[None]]] = {
    "": _show,
    "pinyin": partial(_show, with_pinyin=True),
    "words": _more_words,
    "add": _add,
    "learn": _learn,
    "listen": _listen,
    "episode": _episode,
    "about": _about,
    "contents": contents.show,
    "fix": fixing.fix,
    "delete": _delete,
    "sentences": sentences.list_them,
    "sentence": sentences.show,
    "say": sentences.shadow,
    "card": sentences.make_card,
    "translate": partial(sentences.explain, in_depth=False),
    "explain": partial(sentences.explain, in_depth=True),
    "retell": sentences.retell,
    "ask": sentences.ask,
}


async def page(turn: Turn, argument: str) -> None:
    """The argument is `TEXT PAGE [ACTION [SUBJECT]]`, or the text and a place in the learner's own words."""
    button = _BUTTON.fullmatch(argument)
    number, _, typed = argument.partition(" ")
    text = shelf.get(turn.record, int(number) if number.isdecimal() and len(number) < 10 else 0)
    button = button or _BUTTON.fullmatch(f"{number} {contents.page_named(turn, text, typed)}")
    if button is None or not 1 <= int(button["page"]) <= text.pages or (button["action"] or "") not in _ACTIONS:
        raise NotFound(tr("That text has no such page."))
    if text.course != turn.course.code:
        raise NotFound(tr("That text belongs to your other course. You can change course in /settings."))
    await _ACTIONS[button["action"] or ""](turn, Place(text, int(button["page"])), button["subject"] or "")
