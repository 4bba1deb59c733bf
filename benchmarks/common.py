"""What the benchmarks share. `YIDIAN_TEST_DATA` names the folder of public corpora and recordings."""

import csv
import os
import statistics
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import platformdirs

from engine.lexicon.compiled import open_lexicon
from engine.lexicon.lexicon import Lexicon

CACHE = platformdirs.user_cache_path("yidian-dev")


def data(name: str) -> Path:
    folder = os.environ.get("YIDIAN_TEST_DATA")
    if not folder:
        raise SystemExit("Set YIDIAN_TEST_DATA to the folder of corpora; docs/benchmarks.md lists them.")
    return Path(folder) / name


def rows(name: str) -> list[dict[str, str]]:
    with data(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def lexicon() -> Lexicon:
    return open_lexicon(CACHE)


def share(flags: Iterable[object]) -> str:
    values = [bool(flag) for flag in flags]
    return f"{100 * sum(values) / max(len(values), 1):.1f}% ({sum(values)}/{len(values)})"


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def p95(values: list[float]) -> float:
    return sorted(values)[int(0.95 * (len(values) - 1))]


def spread(seconds: list[float]) -> str:
    return f"median {1000 * statistics.median(seconds):.2f} ms, p95 {1000 * p95(seconds):.2f} ms"
