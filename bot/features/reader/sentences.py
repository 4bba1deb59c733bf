"""What can be done with one sentence of a page, and a model's help with the page."""

from collections.abc import Iterator

from bot.features.reader import explaining
from bot.features.reader.opening import Reader
from bot.features.reader.place import Place
from bot.kernel.turn import Turn
from bot.messages import Button
from bot.tasks.choice import ChoiceTask
from bot.tasks.glossing import FROM_A_MODEL
from bot.tasks.sequence import ask_in
from bot.tasks.speak import SpeakTask
from bot.views.words import clip
from engine.courses.course import Feature
from engine.errors import InvalidArgument, NotFound
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.spans import joined
from engine.wording import tr

# Of a page's length. A longer sentence makes a card that nobody can answer.
LONGEST_CARD_SHARE = 0.3


def sentence_at(turn: Turn, place: Place, number: str) -> str:
    for index, sentence in enumerate(place.sentences(turn)):
        if number == str(index):
            return sentence
    raise NotFound(tr("That text has no such page."))


async def list_them(turn: Turn, place: Place, subject: str) -> None:
    found = place.sentences(turn)
    lines = [f"{index + 1}. {sentence}" for index, sentence in enumerate(found)]
    buttons = [
        (f"{index + 1}. {clip(sentence, 12)}", place.data("sentence", index)) for index, sentence in enumerate(found)
    ]
    buttons.append((tr("To the page"), place.data()))
    turn.say("\n".join([tr("Which sentence?"), *lines]), buttons, long=True, replaces=True)


async def show(turn: Turn, place: Place, number: str) -> None:
    sentence = sentence_at(turn, place, number)
    labels = {"say": tr("Say it"), "card": tr("Make it a card")}
    if turn.planner.has_job_of("sentence"):
        labels |= {"translate": tr("Translate"), "explain": tr("Explain")}
    if turn.offers(Feature.READINGS):
        labels["fix"] = tr("Fix a word")
    buttons = [(label, place.data(action, number)) for action, label in labels.items()]
    turn.session.subject = sentence
    shown = place.with_reading(turn, sentence)
    turn.say(shown, [*buttons, (tr("To the page"), place.data())], role="teaching", long=True, replaces=True)


def _phrases(turn: Turn, place: Place, sentence: str) -> Iterator[Word]:
    """The sentence in pieces that are short enough to judge, cut between words and at every mark."""
    start = None
    end = 0
    for token in place.tokens(turn, sentence):
        is_word = token.text[0].isalnum()
        if start is not None:
            longer = word_or_chunk(turn.lexicon, sentence[start : token.end])
            if not is_word or sentence[end : token.start].strip() or not place.course.is_sayable(longer):
                yield word_or_chunk(turn.lexicon, sentence[start:end])
                start = None
        if is_word:
            start = token.start if start is None else start
            end = token.end
    if start is not None:
        yield word_or_chunk(turn.lexicon, sentence[start:end])


async def shadow(turn: Turn, place: Place, number: str) -> None:
    phrases = list(filter(place.course.is_sayable, _phrases(turn, place, sentence_at(turn, place, number))))
    if not phrases:
        raise InvalidArgument(tr("There is nothing in that sentence that I can judge."))
    if len(phrases) > 1:
        turn.say(tr("We'll say it in {count} parts.", count=len(phrases)))
    turn.session.plan = [Button(tr("Read"), place.data())]
    await ask_in(turn, "speak", [SpeakTask.of(phrase) for phrase in phrases])


async def make_card(turn: Turn, place: Place, number: str) -> None:
    sentence = sentence_at(turn, place, number)
    longest = int(LONGEST_CARD_SHARE * place.course.page_length)
    if len(sentence) > longest:
        raise InvalidArgument(tr("A card holds up to {limit} characters. Send /add with a part of it.", limit=longest))
    card = word_or_chunk(turn.lexicon, sentence.strip('“”"「」'))
    if cards.get(turn.record, card.id):
        turn.say(tr("Already in your reviews: {word}", word=turn.display.entry(card)))
        return
    explained = (
        None if card.gloss else await explaining.explain(turn.planner, place.body(turn), sentence, in_depth=False)
    )
    card = card._replace(gloss=explained.meaning) if explained else card
    turn.write(reviews.add, card, place.text.title)
    turn.say(joined("\n", [tr("Added: {word}", word=turn.display.entry(card)), tr(FROM_A_MODEL) if explained else ""]))


async def explain(turn: Turn, place: Place, number: str, in_depth: bool) -> None:
    sentence = sentence_at(turn, place, number)
    explained = await explaining.explain(turn.planner, place.body(turn), sentence, in_depth)
    if explained is None:
        raise InvalidArgument(turn.planner.why_not("sentence"))
    explanation = turn.display.without_readings(explained.explanation)
    shown = place.with_reading(turn, sentence)
    lines = [shown, explained.meaning, explanation, tr(FROM_A_MODEL)]
    turn.say(joined("\n", lines), [(tr("To the page"), place.data())], role="teaching", long=True)


async def retell(turn: Turn, place: Place, subject: str) -> None:
    retold = await explaining.retell(turn.planner, place.text, place.body(turn))
    if retold is None and turn.planner.can("retell"):
        raise InvalidArgument(tr("I couldn't get this page into words that you know. Try its sentences one at a time."))
    if retold is None:
        raise InvalidArgument(turn.planner.why_not("retell"))
    lines = [place.with_reading(turn, line.text) for line in retold.lines]
    measured = tr("You know {share:.0%} of these words.", share=retold.known_share)
    turn.say(
        "\n".join([*lines, "", measured, tr(FROM_A_MODEL)]),
        [(tr("To the page"), place.data())],
        role="teaching",
        long=True,
    )


async def ask(turn: Turn, place: Place, subject: str) -> None:
    """The key is a model's, so the answer moves no skill."""
    question = await explaining.question_on(turn.planner, place.body(turn))
    if question is None:
        raise InvalidArgument(turn.planner.why_not("question"))
    options = turn.rng.sample([question.answer, *question.wrong], len(question.wrong) + 1)
    task = ChoiceTask(
        mode="story",
        question=turn.display.sentence(question.ask.text),
        right=options.index(question.answer),
        labels=[turn.display.short(option.text) for option in options],
        typed=[list(filter(None, option)) for option in options],
        explanation=joined(" ", [turn.display.short(question.answer.text), question.answer.english, tr(FROM_A_MODEL)]),
    )
    await Reader(tasks=[task], back=place.data()).open(turn)
