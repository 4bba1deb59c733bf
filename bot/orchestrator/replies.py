"""A model's reply, gathered from a stream or from one body."""

import json
from dataclasses import dataclass, field
from typing import Any

CALLS_A_ROUND = 5


@dataclass
class Reply:
    """What has arrived of one message."""

    content: str = ""
    finish_reason: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    # A provider's own fields. Some refuse their message back without its reasoning or signatures.
    extras: dict[str, Any] = field(default_factory=dict)
    _calls: dict[int, dict[str, Any]] = field(default_factory=dict)

    def take(self, piece: dict[str, Any]) -> None:
        """Add a chunk, or a whole completion."""
        usage = piece.get("usage") or {}
        self.prompt_tokens = int(usage.get("prompt_tokens") or self.prompt_tokens)
        self.completion_tokens = int(usage.get("completion_tokens") or self.completion_tokens)
        for choice in piece["choices"][:1]:
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            self._take_fields(choice["delta"] if "delta" in choice else choice["message"])

    def _take_fields(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            if name == "content":
                self.content += value if isinstance(value, str) else ""
            elif name == "tool_calls":
                for call in value or []:
                    self._take_call(call)
            elif name != "role" and isinstance(value, str | list):
                self.extras[name] = self.extras[name] + value if name in self.extras else value
            elif name != "role" and value is not None:
                self.extras[name] = value

    def _take_call(self, piece: dict[str, Any]) -> None:
        """A call may come in pieces, which share an index."""
        empty = {"id": "", "type": "function", "function": {"name": "", "arguments": ""}}
        call = self._calls.setdefault(piece.get("index", len(self._calls)), empty)
        for name, value in (piece.get("function") or {}).items():
            if name in call["function"] and value is not None:
                call["function"][name] += value if isinstance(value, str) else json.dumps(value)
        call.update({name: value for name, value in piece.items() if value and name not in ("index", "function")})

    @property
    def calls(self) -> list[dict[str, Any]]:
        return list(self._calls.values())[:CALLS_A_ROUND]

    def as_message(self) -> dict[str, Any]:
        """As it must go back."""
        calls = {"tool_calls": self.calls} if self.calls else {}
        return {**self.extras, "role": "assistant", "content": self.content or (None if calls else "…"), **calls}
