"""False alarms, precision and recall of the two checkers.

Rules are written from the `dev` half and measured on `test`.
"""

import argparse
import re
import zlib
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial

from benchmarks.common import lexicon, rows, share, spread, timed
from engine.checking import english, mandarin
from engine.checking.findings import Finding, corrected
from engine.lexicon.script import to_simplified

Check = Callable[[str], list[Finding]]


def half(name: str, key: Callable[[dict[str, str]], str], which: str) -> list[dict[str, str]]:
    return [row for row in rows(f"text/{name}") if ("dev", "test")[zlib.crc32(key(row).encode()) % 2] == which]


def bare(text: str) -> str:
    return to_simplified(lexicon(), text).rstrip("。！？.!?，, ")


def verified(check: Check, text: str) -> list[Finding]:
    return [finding for finding in check(text) if finding.is_correction]


def touches(finding: Finding, text: str, fixed: str) -> bool:
    edits = [op for op in SequenceMatcher(None, text, fixed, autojunk=False).get_opcodes() if op[0] != "equal"]
    return any(start <= finding.end and finding.start <= end for _, start, end, _, _ in edits)


def false_alarms(name: str, check: Check, texts: list[str]) -> None:
    print(f"{name}: verified claim on {share(verified(check, bare(text)) for text in texts)} of right sentences")


def errors(name: str, check: Check, pairs: list[tuple[str, list[str]]]) -> None:
    found = [(text, fixes, verified(check, text)) for text, fixes in pairs]
    placed = [[any(touches(f, text, fix) for fix in fixes) for f in findings] for text, fixes, findings in found]
    wrong = [hits for (text, fixes, _), hits in zip(found, placed, strict=True) if text not in fixes]
    print(f"{name}: flagged {share(wrong)}, at a corrected place (recall) {share(map(any, wrong))}")
    doubted = (
        any(touches(f, text, fix) for f in check(text) for fix in fixes) for text, fixes in pairs if text not in fixes
    )
    print(f"  recall with suggestions {share(doubted)}", end=",")
    print(f" precision by place {share(hit for hits in placed for hit in hits)}", end=", ")
    print(f"whole sentence as corrected {share(corrected(t, f) in fixes for t, fixes, f in found if f)}")


def chinese(which: str) -> None:
    check = partial(mandarin.check, lexicon())
    right = [row["chinese"] for row in half("tatoeba/sentences.tsv", lambda row: row["chinese"], which)]
    false_alarms("tatoeba", check, right)
    beginner = half("nc-ud-chinese-beginner/sentences.tsv", lambda row: row["sentence"], which)
    false_alarms("ud-chinese-beginner", check, [row["sentence"] for row in beginner])
    cged = half("nc-cged-a2/learner.tsv", lambda row: row["id"].rsplit("-", 1)[0], which)
    false_alarms("cged-a2 corrections", check, [row["correction"] for row in cged])
    errors("cged-a2", check, [(bare(row["sentence"]), [bare(row["correction"])]) for row in cged])
    mucgec = half("mucgec/learner.tsv", lambda row: row["id"], which)
    errors(
        "mucgec",
        check,
        [(bare(row["sentence"]), [bare(c) for c in row["corrections"].split(" ||| ")]) for row in mucgec],
    )
    print("one check:", spread([timed(partial(check, row["sentence"])) for row in cged]))


def _words(text: str) -> list[str]:
    """Apostrophes are ignored: putting one back is no catch, and no accusation."""
    return re.findall(r"\w+", re.sub("['’]", "", text.lower()))


def _is_changed(text: str) -> bool:
    return _words(corrected(text, english.check(text))) != _words(text)


def english_turns(which: str) -> None:
    turns = half("eracond/learner.tsv", lambda row: row["utterance"], which)
    wrong = [row for row in turns if _words(row["utterance"]) != _words(row["correction"])]
    right = [row["utterance"] for row in turns if row not in wrong]
    flagged = share(_is_changed(row["utterance"]) for row in wrong)
    print(f"eracond: changes words in {flagged} of corrected turns, {share(map(_is_changed, right))} of the others")
    errors("eracond", english.check, [(row["utterance"].lower(), [row["correction"].lower()]) for row in turns])
    false_alarms(
        "tatoeba English",
        english.check,
        [r["english"] for r in half("tatoeba/sentences.tsv", lambda r: r["chinese"], which)],
    )
    print("one check:", spread([timed(partial(english.check, row["utterance"])) for row in turns]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    parser.add_argument("--lang", choices=["zh", "en"], nargs="+", default=["zh", "en"])
    args = parser.parse_args()
    for language in args.lang:
        (chinese if language == "zh" else english_turns)(args.half)
