"""A short test by which a learner passes over a unit that they know. It grades no card."""

from bot.features.study import stages
from bot.features.study.stages import Stage
from bot.kernel.turn import Turn
from bot.tasks import card_wording
from bot.tasks.choice import ChoiceTask
from bot.tasks.forms import contrast_task
from bot.tasks.sequence import AnyTask
from engine.content import library
from engine.lexicon.words import Word
from engine.path import place
from engine.path.units import Unit
from engine.wording import tr

QUESTIONS = 10


async def start(turn: Turn, unit: Unit) -> None:
    """The words that the learner has not met are asked first."""
    unmet = place.unmet(turn.record, unit.words)
    met = [word for word in map(turn.lexicon.get, unit.words) if word and word not in unmet]
    shuffled = [*turn.rng.sample(unmet, len(unmet)), *turn.rng.sample(met, len(met))]
    words = shuffled[: QUESTIONS - len(unit.patterns)]
    tasks: list[AnyTask] = [_on_a_word(turn, word) for word in words]
    for pattern in unit.patterns:
        tasks.append(contrast_task(turn, library.grammar()[pattern]).model_copy(update={"skill": ""}))
    turn.say(tr('A test on "{title}": {count} questions.', title=unit.title.english, count=len(tasks)))
    test = Stage(
        tasks=tasks,
        unit=unit.id,
        steps=[stages.TEST],
        untested=[word.id for word in words],
        questions=len(tasks),
        longest=stages.UNTIMED,
    )
    await stages.begin(turn, "test", test)


def _on_a_word(turn: Turn, word: Word) -> ChoiceTask:
    options = card_wording.options(turn, word)
    return ChoiceTask(
        mode="test",
        question=tr("What does {word} mean?", word=turn.display.word(word)),
        labels=options,
        typed=[[meaning.strip() for meaning in option.split(";")] for option in options],
        right=options.index(card_wording.label(word)),
        explanation=turn.display.entry(word),
    )
