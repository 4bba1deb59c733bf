"""/tones: the two-syllable patterns and sandhi, by ear and aloud, weakest first."""

from typing import ClassVar

from bot.activities.sequence import AnyTask, Sequence
from bot.activities.tasks.choice import ChoiceTask
from bot.activities.tasks.speak import SpeakTask
from bot.activities.tasks.speaking import spoken_form
from bot.activities.turn import Turn
from bot.orchestrator.phrases import tone_drills
from bot.views.coaching import SHAPES
from engine.lexicon import pinyin
from engine.lexicon.words import Word
from engine.skills import graph
from engine.store import events

PATTERNS = 3


class Tones(Sequence):
    name: ClassVar[str] = "tones"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        drills, by_ear = tone_drills(turn.planner, PATTERNS), turn.services.speech.synthesiser.available
        tasks: list[AnyTask] = []
        for skill, word in drills:
            tasks += [*[_by_ear(turn, skill, word)] * by_ear, SpeakTask.of(word)]
        turn.write(events.append, "content_served", content="tones", modality="speaking")
        names = turn.display.inline("; ".join(graph.describe(turn.record, skill).title for skill, _ in drills))
        turn.say(f"Your weakest first: {names}. You will {'pick each by ear, then say it' if by_ear else 'say each'}.")
        await cls(tasks=tasks).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.say(f"That's the set. {self.score}".strip(), [("More", "/tones")])


def _by_ear(turn: Turn, skill: str, word: Word) -> ChoiceTask:
    """Wrong options differ in one tone. None is 3-3, which sounds like 2-3, or a tone that speakers also use here."""
    first, second = spoken_form(turn, word)
    near = [
        (a, b)
        for a, b in graph.TONE_PAIRS
        if (a == first.tone) != (b == second.tone) and (a, b) != (3, 3) and b != pinyin.NEUTRAL
    ]
    near = [
        (a, b)
        for a, b in near
        if not (a in first.allowed and b in second.allowed) and (second.tone != pinyin.NEUTRAL or a != first.tone)
    ]
    near = near or [(a, second.tone) for a in range(1, 5) if a not in first.allowed]
    pairs = sorted([(first.tone, second.tone), *turn.rng.sample(near, min(3, len(near)))])
    names = [pinyin.marked([f"{first.base}{a}", f"{second.base}{b}"]) for a, b in pairs]
    changed = f" The first syllable is written with tone {first.written}, but changes here." if first.rule else ""
    return ChoiceTask(
        mode="ear",
        question="Which did you hear?",
        audio=word.hanzi,
        skill=skill,
        layer="phonological",
        labels=[f"{name} ({a}-{b})" for name, (a, b) in zip(names, pairs, strict=True)],
        typed=[
            [name, f"{a} {b}", f"{a}{b}", f"{first.base}{a}{second.base}{b}", f"{first.base}{a} {second.base}{b}"]
            for name, (a, b) in zip(names, pairs, strict=True)
        ],
        right=pairs.index((first.tone, second.tone)),
        explanation=(
            f"It was {names[pairs.index((first.tone, second.tone))]}: {SHAPES[first.tone]}, then"
            f" {SHAPES[second.tone]}.{changed}"
        ),
    )
