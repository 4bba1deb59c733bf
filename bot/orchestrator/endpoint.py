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


@contextmanager
def translated_errors(model_setting: str) -> Iterator[None]:
    """The server's own words are left out, as they may quote the key or the learner."""
    openai = sdk()
    try:
        yield
    except openai.AuthenticationError:
        raise AuthFailed("The model server refused the key. Check OPENAI_API_KEY.") from None
    except openai.PermissionDeniedError as error:
        if re.search("country|region|territory|location", f"{error.code} {error}", re.IGNORECASE):
            advice = "Set OPENAI_BASE_URL to a provider that does, or YIDIAN_PROXY if your own route needs one."
            raise AuthFailed(f"The model server does not serve this country or region. {advice}") from None
        raise AuthFailed(f"The model server refused the key. Check OPENAI_API_KEY and {model_setting}.") from None
    except openai.NotFoundError:
        raise AuthFailed(f"The server has no such model or path. Check {model_setting} and OPENAI_BASE_URL.") from None
    except openai.RateLimitError as error:
        if error.code == "insufficient_quota":
            raise QuotaExceeded("The account behind OPENAI_API_KEY has no quota left.") from None
        raise BackendFailed("The model server is limiting requests (429).") from None
    except openai.APIStatusError as error:
        if error.status_code == 402:
            raise QuotaExceeded("The account behind OPENAI_API_KEY has no balance or quota left.") from None
        refused = error.status_code in (400, 422, 501) or "tool" in str(error)
        failure = RequestRefused if refused else BackendFailed
        raise failure(f"The model server answered {error.status_code}.", said=str(error)) from None
    except openai.APIConnectionError:
        raise BackendFailed("The model server cannot be reached. Check OPENAI_BASE_URL and YIDIAN_PROXY.") from None
    except (openai.OpenAIError, AttributeError, IndexError, TypeError, ValueError):
        raise BackendFailed("The model server's reply was malformed.") from None
