"""The connection to an OpenAI-compatible server, and its failures in words that name the setting."""

import asyncio
import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.errors import AuthFailed, BackendFailed, QuotaExceeded

if TYPE_CHECKING:
    from openai import AsyncOpenAI


class Endpoint:
    def __init__(self, key: str, url: str) -> None:
        self._key, self.url = key, url or "https://api.openai.com/v1"
        self._client: AsyncOpenAI | None = None

    async def client(self) -> "AsyncOpenAI":
        if self._client is None:
            # The import takes a second, which no other learner should wait for.
            await asyncio.to_thread(importlib.import_module, "openai.resources")
            import openai

            self._client = self._client or openai.AsyncOpenAI(
                api_key=self._key or "none", base_url=self.url, max_retries=0
            )
        return self._client

    async def close(self) -> None:
        if self._client:
            await self._client.close()


class RequestRefused(BackendFailed):
    """The server is up, but does not take this kind of request."""


@contextmanager
def translated_errors(model_setting: str) -> Iterator[None]:
    """The server's own words are left out, as they may quote the key or the learner."""
    import openai

    try:
        yield
    except (openai.AuthenticationError, openai.PermissionDeniedError):
        raise AuthFailed("The model server refused the key. Check OPENAI_API_KEY.") from None
    except openai.NotFoundError:
        raise AuthFailed(f"The server has no such model or path. Check {model_setting} and OPENAI_BASE_URL.") from None
    except openai.RateLimitError as error:
        if error.code == "insufficient_quota":
            raise QuotaExceeded("The account behind OPENAI_API_KEY has no quota left.") from None
        raise BackendFailed("The model server is limiting requests (429).") from None
    except openai.APIStatusError as error:
        refused = error.status_code in (400, 422, 501) or "tool" in str(error)
        raise (RequestRefused if refused else BackendFailed)(
            f"The model server answered {error.status_code}.", said=str(error)
        ) from None
    except openai.APIConnectionError:
        raise BackendFailed("The model server cannot be reached. Check OPENAI_BASE_URL.") from None
    except (openai.OpenAIError, AttributeError, IndexError, TypeError, ValueError):
        raise BackendFailed("The model server's reply was malformed.") from None
