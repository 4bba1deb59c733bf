"""What each provider takes in a request, and the plainer forms to try on a server that refuses it."""

import ipaddress
from collections.abc import Mapping
from itertools import product
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

Format = Literal["json_schema", "json_object", "text"]
FORMATS: tuple[Format, ...] = ("json_schema", "json_object", "text")
# A model that thinks spends most of its cap on that. What is not used is not paid for.
ROOMY_CAP = 6000
SMALL_CAP = 1500
OLLAMA_PORT = 11434
_CAP_FIELDS = ("max_tokens", "max_completion_tokens")
_LOCAL_SUFFIXES = (".local", ".lan", ".internal", ".localhost", ".home.arpa", ".ts.net")


class Form(NamedTuple):
    """How a request is put. Tools are never sent together with a format, as few servers take both."""

    format: Format = "json_schema"
    tools: bool = True
    cap_field: str = "max_tokens"
    cap: int = ROOMY_CAP
    streams: bool = True

    def plainer(self, has_schema: bool, has_tools: bool) -> list["Form"]:
        """The forms that differ in a part which the request uses, those that lose least first."""
        caps = [(self.cap_field, self.cap), *product(_CAP_FIELDS, (ROOMY_CAP,)), *product(_CAP_FIELDS, (SMALL_CAP,))]
        parts: list[list[Any]] = [
            list(dict.fromkeys([self.streams, False])),
            list(dict.fromkeys(caps)),
            list(dict.fromkeys([self.tools, False])) if has_tools else [self.tools],
            list(FORMATS[FORMATS.index(self.format) :]) if has_schema else [self.format],
        ]
        steps = sorted(product(*(range(len(part)) for part in parts)), key=sum)
        chosen = [[part[step] for part, step in zip(parts, one, strict=True)] for one in steps[1:]]
        return [Form(format, tools, field, cap, streams) for streams, (field, cap), tools, format in chosen]


class Provider(NamedTuple):
    """A kind of server."""

    form: Form = Form()
    # Sent with every request, unless the operator gives the same field.
    fields: Mapping[str, Any] = {}
    # It is the operator's own machine, which is slow and answers one request at a time.
    is_local: bool = False


_OPENAI = Provider(Form(cap_field="max_completion_tokens"))
_QWEN = Provider(Form(format="json_object"), {"enable_thinking": False})
BY_DOMAIN = {
    "openai.com": _OPENAI,
    "openai.azure.com": _OPENAI,
    "deepseek.com": Provider(Form(format="json_object")),
    "aliyuncs.com": _QWEN,
    "anthropic.com": Provider(Form(format="text")),
}


def provider_at(url: str) -> Provider:
    """Any other, such as Gemini, OpenRouter or Ollama, is first asked in the fullest form."""
    address = urlsplit(url)
    host = address.hostname or ""
    for domain, provider in BY_DOMAIN.items():
        if f".{host}".endswith(f".{domain}"):
            return provider
    return Provider(is_local=address.netloc.endswith(f":{OLLAMA_PORT}") or _is_private(host))


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_SUFFIXES)


def body_fields(provider: Provider, form: Form, own_fields: Mapping[str, Any]) -> dict[str, Any]:
    """What goes into every request. The operator's own fields win."""
    has_own_cap = any(field in own_fields for field in _CAP_FIELDS)
    cap = {} if has_own_cap else {form.cap_field: form.cap}
    return {**cap, **provider.fields, **own_fields}
