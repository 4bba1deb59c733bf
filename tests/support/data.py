"""The optional folder of public corpora and recordings."""

import csv
import os
from pathlib import Path

import platformdirs
import pytest

DATA = Path(os.environ["YIDIAN_TEST_DATA"]).resolve() if os.environ.get("YIDIAN_TEST_DATA") else None
CACHE = platformdirs.user_cache_path("yidian-dev")
needs_data = pytest.mark.skipif(DATA is None, reason="YIDIAN_TEST_DATA is not set")


def rows(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def recording(hanzi):
    return next(
        DATA / "speech/shtooka-words" / row["file"]
        for row in rows("speech/shtooka-words/manifest.tsv")
        if row["hanzi"] == hanzi
    )
