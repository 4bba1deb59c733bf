"""Ten days of study, with the replies that a model wrote with no sight of the guards or the code."""

import re

import pytest

from tests.support.days import DAYS
from tests.support.replays import replay


def promised(reply):
    """What the learner must get to see of a proposal that was accepted."""
    texts = [*reply.get("messages", []), *reply.get("notes", []), reply.get("hint", ""), reply.get("note", "")]
    texts += [line["text"] for line in (*reply.get("examples", []), *filter(None, [reply.get("line")]))]
    return [*texts, reply.get("phrase", "").rstrip("。？！"), reply.get("definition", "")]


def letters(text):
    return [character for character in re.sub(r" \(\w+\)", "", text) if character.isalnum()]


def is_within(text, shown):
    """Pinyin may have been put in between."""
    rest = iter(letters(shown))
    return all(character in rest for character in letters(text))


@pytest.mark.parametrize("name", DAYS)
async def test_good_answers_are_accepted_and_shown(new_app, model, name):
    chat, calls = await replay(new_app(**model.settings), model, name)
    assert [call.schema for call in calls if call.was_rejected and call.schema != "StoryProposal"] == []
    assert not any(call.was_rejected and call.is_retry for call in calls)
    replies = [reply.text for _, reply in chat.log]
    # A day's last round may have been prepared for a tap that never came.
    rounds = [call for call in calls if call.schema == "RoundProposal"]
    for call in calls:
        if call in rounds[-1:]:
            continue
        for text in [] if call.was_rejected else promised(call.reply):
            assert any(is_within(text, reply) for reply in replies), text
