"""The tasks of each step of a unit."""

from bot.features.study.phrases import line_to_say
from bot.features.study.unit_texts import Text
from bot.kernel.turn import Turn
from bot.tasks.choice import ChoiceTask
from bot.tasks.forms import contrast_task, drill_task, with_words
from bot.tasks.means import means_of
from bot.tasks.meet import MeetTask
from bot.tasks.produce import ProduceTask
from bot.tasks.sequence import AnyTask
from bot.tasks.speak import SpeakTask
from bot.tasks.teach import TeachTask, pattern_card
from engine.content import library
from engine.content.grammar import Drill
from engine.courses.judging import Target
from engine.ids import grammar_id
from engine.lexicon.words import HAN_SENTENCE, Word
from engine.path import sentences, texts
from engine.path.units import Question, Speech, Unit
from engine.practice import load
from engine.spans import joined
from engine.wording import tr

DRILLS_A_PATTERN = 2
LINES_A_PATTERN = 2


def ids_of(turn: Turn, spellings: frozenset[str] | set[str]) -> list[str]:
    return [word.id for word in map(turn.lexicon.get, sorted(spellings)) if word]


async def text_tasks(turn: Turn, unit: Unit, number: int) -> list[AnyTask]:
    """With audio, the text is heard and asked about before it is seen."""
    part = unit.parts[number]
    text = Text(turn, unit)
    recording = await text.recording(part.lines) if means_of(turn).listening else None
    glosses = text.glosses(part.lines)
    glossary = joined("\n", [tr("New here:"), *glosses]) if glosses else ""
    shown = ids_of(turn, {word for line in part.lines for word in sentences.words_in(unit, line)})
    more = ("english",) if text.shows_pinyin else ("pinyin", "english")
    written = text.whole(number, text.shows_pinyin)
    reading = TeachTask(text=written, skills=shown, buttons=text.buttons(number, *more), long=True)
    questions: list[AnyTask] = [_question(text, number, question) for question in part.questions]
    opening = TeachTask(text=joined("\n\n", [text.heading(number), glossary]), skills=[], long=True)
    if recording is None:
        return [opening, reading, *questions]
    buttons = text.buttons(number, "slow", "text")
    listening = TeachTask(text=tr("Listen first:"), skills=[], audio=recording, buttons=buttons)
    return [opening, listening, questions[0], reading, *questions[1:]]


def _question(text: Text, number: int, question: Question) -> ChoiceTask:
    line = text.unit.parts[number].lines[question.line - 1]
    options = text.turn.rng.sample([question.answer, *question.wrong], len(question.wrong) + 1)
    return ChoiceTask(
        mode="text",
        question=question.ask,
        labels=options,
        typed=[[option] for option in options],
        right=options.index(question.answer),
        explanation=f"{question.answer}\n{text.in_full(line, speaker=True)}",
        words=ids_of(text.turn, sentences.words_in(text.unit, line)),
    )


def word_tasks(turn: Turn, unit: Unit, number: int, words: list[Word]) -> list[AnyTask]:
    """Each word with the line that brought it or, where the text does not hold it, with its own example."""
    text = Text(turn, unit)
    lines = [text.line_with(number, word) for word in words]
    return [
        MeetTask.of(word, twice=False, met_in=text.in_full(line) if line else "")
        for word, line in zip(words, lines, strict=True)
    ]


def _with_readings(turn: Turn, unit: Unit, english: str) -> str:
    return HAN_SENTENCE.sub(lambda found: turn.display.short(found[0], texts.names_in(unit)), english)


def _produce(turn: Turn, unit: Unit, drill: Drill, mode: str) -> ProduceTask:
    """An answer that has one of the unit's patterns is evidence for it."""
    used = [pattern for pattern in unit.patterns if library.grammar()[pattern].is_used_in(drill.answer)]
    taught = [pattern for pattern in used if not load.is_new(turn.record, library.grammar()[pattern])]
    return ProduceTask(
        mode=mode,
        cue=tr("Your turn: {task}", task=_with_readings(turn, unit, drill.cue)),
        target=Target(answer=drill.answer, accept=drill.accept),
        skill=grammar_id(taught[0]) if taught else "",
        transfer="recombine",
    )


def use_tasks(turn: Turn, unit: Unit, number: int) -> list[AnyTask]:
    """A sentence to make with the part's words, and a short line of its text to say aloud."""
    part = unit.parts[number]
    tasks: list[AnyTask] = [_produce(turn, unit, part.use, "use")] if part.use else []
    means = means_of(turn)
    is_first = unit.level == 1 and turn.course.first_phrase in part.words
    if (
        means.speaking
        and (means.listening or is_first)
        and (phrase := line_to_say(turn.lexicon, unit, part.lines, part.words))
    ):
        tasks.append(SpeakTask.of(phrase))
    return tasks


def pattern_tasks(turn: Turn, unit: Unit, number: int, pattern: str) -> list[AnyTask]:
    """The pattern as the story has just used it, and the drills that need the fewest other words."""
    point = library.grammar()[pattern]
    card = pattern_card(turn, point)
    read = [line for part in unit.parts[: number + 1] for line in part.lines if point.is_used_in(line.text)]
    if shortest := sorted(read, key=lambda line: len(line.text))[:LINES_A_PATTERN]:
        in_the_story = [Text(turn, unit).in_full(line) for line in dict.fromkeys(shortest)]
        card.text = joined("\n\n", [card.text, tr("From the story:"), *in_the_story])
        card.long = True
    needs = {drill.answer: len(load.new_words(turn.record, drill.answer)) for drill in point.substitutions}
    easiest = sorted(point.substitutions, key=lambda drill: needs[drill.answer])[:DRILLS_A_PATTERN]
    tasks: list[AnyTask] = [card, contrast_task(turn, point)]
    taught: set[str] = set()
    for drill in easiest:
        if load.Load(needs[drill.answer]).allowed:
            tasks += with_words(turn, drill_task(turn, point, drill, modelled=True), taught)
    return tasks


def scene_tasks(turn: Turn, unit: Unit) -> list[AnyTask]:
    assert unit.scene
    text = Text(turn, unit)

    def partner(line: Speech) -> TeachTask:
        shown = joined("\n", [text.line(line, turn.preferences.pinyin, speaker=True), *text.glosses([line])])
        return TeachTask(text=shown, skills=[], spoken=line.text, voice=text.voice(line))

    opening = joined("\n", [tr('The closing scene, for "I can {goal}".', goal=unit.goal), unit.scene.setting])
    tasks: list[AnyTask] = [TeachTask(text=opening, skills=[])]
    for step in unit.scene.steps:
        answer = _produce(turn, unit, step, "scenario")
        answer.scenario = f"unit-{unit.id}"
        answer.partner = step.says.text
        answer.given = step.says.text
        tasks += [partner(step.says), answer]
    return [*tasks, partner(unit.scene.ends)]
