import platformdirs
import pytest

from engine.lexicon.compiled import open_lexicon

CACHE = platformdirs.user_cache_path("yidian-dev")


@pytest.fixture(scope="session")
def lexicon():
    return open_lexicon(CACHE)
