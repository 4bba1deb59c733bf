"""Ten days of study, with the replies that a model wrote with no sight of the guards or the code."""

import re

import pytest

from tests.support.days import DAYS, live_through
from tests.support.replays import MISSING, play_from


def letters(text):
    return [character for character in re.sub(r" \([^()]+\)|\[[A-Z]+[^\]]*\]", "", text) if character.isalnum()]


def is_within(text, shown):
    """Pinyin may have been put in between."""
    rest = iter(letters(shown))
    return all(character in rest for character in letters(text))


@pytest.mark.parametrize("name", DAYS)
async def test_good_answers_are_accepted_and_shown(new_app, model, name):
    calls, waiting = play_from(model, name)
    chat = await live_through(new_app(**model.settings), name)
    assert not any(waiting.values()), "The day no longer makes the calls that were recorded."
    assert [call.task for call in calls if call.reply == MISSING] == []
    assert {call.task for call in calls if call.is_retry} <= {"story", "phrase"}
    for call in calls:
        if isinstance(call.reply, str):
            assert any(is_within(call.reply, reply.text) for _, reply in chat.log), call.reply
