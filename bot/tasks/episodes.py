"""A hands-free episode: one titled audio file, with its transcript folded away."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.kernel.turn import Choice, Turn
from engine.errors import BackendFailed
from engine.spans import styled
from engine.speech.synthesis import Cue
from engine.store import events
from engine.wording import tr

# Seconds, by `Cue.seconds`. They leave a margin inside five and ten minutes, as voices differ in pace.
SHORTEST = 360
LONGEST = 480


class Episode(NamedTuple):
    """What is played, and what it holds."""

    title: str
    cues: list[Cue]
    transcript: str
    # The ids of its words.
    items: Iterable[str]


def length_of(cues: Iterable[Cue]) -> float:
    return sum(cue.seconds for cue in cues)


async def send(turn: Turn, episode: Episode, how_to_use: str, buttons: Sequence[Choice] = ()) -> None:
    """Listening is an exposure, and proves no skill."""
    synthesiser = turn.services.speech.synthesiser
    if not synthesiser.available:
        raise BackendFailed(tr("I have no audio just now, so I can't make an episode."))
    if not synthesiser.has_episode(episode.cues, turn.meter):
        await turn.tell_now(tr("I'm recording your episode. It takes a moment."))
    try:
        path = await synthesiser.episode(episode.cues, turn.meter)
    except BackendFailed:
        raise BackendFailed(tr("The audio failed part-way. Ask again soon: what was recorded is kept.")) from None
    turn.write(events.append, "content_served", content="episode", modality="listening")
    turn.write(events.append, "exposure", items=sorted(episode.items), modality="listening")
    turn.say(how_to_use, audio=str(path), title=episode.title, role="teaching")
    turn.say(styled("quote", episode.transcript), buttons, role="teaching", long=True)


def prepare(turn: Turn, episode: Episode) -> None:
    """Have it in the cache before it is asked for."""

    async def record() -> None:
        with suppress(BackendFailed):
            await turn.services.speech.synthesiser.episode(episode.cues, turn.meter)

    turn.in_background("episode", record)
