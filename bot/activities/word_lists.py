"""A button that adds a few words to the reviews."""

import json
from collections.abc import Sequence

from bot.kernel.turn import Turn
from engine.errors import NotFound
from engine.ids import digest
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.store import cache
from engine.wording import tr, tr_count


def add_button(turn: Turn, words: Sequence[Word]) -> str:
    """Keep the words, and give the data of a button that adds them."""
    body = json.dumps(words, ensure_ascii=False)
    key = f"words-{digest(body)}"
    turn.write(cache.put, "exercise", key, body)
    return f"/addall {key}"


async def add_kept(turn: Turn, key: str) -> None:
    body = cache.get(turn.record, "exercise", key) if key.startswith("words-") else None
    if body is None:
        raise NotFound(tr("That list is no longer here."))
    add_new(turn, [Word(*fields) for fields in json.loads(body)])


def add_new(turn: Turn, words: Sequence[Word]) -> None:
    new = [word for word in words if not cards.get(turn.record, word.id)]
    for word in new:
        turn.write(reviews.add, word)
    if new:
        turn.say(tr_count("Added {count} word to your reviews.", "Added {count} words to your reviews.", len(new)))
    else:
        turn.say(tr("They are already in your reviews."))
