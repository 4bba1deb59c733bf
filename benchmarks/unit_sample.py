"""Write out random units as learners see them, for a fresh reader. See docs/benchmarks.md."""

import argparse
from random import Random

from benchmarks.common import lexicon
from engine.lexicon.orthography import romanise
from engine.path import texts, units

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    number = 0
    for unit_id in Random(arguments.seed).sample(list(units.files()), arguments.count):
        unit = units.unit(unit_id)
        print(f"\n## {unit.id}, HSK {unit.level}. Senses: {unit.senses}")
        for line in unit.lines:
            number += 1
            pinyin = romanise(texts.tokens_of(lexicon(), unit, line.split))
            print(f"{number}. {line.speaker or '-'}: {line.text} | {pinyin} | {line.english}")
