import pytest
from hypothesis import HealthCheck, settings

from tests.loopback.model import ModelServer
from tests.loopback.speech import SpeechServer
from tests.loopback.telegram import BotApi
from tests.support.bot import running, telegram_settings
from tests.support.chat import Chat, make_app, shared_lexicon

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--all-content", action="store_true", help="play every drill and scenario, and not a sample")


def pytest_generate_tests(metafunc):
    """`played(name, keys, step)` takes keys at that step. Other tests check them all, without the chat."""
    if marker := metafunc.definition.get_closest_marker("played"):
        name, keys, step = marker.args
        metafunc.parametrize(name, list(keys)[:: 1 if metafunc.config.option.all_content else step])


@pytest.fixture(scope="session")
def lexicon():
    return shared_lexicon()


@pytest.fixture
async def new_app(tmp_path):
    made = []

    def make(**settings):
        made.append(make_app(tmp_path, **settings))
        return made[-1]

    yield make
    for app in made:
        await app.close()


@pytest.fixture
def chat(new_app):
    return Chat(new_app(yidian_admins="teacher"))


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def azure():
    async with SpeechServer() as server:
        yield server


@pytest.fixture
async def edge():
    async with SpeechServer() as server:
        yield server


@pytest.fixture
async def api():
    async with BotApi() as server:
        yield server


@pytest.fixture
async def phone(new_app, api):
    async with running(new_app(**telegram_settings(api)), api) as started:
        yield started
