"""/listen: an episode from the current unit and the due words. With a word or a kept line, it plays that."""

from collections.abc import Iterator
from itertools import cycle, zip_longest
from random import Random
from typing import NamedTuple

from bot.features.study.unit_tasks import ids_of
from bot.features.study.unit_texts import Text
from bot.kernel.turn import Turn
from bot.tasks import episodes, playing
from bot.tasks.episodes import Episode, length_of
from bot.tasks.means import means_of
from engine import courses
from engine.courses.course import Feature
from engine.lexicon import carriers
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import has_han, only_han
from engine.path import sentences, units
from engine.path.place import Place
from engine.path.sentences import Stock
from engine.path.units import Speech
from engine.reports import items
from engine.scheduling import due
from engine.spans import joined
from engine.speech.synthesis import Cue
from engine.store import events
from engine.store.record import DAY
from engine.wording import tr

LONGEST_DIALOGUE_SECONDS = 130
# In characters. A longer line cannot be said from its meaning alone.
LONGEST_TO_SAY = 16
DUE_WORDS = 12
EARLIER_LINES = 20
THINKING_SECONDS = 2
HABIT_DAYS = 7
_NARRATOR = courses.ENGLISH.voice


class Prompt(NamedTuple):
    """Something to say aloud from its meaning."""

    english: str
    answer: Cue
    items: list[str]

    @property
    def cues(self) -> list[Cue]:
        """The meaning, a pause to answer in, the answer, and a pause to repeat it in."""
        asked = Cue(self.english, _NARRATOR, pause=THINKING_SECONDS + 1.5 * self.answer.seconds)
        return [asked, self.answer._replace(pause=1.5 * self.answer.seconds)]


async def listen(turn: Turn, argument: str) -> None:
    if playing.LINES.is_key(argument):
        await playing.play_kept(turn, argument)
    elif argument:
        is_an_id = argument.startswith("w_")
        word = items.resolve(turn.record, argument) if is_an_id else word_or_chunk(turn.lexicon, argument[:60])
        await playing.play_word(turn, word, caption=turn.display.word(word))
    elif turn.offers(Feature.PATH):
        await turn.services.background.wait_for(turn.record.learner.id, "episode")
        await episodes.send(turn, _episode(turn), tr("Hands free: listen, and answer aloud in each pause."))
    else:
        turn.say(tr("Any text in /read can be an episode: open it, and tap Listen."), [(tr("My texts"), "/texts")])


def prepare_episode(turn: Turn) -> None:
    """Only for someone who has lately listened to one."""
    if means_of(turn).listening and events.served(turn.record, "episode", 1, since=turn.ts - HABIT_DAYS * DAY):
        episodes.prepare(turn, _episode(turn))


def _episode(turn: Turn) -> Episode:
    """It depends only on the day and the record, so that one made ahead is the one asked for."""
    place = Place(turn.record)
    text = Text(turn, place.unit or units.unit(list(units.files())[-1]))
    lines = _lines(text, place)
    dialogue = [Cue(line.text, text.voice(line)) for line in lines]
    opening = [_narrated("Listen."), *dialogue, _narrated("Now you. Say it in Chinese, and then repeat it after me.")]
    closing = [_narrated("Listen once more."), *dialogue]
    prompts = _fitting(list(_prompts(text, place, lines)), taken=length_of([*opening, *closing]))
    of_the_unit = {word for line in lines for word in sentences.words_in(text.unit, line)}
    read_out = [text.line(line, text.shows_pinyin, english=True, speaker=True) for line in lines]
    besides = [prompt for prompt in prompts if prompt.answer not in dialogue]
    asked = dict.fromkeys(f"{prompt.answer.text} {prompt.english}" for prompt in besides)
    return Episode(
        title=f"{text.unit.title.text} {text.unit.title.english}",
        cues=[*opening, *(cue for prompt in prompts for cue in prompt.cues), *closing],
        transcript=joined("\n\n", [tr("Transcript"), *read_out, "\n".join(asked)]),
        items={*ids_of(turn, of_the_unit), *(item for prompt in prompts for item in prompt.items)},
    )


def _narrated(words: str) -> Cue:
    return Cue(words, _NARRATOR, pause=1)


def _lines(text: Text, place: Place) -> list[Speech]:
    """The latest parts that the learner has read, or else the unit's first."""
    read = place.parts_read()
    parts = [part for number, part in enumerate(text.unit.parts) if (text.unit.id, number) in read]
    lines: list[Speech] = []
    for part in reversed(parts or text.unit.parts[:1]):
        with_it = [*(line for line in part.lines if only_han(line.text)), *lines]
        if lines and length_of(Cue(line.text) for line in with_it) > LONGEST_DIALOGUE_SECONDS:
            break
        lines = with_it
    return lines


def _prompts(text: Text, place: Place, lines: list[Speech]) -> Iterator[Prompt]:
    """The dialogue's lines in turn with the due words, and then lines from earlier units."""
    turn = text.turn
    own = [_on_a_line(text, line) for line in lines if len(only_han(line.text)) <= LONGEST_TO_SAY]
    yield from (prompt for pair in zip_longest(own, _on_words(text, lines)) for prompt in pair if prompt)
    stock = Stock(place, Random(turn.day))
    for sentence in stock.latest(EARLIER_LINES):
        if sentence.speech not in lines and len(only_han(sentence.speech.text)) <= LONGEST_TO_SAY:
            yield _on_a_line(Text(turn, units.unit(sentence.unit)), sentence.speech)


def _on_a_line(text: Text, line: Speech) -> Prompt:
    return Prompt(
        line.english, Cue(line.text, text.voice(line)), ids_of(text.turn, sentences.words_in(text.unit, line))
    )


def _on_words(text: Text, lines: list[Speech]) -> Iterator[Prompt]:
    """The due words, and the dialogue's new ones. A word that a voice might misread alone is left to its lines."""
    turn = text.turn
    waiting = [card.word(turn.record) for card in due.recall(turn.record, turn.course.code, DUE_WORDS)]
    in_the_lines = {word for line in lines for word in sentences.words_in(text.unit, line)}
    taught = filter(None, (turn.lexicon.get(word) for word in text.unit.words if word in in_the_lines))
    for word in {word.id: word for word in (*waiting, *taught)}.values():
        meaning = word.gloss.split(";")[0]
        is_sayable_in_english = not has_han(meaning) and meaning[:1].isalnum()
        if word.main and is_sayable_in_english and not carriers.needs_one(turn.lexicon, word.hanzi):
            yield Prompt(meaning, Cue(word.hanzi, playing.voice_for(turn, word.hanzi)), [word.id])


def _fitting(prompts: list[Prompt], taken: float) -> list[Prompt]:
    """As many as the episode has room for. A few go round again, until it is long enough."""
    chosen: list[Prompt] = []
    for prompt in cycle(prompts):
        is_enough = taken >= episodes.SHORTEST and len(chosen) >= len(prompts)
        taken += length_of(prompt.cues)
        if is_enough or taken > episodes.LONGEST:
            break
        chosen.append(prompt)
    return chosen
