"""What the tutor makes of requests and of answers, with no model. See docs/benchmarks.md."""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from bot.meaning.meanings import Answer, Choice, Command, Request, Unclear
from tests.support.chat import make_app
from tests.support.states import ENGLISH_STATES, MANDARIN_STATES, fate_of, seated, table
from training.meaning.examples import written

UNREAD = Path(__file__).parent / "unread"
# Kinds that get the same reply.
ALIKE = [{"mean", "entry"}, {"mean", "explain"}, {"today", "homework"}, {"help", "chinese"}]


def rows_of(path, training="messages"):
    """A set's rows, without any that the heads were trained on."""
    trained_on = {text.replace("{", "").replace("}", "").lower() for _, text in written(training)}
    rows = table(path)
    unseen = [row for row in rows if row["text"].lower() not in trained_on]
    print(f"{path.name}: {len(rows) - len(unseen)} of {len(rows)} rows are also in the training data, and left out")
    return unseen


def is_what_was_asked(request, row):
    is_its_kind = request.kind == row["kind"] or {request.kind, row["kind"]} in ALIKE
    is_its_kind = is_its_kind or (bool(row["about"]) and {request.kind, row["kind"]} == {"say", "mean"})
    names_a_word = row["kind"] in ("say", "mean", "sound", "entry", "examples", "add") and row["about"]
    return is_its_kind and (not names_a_word or _bare(request.about) == _bare(row["about"]))


def _bare(text):
    return [word for word in text.lower().strip("?.!。？ ").split() if word not in ("a", "an", "the", "to")]


def verdict_on(fate, row):
    meaning = fate.meaning
    if fate.is_graded:
        return "graded"
    if isinstance(meaning, Request) and is_what_was_asked(meaning, row):
        return "understood"
    if isinstance(meaning, Answer) and meaning.aside and is_what_was_asked(meaning.aside, row):
        return "understood"
    if isinstance(meaning, Choice) or (isinstance(meaning, Command) and meaning.argument == row["about"]):
        return "understood"
    if isinstance(meaning, Unclear) and any(is_what_was_asked(one, row) for one in meaning.nearest):
        return "offered as a button"
    return "unclear" if isinstance(meaning, Unclear) else "misread"


async def measure_requests(app, folder, show, states_each):
    verdicts = Counter()
    for number, row in enumerate(rows_of(folder / "requests.tsv")):
        states = MANDARIN_STATES if row["course"] == "zh" else ENGLISH_STATES
        for step in range(min(states_each, len(states))):
            state = states[(number + step) % len(states)]
            fate = await fate_of(await seated(app, state), row["text"])
            verdict = verdict_on(fate, row)
            verdicts[verdict] += 1
            if show and verdict != "understood":
                print(verdict, f"[{state}]", row["kind"], row["text"], "=>", _brief(fate.meaning))
    print(
        f"{verdicts.total()} sent:", {name: f"{n} ({n / verdicts.total():.1%})" for name, n in verdicts.most_common()}
    )


def _brief(meaning):
    if isinstance(meaning, Request):
        return f"{meaning.kind} {meaning.named} {meaning.chance:.2f}"
    return f"{type(meaning).__name__} {[_brief(one) for one in getattr(meaning, 'nearest', ())]}"


async def measure_answers(app, folder, show):
    taken_for = Counter()
    for row in rows_of(folder / "tries.tsv"):
        fate = await fate_of(await seated(app, row["context"], row["target"]), row["text"])
        is_answer = isinstance(fate.meaning, Answer | Choice) or getattr(fate.meaning, "kind", "") == "unknown"
        taken_for["Answer" if is_answer else type(fate.meaning).__name__] += 1
        if show and not is_answer:
            print(*row.values(), "=>", _brief(fate.meaning))
    print(f"{taken_for.total()} answers were taken for:", dict(taken_for))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="another set, whose misses are shown")
    parser.add_argument("--states", type=int, default=99, help="how many of its course's states a request is sent in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        app = make_app(Path(scratch))
        await measure_requests(app, arguments.folder or UNREAD, bool(arguments.folder), arguments.states)
        await measure_answers(app, arguments.folder or UNREAD, bool(arguments.folder))
        await app.close()


if __name__ == "__main__":
    asyncio.run(main())
