"""Pinyin in context, HSK readings and segmentation, against published answer keys."""

import re
import sys
import unicodedata
from itertools import accumulate

from benchmarks.common import lexicon, rows, share
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse

_TONES = "[\u0304\u0301\u030c\u0300]"


def _letters(marked: str) -> str:
    return re.sub("[^a-z\u0300-\u036f]", "", unicodedata.normalize("NFD", marked.lower()))


def agrees(text: str, syllables: list[str], key: str) -> bool:
    """The tones of 一 and 不 are left out, as keys differ on writing their sandhi."""
    parts = [
        f"{pinyin.base(s)}{_TONES}?"
        if pinyin.base(s) in ("yi", "bu") and c in "一不"
        else re.escape(_letters(pinyin.mark(s)))
        for c, s in zip(text.ljust(len(syllables)), syllables, strict=False)
    ]
    return re.fullmatch("".join(parts), _letters(key)) is not None


def sentence_agrees(sentence: str, key: str) -> bool:
    tokens = [token for token in analyse(lexicon(), sentence) if token.reading or token.text.isalpha()]
    syllables = [s for token in tokens for s in token.reading.split() or token.text.lower()]
    return agrees(
        "".join(t.simplified if t.word else "一" * len(t.reading.split() or t.text) for t in tokens), syllables, key
    )


def word_agrees(hanzi: str, keys: list[str]) -> bool:
    word = lexicon().get(hanzi)
    return word is not None and any(agrees(hanzi, word.pinyin.split(), key) for key in keys)


def listed_readings(name: str) -> dict[str, list[str]]:
    listed: dict[str, list[str]] = {}
    for row in rows(f"text/{name}/words.tsv"):
        if row["level"] in ("1", "2", "3") and row["word"].isalpha():
            listed.setdefault(row["word"], []).extend(re.split(r"[/|]", row["pinyin"]))
    return listed


def _spans(words: list[str]) -> set[tuple[int, int]]:
    ends = list(accumulate(map(len, words)))
    return set(zip([0, *ends], ends, strict=False))


def main(show_misses: bool) -> None:
    sentences = rows("text/nc-ud-chinese-beginner/sentences.tsv")
    for name, part in (
        ("all", sentences),
        ("the half read in development", sentences[::2]),
        ("the unread half", sentences[1::2]),
    ):
        print(
            f"Sentences with a key, wholly right ({name}):",
            share(sentence_agrees(r["sentence"], r["pinyin"]) for r in part if r["pinyin"]),
        )
    for name in ("hsk-2025-reference", "hsk-2021-reference"):
        print(f"HSK 1-3 readings, {name}:", share(word_agrees(*pair) for pair in listed_readings(name).items()))
    polyphones = []
    for row in rows("text/cpp-polyphones/polyphones.tsv")[1::2]:
        token = next(t for t in analyse(lexicon(), row["sentence"]) if t.start <= int(row["index"]) < t.end)
        polyphones.append(
            token.reading.split()[int(row["index"]) - token.start :][:1] == [row["pinyin"].replace("u:", "v")]
        )
    print("CPP polyphones, the half that was not trained on:", share(polyphones))
    cuts = [
        (_spans(r["words"].split()), _spans([t.text for t in analyse(lexicon(), r["sentence"])]))
        for r in rows("text/ud-chinese-cfl/segmented.tsv")
    ]
    print("UD Chinese-CFL words found:", share(span in ours for key, ours in cuts for span in key))
    for row in sentences[::2] if show_misses else ():
        if not sentence_agrees(row["sentence"], row["pinyin"]):
            print(
                " ".join(t.text + t.reading.replace(" ", "") for t in analyse(lexicon(), row["sentence"])),
                "|",
                row["pinyin"],
            )


if __name__ == "__main__":
    main("--misses" in sys.argv)
