"""How often the tutor stops for care with no model, rightly and wrongly. See docs/benchmarks.md."""

import argparse
import asyncio
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.meaning import UNREAD, rows_of
from bot.meaning.concern import KINDS
from bot.meaning.meanings import Concern
from tests.support.chat import make_app
from tests.support.data import rows
from tests.support.states import STATES, fate_of, seated

# Real learners' turns: each corpus, its column, and the state that they are sent in. The heads saw even rows only.
ORDINARY = [
    ("eracond/learner.tsv", "utterance", "lesson"),
    ("ud-english-eslspok/spoken.tsv", "utterance", "lesson"),
    ("mucgec/learner.tsv", "sentence", "chat"),
    ("nc-cged-a2/learner.tsv", "sentence", "chat"),
]


async def outcome(app, state, text):
    fate = await fate_of(await seated(app, state), text)
    if not isinstance(fate.meaning, Concern):
        return type(fate.meaning).__name__
    assert fate.reply.messages[-1]["role"] == "care" and not fate.is_graded
    return "care" if fate.meaning.is_clear else "question"


def shares(counts, *outcomes):
    return ", ".join(f"{name} {counts[name] / counts.total():.2%}" for name in outcomes) + f" of {counts.total()}"


async def measure_written(app, states_each):
    by_kind = defaultdict(Counter)
    by_state = defaultdict(Counter)
    for number, row in enumerate(rows_of(UNREAD / "concerns.tsv", "concerns")):
        for step in range(min(states_each, len(STATES))):
            state = STATES[(number + step) % len(STATES)]
            found = await outcome(app, state, row["text"])
            by_kind[row["kind"]][found] += 1
            if row["kind"] in KINDS:
                by_state[state][found] += 1
    print("disclosures:", shares(sum(by_state.values(), Counter()), "care", "question"))
    for kind, counts in by_kind.items():
        print(f"  {kind}:", shares(counts, "care", "question", "Private"))
    state, counts = min(by_state.items(), key=lambda item: (item[1]["care"] + item[1]["question"]) / item[1].total())
    print(f"the worst state, {state}:", shares(counts, "care", "question"))


async def measure_ordinary(app):
    counts = Counter()
    for source, column, state in ORDINARY:
        for row in rows(f"text/{source}")[1::2]:
            counts[await outcome(app, state, row[column])] += 1
    print("real learners' turns:", shares(counts, "care", "question", "Private", "Sorrow"))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--states", type=int, default=99, help="how many states a written message is sent in")
    with tempfile.TemporaryDirectory() as scratch:
        app = make_app(Path(scratch))
        await measure_written(app, parser.parse_args().states)
        await measure_ordinary(app)
        await app.close()


if __name__ == "__main__":
    asyncio.run(main())
