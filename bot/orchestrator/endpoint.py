"""The connection to an OpenAI-compatible server, and its failures in words that name the setting."""

import importlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from engine.errors import AuthFailed, BackendFailed, QuotaExceeded
from engine.proxy import NO_PROXY, Proxy
from engine.worker import in_thread

if TYPE_CHECKING:
    from openai import AsyncOpenAI

# What providers say in a 400, a 403 or a 404 that is not what its status suggests.
_ON_THE_PROMPT = re.compile(
    "Content Exists Risk|data_?inspection_?failed|content.?(filter|policy|management)|moderation"
    "|context.?(length|window|size)|too long",
    re.IGNORECASE,
)
_ON_THE_KEY = re.compile("API.key.(not.valid|invalid|expired)|valid API key", re.IGNORECASE)
_ON_THE_REGION = re.compile("country|region|territory|location is not", re.IGNORECASE)
_ON_THE_PARAMETERS = re.compile("No endpoints found that")


def sdk() -> Any:
    """The openai package. It takes a second to load, which a bot without a model need not pay."""
    import openai

    return openai


class Endpoint:
    """One server, and the client for it."""

    def __init__(self, key: str, url: str, proxy: Proxy = NO_PROXY) -> None:
        self._proxy = proxy
        self._key = key
        self.url = url or "https://api.openai.com/v1"
        self._client: AsyncOpenAI | None = None

    async def client(self) -> "AsyncOpenAI":
        if self._client is None:
            made = await in_thread(self._new_client)
            self._client = self._client or made
        return self._client

    def _new_client(self) -> "AsyncOpenAI":
        importlib.import_module("openai.resources")
        http = sdk().DefaultAsyncHttpxClient(**self._proxy.for_httpx(self.url))
        client = sdk().AsyncOpenAI(api_key=self._key or "none", base_url=self.url, max_retries=0, http_client=http)
        return cast("AsyncOpenAI", client)

    async def close(self) -> None:
        if self._client:
            await self._client.close()


class RequestRefused(BackendFailed):
    """The server is up, but does not take this kind of request."""


class PromptRefused(BackendFailed):
    """The server does not take this one prompt."""


@contextmanager
def translated_errors(model_setting: str) -> Iterator[None]:
    """The server's own words are left out, as they may quote the key or the learner."""
    openai = sdk()
    try:
        yield
    except openai.APIStatusError as error:
        raise _for_status(error.status_code, f"{error.code} {error}", model_setting) from None
    except openai.APIConnectionError:
        raise BackendFailed("The model server cannot be reached. Check OPENAI_BASE_URL and YIDIAN_PROXY.") from None
    except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
        if _ON_THE_PROMPT.search(str(error)):
            raise PromptRefused("The model server refused the prompt.") from None
        raise BackendFailed("The model server's reply was malformed.") from None


def _for_status(status: int, said: str, model_setting: str) -> BackendFailed:
    if status == 401 or _ON_THE_KEY.search(said):
        return AuthFailed("The model server refused the key. Check OPENAI_API_KEY.")
    if status == 402 or "insufficient_quota" in said:
        return QuotaExceeded("The account behind OPENAI_API_KEY has no balance or quota left.")
    if status == 429:
        return BackendFailed("The model server is limiting requests (429).")
    is_on_the_cap = re.search("max_(completion_)?tokens|in the completion", said) is not None
    if status == 413 or (_ON_THE_PROMPT.search(said) and not is_on_the_cap):
        return PromptRefused("The model server refused the prompt.")
    if status in (400, 403) and _ON_THE_REGION.search(said):
        advice = "Set OPENAI_BASE_URL to a provider that does, or YIDIAN_PROXY if your own route needs one."
        return AuthFailed(f"The model server does not serve this country or region. {advice}")
    if status == 403:
        return AuthFailed(f"The model server refused the key. Check OPENAI_API_KEY and {model_setting}.")
    if status == 404 and not _ON_THE_PARAMETERS.search(said):
        return AuthFailed(f"The server has no such model or path. Check {model_setting} and OPENAI_BASE_URL.")
    is_on_the_form = status in (400, 404, 422, 501) or "tool" in said
    return (RequestRefused if is_on_the_form else BackendFailed)(f"The model server answered {status}.")
