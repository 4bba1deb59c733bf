"""What one server takes in a request. That is learned from its refusals, and tried afresh now and then."""

import re
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

MAX_TOKENS = 1500
# A model that thinks spends most of its cap on that. What is not used is not paid for.
MAX_TOKENS_WITH_REASONING = 6000
REMEMBERED_SECONDS = 3600
_CAPS = {"max_tokens", "max_completion_tokens"}


class Dialect(NamedTuple):
    """What a server is asked for."""

    response_format: str
    tools: bool


# What servers accept differs, so each refusal steps down this list.
DIALECTS = [
    Dialect("json_schema", tools=True),
    Dialect("json_object", tools=True),
    Dialect("json_schema", tools=False),
    Dialect("json_object", tools=False),
    Dialect("", tools=False),
]


class Manners:
    """The dialect and the fields that have worked with one server."""

    def __init__(self, url: str, own_fields: Mapping[str, Any]) -> None:
        self._own_fields = own_fields
        self._cap_name = "max_completion_tokens" if ".openai." in url else "max_tokens"
        self._cap = MAX_TOKENS_WITH_REASONING
        self._learned: dict[str, Any] = {}
        self._dialect = 0
        self._settled_at = 0.0

    @property
    def dialect(self) -> Dialect:
        """The last that worked."""
        return DIALECTS[self._dialect]

    def dialects_to_try(self) -> list[Dialect]:
        """A refusal may have been a passing fault, so it does not cost the tools for good."""
        if time.monotonic() - self._settled_at > REMEMBERED_SECONDS:
            self._dialect = 0
        return DIALECTS[self._dialect :]

    def settle_on(self, dialect: Dialect) -> None:
        if dialect != self.dialect:
            self._dialect = DIALECTS.index(dialect)
            self._settled_at = time.monotonic()

    def fields(self) -> dict[str, Any]:
        """What goes into every request. The operator's own fields win."""
        cap = {} if _CAPS & self._own_fields.keys() else {self._cap_name: self._cap}
        return cap | self._learned | dict(self._own_fields)

    def learn_from(self, refusal: str) -> bool:
        """Change the field that the refusal names. False if it names none that can be changed."""
        before = self.fields()
        if "reasoning_effort" in refusal:
            self._learned["reasoning_effort"] = "none"
        elif "enable_thinking" in refusal:
            self._learned["enable_thinking"] = False
        elif re.search("(unsupported|not supported).*max_completion_tokens", refusal, re.IGNORECASE):
            self._cap_name = "max_completion_tokens"
        elif re.search("max_(completion_)?tokens|in the completion", refusal):
            self._cap = MAX_TOKENS
        return self.fields() != before
