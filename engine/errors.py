"""Failures that a user can act on. The message names the cause; `kind` is the type in the JSON envelope."""


class YidianError(Exception):
    kind = "BACKEND_FAILED"

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


class InvalidArgument(YidianError):
    kind = "INVALID_ARGUMENT"


class NotFound(YidianError):
    kind = "NOT_FOUND"


class BackendFailed(YidianError):
    kind = "BACKEND_FAILED"


class AuthFailed(BackendFailed):
    kind = "AUTH_FAILED"


class QuotaExceeded(BackendFailed):
    kind = "QUOTA_EXCEEDED"


class ToolMissing(BackendFailed):
    kind = "TOOL_MISSING"
