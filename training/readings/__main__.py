"""Learn each character's reading from its context: `python -m training.readings FOLDER`. See docs/content.md."""

import csv
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import platformdirs
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from engine.lexicon import readings
from engine.lexicon.analysis import as_characters, cut_into_words, features_at, may_be_two_words
from engine.lexicon.compiled import open_lexicon
from engine.lexicon.lexicon import Lexicon

SENTENCES = Path(__file__).parent / "sentences"
LOOSENESS = 3.0
SMALLEST_WEIGHT = 0.06
# A character that stood inside a word says less about how it is read alone.
INSIDE_A_WORD = 0.25
FEWEST_OTHERWISE = 3
# The written sentences give rare readings far more than their share of everyday text.
HEAD_START = 0.7
# Where the course itself nearly never needs another reading, it takes much more to choose one.
LONG_HEAD_START = 2.0
NEARLY_ALWAYS = 0.99
_LABEL = re.compile(r"\[([a-z]+\d)\]")


class Labelled(NamedTuple):
    """A sentence, and the reading of the character at each of some places."""

    text: str
    labels: dict[int, str]


class Example(NamedTuple):
    """One use of a character."""

    features: list[str]
    reading: str
    weight: float


def written(names: str = "*") -> Iterator[Labelled]:
    """The model-written sentences, in which a reading follows its character: 还[huan2]."""
    for path in sorted(SENTENCES.glob(f"{names}.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            labels = {len(_LABEL.sub("", line[: found.start()])) - 1: found[1] for found in _LABEL.finditer(line)}
            yield Labelled(_LABEL.sub("", line), labels)


def from_cpp(folder: Path) -> Iterator[Labelled]:
    """Its even rows. The odd ones are left to measure on."""
    with (folder / "cpp-polyphones/polyphones.tsv").open(encoding="utf-8", newline="") as file:
        for row in list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[::2]:
            yield Labelled(row["sentence"], {int(row["index"]): row["pinyin"].replace("u:", "v")})


def examples_in(lexicon: Lexicon, sentences: list[Labelled]) -> dict[str, list[Example]]:
    found = defaultdict(list)
    for text, labels in sentences:
        tokens = cut_into_words(lexicon, text, {})
        for index, token in enumerate(tokens):
            for at in range(len(token.text)):
                reading = labels.get(token.start + at, "")
                if reading and lexicon.get(token.simplified[at], reading):
                    recut = [*tokens[:index], *as_characters(lexicon, token), *tokens[index + 1 :]]
                    weight = 1 if len(token.text) == 1 or may_be_two_words(lexicon, token) else INSIDE_A_WORD
                    found[token.simplified[at]].append(Example(features_at(recut, index + at), reading, weight))
    return found


def fitted(usual: str, examples: list[Example], head_start: float) -> dict[str, dict[str, float]]:
    """Each reading's weights. With no context at all, a character has its usual reading."""
    features, labels, weights = zip(*examples, Example(readings.features([], []), usual, 3), strict=True)
    counter = CountVectorizer(analyzer=list)
    model = LogisticRegression(C=LOOSENESS, fit_intercept=False, max_iter=500)
    model.fit(counter.fit_transform(features), labels, sample_weight=weights)
    rows = model.coef_ if len(model.classes_) > 2 else [0 * model.coef_[0], model.coef_[0]]
    names = counter.get_feature_names_out()
    rows[list(model.classes_).index(usual)][counter.vocabulary_["always"]] += head_start
    return {
        str(reading): {
            name: round(float(weight), 2)
            for name, weight in zip(names, row, strict=True)
            if abs(weight) >= SMALLEST_WEIGHT
        }
        for reading, row in zip(model.classes_, rows, strict=True)
    }


def main(folder: Path) -> None:
    lexicon = open_lexicon(platformdirs.user_cache_path("yidian"))
    lines = []
    in_the_course = examples_in(lexicon, list(written("course")))
    for character, examples in sorted(examples_in(lexicon, [*written(), *from_cpp(folder)]).items()):
        usual = lexicon.readings(character)[0].pinyin
        if sum(example.reading != usual for example in examples) >= FEWEST_OTHERWISE:
            are_usual = [example.reading == usual for example in in_the_course[character]]
            is_settled = len(are_usual) > 100 and fmean(are_usual) >= NEARLY_ALWAYS
            learned = fitted(usual, examples, LONG_HEAD_START if is_settled else HEAD_START)
            weights = json.dumps(learned, ensure_ascii=False, separators=(",", ":"))
            lines.append(f"{character}\t{weights}\n")
    readings.WEIGHTS.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
