"""/tones: the two-syllable patterns and sandhi, by ear and aloud, weakest first."""

from functools import partial
from random import Random
from typing import ClassVar

from bot.features.study.phrases import weakest_drills
from bot.kernel.turn import Turn
from bot.tasks.choice import ChoiceTask
from bot.tasks.sequence import AnyTask, Sequence
from bot.tasks.speak import SpeakTask
from bot.tasks.speaking import spoken_form
from engine import worker
from engine.coaching.assessed import SHAPES
from engine.lexicon import pinyin
from engine.lexicon.sandhi import Spoken
from engine.lexicon.words import Word
from engine.skills import graph
from engine.spans import joined
from engine.store import events
from engine.wording import tr

PATTERNS = 3
WRONG_PAIRS = 3


class Tones(Sequence):
    """A drill on a few tone patterns."""

    name: ClassVar[str] = "tones"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        rng = Random(turn.rng.random())
        drills = await turn.report(worker.REPORTS, partial(weakest_drills, rng=rng, count=PATTERNS))
        by_ear = turn.services.speech.synthesiser.available
        tasks: list[AnyTask] = []
        for skill, word in drills:
            if by_ear:
                tasks.append(_by_ear(turn, skill, word))
            tasks.append(SpeakTask.of(word))
        turn.write(events.append, "content_served", content="tones", modality="speaking")
        names = turn.display.inline("; ".join(graph.describe(turn.record, skill).title for skill, _ in drills))
        if by_ear:
            turn.say(tr("Your weakest first: {patterns}. You will pick each by ear, then say it.", patterns=names))
        else:
            turn.say(tr("Your weakest first: {patterns}. You will say each.", patterns=names))
        await cls(tasks=tasks).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.say(joined(" ", [tr("That's the set."), self.score]), [(tr("More"), "/tones")])


def _near_pairs(first: Spoken, second: Spoken) -> list[tuple[int, int]]:
    """Pairs that differ from the right one in one tone, and are surely wrong."""
    near = []
    for one, two in graph.TONE_PAIRS:
        differs_in_one = (one == first.tone) != (two == second.tone)
        also_used = one in first.allowed and two in second.allowed
        # 3-3 sounds like 2-3, and the ear cannot be held to whether a tone is neutral.
        hard_to_tell = (one, two) == (3, 3) or pinyin.NEUTRAL in (two, second.tone)
        if differs_in_one and not also_used and not hard_to_tell:
            near.append((one, two))
    return near or [(one, second.tone) for one in range(1, 5) if one not in first.allowed]


def _by_ear(turn: Turn, skill: str, word: Word) -> ChoiceTask:
    first, second = spoken_form(turn, word)
    right = (first.tone, second.tone)
    near = _near_pairs(first, second)
    pairs = sorted([right, *turn.rng.sample(near, min(WRONG_PAIRS, len(near)))])
    labels = []
    typed = []
    for one, two in pairs:
        syllables = [f"{first.base}{one}", f"{second.base}{two}"]
        labels.append(f"{pinyin.marked(syllables)} ({one}-{two})")
        typed.append([pinyin.marked(syllables), f"{one} {two}", f"{one}{two}", "".join(syllables), " ".join(syllables)])
    return ChoiceTask(
        mode="ear",
        question=tr("Which did you hear?"),
        audio=word.hanzi,
        skill=skill,
        layer="phonological",
        labels=labels,
        typed=typed,
        right=pairs.index(right),
        explanation=_explanation(first, second),
    )


def _explanation(first: Spoken, second: Spoken) -> str:
    heard = tr(
        "It was {word}: {first}, then {second}.",
        word=pinyin.marked([first.numbered, second.numbered]),
        first=tr(SHAPES[first.tone]),
        second=tr(SHAPES[second.tone]),
    )
    if not first.rule:
        return heard
    changed = tr("The first syllable is written with tone {tone}, but changes here.", tone=first.written)
    return f"{heard} {changed}"
