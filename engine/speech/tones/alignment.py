"""Find the known syllables in a recording: a left-to-right HMM with optional silence between them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from engine.lexicon import pinyin
from engine.lexicon.contrasts import sounds_of
from engine.speech.tones.features import VOICED, Array, Span, Track

INITIAL_STATES = 2
FINAL_STATES = 3
SILENCE = 0


_INITIALS = sorted({sounds_of(s)[0] for s in pinyin.PARTS} - {""})
_FINALS = sorted({sounds_of(s)[1] for s in pinyin.PARTS})
STATES = 1 + len(_INITIALS) * INITIAL_STATES + len(_FINALS) * FINAL_STATES


def _states_of(initials: Iterable[str]) -> Array:
    """A mask over all the states."""
    mask = np.zeros(STATES, dtype=bool)
    for initial in initials:
        first = 1 + _INITIALS.index(initial) * INITIAL_STATES
        mask[first : first + INITIAL_STATES] = True
    return mask


_IS_INITIAL = _states_of(_INITIALS)
_IS_VOICELESS = _states_of(initial for initial in _INITIALS if initial not in "mnlryw")


def _guided(scores: Array, track: Track) -> Array:
    """Left alone, self-training lets silence and the initials swallow the vowel, and the tone with it."""
    voice = (track.voicing >= VOICED) * np.clip(1 + (track.loudness + 12) / 22, 0, 1)
    guided = scores - 0.8 * _IS_INITIAL - 3 * voice[:, None] * _IS_VOICELESS
    guided[:, SILENCE] -= 1 + 6 * voice
    return np.asarray(guided)


def syllable_states(syllable: str) -> list[int]:
    initial, final = sounds_of(pinyin.base(syllable))
    first = 1 + len(_INITIALS) * INITIAL_STATES + _FINALS.index(final) * FINAL_STATES
    opening = [1 + _INITIALS.index(initial) * INITIAL_STATES + i for i in range(INITIAL_STATES)] if initial else []
    return opening + list(range(first, first + FINAL_STATES))


class Alignment(NamedTuple):
    """Where a phrase's syllables lie in a recording."""

    states: Array
    spans: list[Span]


def align(scores: Array, track: Track, syllables: Sequence[str]) -> Alignment | None:
    """The best path through `scores` (frames, STATES), or None if the recording is too short to hold it."""
    chain = [SILENCE]
    bounds = []
    for syllable in syllables:
        states = syllable_states(syllable)
        bounds.append((len(chain), len(chain) + len(states) - FINAL_STATES, len(chain) + len(states)))
        chain += [*states, SILENCE]
    path = _viterbi(_guided(scores, track)[:, chain], np.array(chain) == SILENCE)
    if path is None:
        return None
    spans = [Span(*(int(frame) for frame in np.searchsorted(path, bound))) for bound in bounds]
    return Alignment(np.array(chain)[path], spans)


def _viterbi(scores: Array, optional: Array) -> Array | None:
    frames, size = scores.shape
    skip_cost = np.where(optional[1:-1], 0, -np.inf)
    best = np.full(size, -np.inf)
    best[:2] = scores[0, :2]
    options = np.full((3, size), -np.inf)
    moves = np.zeros((frames, size), dtype=np.int8)
    for frame in range(1, frames):
        options[0] = best
        options[1, 1:] = best[:-1]
        options[2, 2:] = best[:-2] + skip_cost
        moves[frame] = options.argmax(axis=0)
        best = options.max(axis=0) + scores[frame]
    state = size - 2 + int(best[-2:].argmax())
    if not np.isfinite(best[state]):
        return None
    path = np.empty(frames, dtype=np.int64)
    for frame in range(frames - 1, -1, -1):
        path[frame] = state
        state -= int(moves[frame, state])
    return path
