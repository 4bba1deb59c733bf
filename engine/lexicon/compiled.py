"""Find the compiled lexicon in the cache, and build it when its sources have changed."""

import hashlib
import sqlite3
import subprocess
import sys
from pathlib import Path

from engine.errors import BackendFailed
from engine.lexicon import sources
from engine.lexicon.lexicon import Lexicon

_HERE = Path(__file__).parent


def _fingerprint() -> str:
    digest = hashlib.sha256(repr(sources.package_sizes()).encode())
    code = [_HERE / f"{name}.py" for name in ("build", "entries", "senses", "sources", "words")]
    for path in (*sources.own_files(), *code):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def open_lexicon(cache_dir: Path) -> Lexicon:
    path = cache_dir / f"lexicon-{_fingerprint()}.db"
    if not _is_whole(path):
        cache_dir.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "engine.lexicon.build", str(path.resolve())]
        built = subprocess.run(command, cwd=_HERE.parent.parent, stdin=subprocess.DEVNULL, stdout=2, check=False)
        if built.returncode:
            raise BackendFailed(
                f"Could not write the dictionary to {cache_dir}. Check YIDIAN_CACHE_DIR and the free space."
            )
    return Lexicon(path)


def _is_whole(path: Path) -> bool:
    if not path.exists():
        return False
    lexicon = Lexicon(path)
    try:
        return bool(lexicon.examples("我"))
    except sqlite3.DatabaseError:
        return False
    finally:
        lexicon.close()
