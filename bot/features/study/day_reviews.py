"""The day's reviews and its spare minutes, in sentences wherever a sentence will do."""

import re
from itertools import islice, zip_longest

from bot.features.study.unit_tasks import ids_of
from bot.features.study.unit_texts import Text
from bot.kernel.turn import Turn
from bot.orchestrator.rounds import SPOT_CHECKS, questions_on
from bot.tasks.card import CardTask
from bot.tasks.choice import ChoiceTask
from bot.tasks.evidence import a_sentence_will_do
from bot.tasks.means import may_speak, means_of
from bot.tasks.produce import ProduceTask
from bot.tasks.sequence import AnyTask
from engine.courses.judging import Target
from engine.lexicon.words import only_han
from engine.path import units
from engine.path.place import Place
from engine.path.sentences import Sentence, Stock
from engine.scheduling import due
from engine.spans import joined
from engine.wording import tr

USUALLY_HEARD = 0.5
HEARD_A_DAY = 3
# In characters.
LONGEST_DICTATED = 9


def review_tasks(turn: Turn, place: Place, count: int, with_spot_checks: bool, heard: float) -> list[AnyTask]:
    """For the `count` words that are most overdue. `heard` is the share of the sentences that are asked by ear."""
    waiting = due.recall(turn.record, turn.course.code, count)
    # The path's lines hold words in their usual readings, so one with 还 hái is no review of 还 huán.
    usual = set(ids_of(turn, {card.text for card in waiting}))
    by_sentence = {card.text for card in waiting if a_sentence_will_do(card) and card.item in usual and not card.gloss}
    in_sentences: list[AnyTask] = []
    covered: set[str] = set()
    stock = Stock(place, turn.rng) if by_sentence else None
    for sentence, words in stock.covering(by_sentence) if stock else ():
        if stock and (task := _sentence_task(turn, stock, sentence, heard)):
            task.words = ids_of(turn, words)
            task.replaces_cards = True
            in_sentences.append(task)
            covered |= words
    alone = [card for card in waiting if card.text not in covered or card.item not in usual]
    alone += due.declared(turn.record, turn.course.code, SPOT_CHECKS if with_spot_checks else 0)
    reviews = questions_on(turn.planner, alone, means_of(turn))
    on_cards = [CardTask(item=review.word.id, kind=review.kind, extra=review.extra) for review in reviews]
    return [task for pair in zip_longest(in_sentences, on_cards) for task in pair if task]


def sentence_tasks(turn: Turn, place: Place, count: int, heard: float) -> list[AnyTask]:
    """Lines of the last few units, to hear or read and understand."""
    stock = Stock(place, turn.rng)
    tasks = (_sentence_task(turn, stock, sentence, heard) for sentence in stock.latest(count))
    return [task for task in tasks if task]


def listening_tasks(turn: Turn, place: Place) -> list[AnyTask]:
    """Lines that are heard before they are seen: some to understand, and a short one to give back."""
    stock = Stock(place, turn.rng)
    lines = stock.to_hear()
    short = next(filter(_can_be_dictated, lines), None)
    given_back = [_dictation(turn, short)] if short else []
    # Only in the first days are there so few lines that the short one is asked both ways.
    short_last = sorted(lines, key=lambda line: line is short)
    understood = filter(None, (_sentence_task(turn, stock, line, heard=1) for line in short_last))
    return [*islice(understood, HEARD_A_DAY - len(given_back)), *given_back]


def _can_be_dictated(sentence: Sentence) -> bool:
    text = sentence.speech.text
    return len(only_han(text)) <= LONGEST_DICTATED and "…" not in text


def _dictation(turn: Turn, sentence: Sentence) -> ProduceTask:
    """Neither a name's characters nor those of 他, 她 and 它 can be told by ear."""
    line = sentence.speech
    text = Text(turn, units.unit(sentence.unit))
    cue = tr("Listen, and type it or say it back.") if may_speak(turn) else tr("Listen, and type it.")
    names = ", ".join(dict.fromkeys(token.text for token in text.tokens(line) if token.is_name))
    return ProduceTask(
        mode="dictation",
        cue=joined("\n", [cue, tr("Names: {names}", names=names) if names else ""]),
        target=Target(answer=line.text, accept=[re.sub("[他她它]", "(他|她|它)", only_han(line.text))]),
        dictated_by=text.voice(line),
        closing=line.english,
    )


def _sentence_task(turn: Turn, stock: Stock, sentence: Sentence, heard: float) -> ChoiceTask | None:
    wrong = stock.wrong_meanings(sentence)
    if not wrong:
        return None
    line = sentence.speech
    text = Text(turn, units.unit(sentence.unit))
    meanings = turn.rng.sample([line.english, *wrong], len(wrong) + 1)
    options = "\n".join(f"{number}. {meaning}" for number, meaning in enumerate(meanings, 1))
    written = joined("\n\n", [text.line(line, text.shows_pinyin), tr("What does it mean?"), options])
    by_ear = means_of(turn).listening and turn.rng.random() < heard
    return ChoiceTask(
        mode="line",
        question=joined("\n\n", [tr("Listen. What does it mean?"), options]) if by_ear else written,
        audio=line.text if by_ear else "",
        voice=text.voice(line),
        unheard=written,
        labels=[str(number + 1) for number in range(len(meanings))],
        typed=[[meaning] for meaning in meanings],
        right=meanings.index(line.english),
        explanation=text.in_full(line),
        words=ids_of(turn, sentence.words),
        line=sentence.mark,
    )
