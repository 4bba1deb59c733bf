import pytest
from hypothesis import HealthCheck, settings

from engine.lexicon.compiled import open_lexicon
from tests.loopback.model import ModelServer
from tests.loopback.speech import SpeechServer
from tests.loopback.telegram import BotApi
from tests.support.bot import running, telegram_settings
from tests.support.chat import Chat, make_app
from tests.support.data import CACHE

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("quick"), derandomize=False, max_examples=5000)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def lexicon():
    return open_lexicon(CACHE)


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
