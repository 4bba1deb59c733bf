"""Model-written right answers and mistakes, whose writer saw neither the patterns nor the rules."""

import csv
from pathlib import Path

from benchmarks.common import lexicon, share
from bot.tasks.forms import step_task
from engine.checking.findings import apply
from engine.content import library
from engine.content.patterns import normalise
from engine.lexicon.script import to_simplified
from engine.practice.evaluation import Evaluation, Said, Target, evaluate


def target_of(row: dict[str, str]) -> Target:
    if row["kind"] == "grammar":
        point = library.grammar()[row["card"]]
        drill = [*point.substitutions, point.dialogue][int(row["step"])]
        return Target(answer=drill.answer, accept=drill.accept, grammar=point.id)
    card = library.scenarios()[row["card"]]
    return step_task(
        card, card.step(row["step"]), {name: values[0] for name, values in card.variations.items()}, ""
    ).target


def judged(name: str) -> list[tuple[dict[str, str], Evaluation]]:
    with (Path(__file__).parent / "blind" / name).open(encoding="utf-8", newline="") as file:
        return [
            (row, evaluate(lexicon(), Said(row["answer"]), target_of(row)))
            for row in csv.DictReader(file, delimiter="\t")
        ]


def has_right_claim(row: dict[str, str], result: Evaluation) -> bool:
    """Making the claimed changes gives the writer's correction, or another answer that the task lists in full."""
    fixed = to_simplified(lexicon(), apply(row["answer"], result.findings))
    return bool(result.findings) and (
        normalise(fixed) == normalise(row["corrected"]) or target_of(row).accepts_exactly(fixed)
    )


def main() -> None:
    right = judged("right.tsv")
    mistakes = judged("mistakes.tsv")
    for name, part in (("first half, read in development", slice(200)), ("second half, unread", slice(200, None))):
        print(name)
        print("  right answers accepted", share(result.outcome == "right" for _, result in right[part]), end=", ")
        print("called wrong", share(result.outcome == "wrong" for _, result in right[part]), end=", ")
        print("given a suggestion", share(result.findings for _, result in right[part]))
        print("  mistakes with the right claim", share(has_right_claim(*pair) for pair in mistakes[part]), end=", ")
        print(
            "as a correction",
            share(has_right_claim(row, result) and result.outcome == "wrong" for row, result in mistakes[part]),
            end=", ",
        )
        print(
            "passed without remark",
            share(result.outcome == "right" and not result.findings for _, result in mistakes[part]),
        )


if __name__ == "__main__":
    main()
