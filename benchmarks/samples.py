"""Write out what learners are shown, for someone to read afresh: corrections, grammar, recasts and word cards."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.common import lexicon, rows
from bot.features.lesson import notes
from bot.views import claims
from bot.views.chinese import Display
from bot.views.words import teaching_card
from engine.checking import english, mandarin
from engine.content import confusables, library
from engine.lexicon.traditional import in_traditional

RECASTS = 200
CARDS_A_LEVEL = 50


def in_both_scripts(text: str) -> str:
    return f"{text}\n  Traditional: {in_traditional(lexicon(), text)}"


def corrections(display: Display) -> Iterator[str]:
    """One for each different explanation."""
    seen = set()
    for rule in mandarin.rule_book().rules:
        wrong, _ = rule.wrong[0]
        for finding in mandarin.check(lexicon(), wrong):
            if (rule.family, rule.why) not in seen:
                yield in_both_scripts(f"{wrong} → {claims.marked(display, finding)}")
            seen.add((rule.family, rule.why))


def grammar(display: Display) -> Iterator[str]:
    for point in library.grammar().values():
        parts = [
            *map(display.inline, (point.form, point.explain, point.contrast.why)),
            display.short(point.example.text),
        ]
        yield in_both_scripts(" | ".join(parts))
    for note in confusables.notes():
        yield in_both_scripts(display.inline(note.says))


def recasts(rng: Random) -> list[str]:
    turns = [
        row["utterance"] for row in (*rows("text/eracond/learner.tsv"), *rows("text/ud-english-eslspok/spoken.tsv"))
    ]
    turns += [row["sentence"] for row in rows("text/nc-jfleg/learner.tsv")]
    found = []
    for turn in turns:
        errors = english.audible([finding for finding in english.check(turn) if finding.is_correction])
        for error in errors:
            wrong, right = notes.around(turn, error, errors)
            found.append(f'Learner: {turn}\n  Tutor: "{right}", not "{wrong}".')
    return rng.sample(found, min(RECASTS, len(found)))


def cards(display: Display, rng: Random) -> Iterator[str]:
    for level in range(1, 7):
        for word in rng.sample(lexicon().level(level), CARDS_A_LEVEL):
            card = " | ".join(teaching_card(display, word)).replace("\n", " | ")
            examples = " ".join(line.text for line in lexicon().examples(word.hanzi)[:1])
            yield f"{card}\n  Traditional: {word.traditional} {in_traditional(lexicon(), examples)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    shown = Display(lexicon(), with_pinyin=True)
    samples = {
        "corrections": corrections(shown),
        "grammar": grammar(shown),
        "recasts": recasts(Random(arguments.seed)),
        "cards": cards(shown, Random(arguments.seed)),
    }
    for name, items in samples.items():
        numbered = [f"{number}. {item}" for number, item in enumerate(items, 1)]
        (arguments.folder / f"{name}.txt").write_text("\n".join(numbered), encoding="utf-8")
        print(name, len(numbered))
