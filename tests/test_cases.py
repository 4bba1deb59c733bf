"""The model-written cases in `cases`, each of which stands for a kind of fault."""

import json
import re
from pathlib import Path

import pytest

from bot.activities.tasks.card import CardTask
from engine.lexicon.analysis import analyse
from engine.lexicon.sandhi import speak
from engine.scheduling import cards

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def of_kind(kind):
    return pytest.mark.parametrize("case", [pytest.param(one, id=one["id"]) for one in CASES if one["kind"] == kind])


def check(case, text):
    assert re.search(case.get("has", ""), text), text
    assert "lacks" not in case or not re.search(case["lacks"], text), text


@of_kind("chat")
async def test_chat(chat, case):
    for text in case.get("before", []):
        await chat.say(text)
    check(case, (await chat.say(case["send"])).text)


@of_kind("answer")
async def test_answer(chat, case):
    await chat.say(f"/add {case['add']}")
    [card] = cards.select(chat.record)
    await chat.put(CardTask(item=card.item, kind="word"))
    check(case, (await chat.say(case["answer"])).text)


@of_kind("spoken")
def test_spoken(lexicon, case):
    check(case, " ".join(syllable.numbered for syllable in speak(analyse(lexicon, case["text"]))))
