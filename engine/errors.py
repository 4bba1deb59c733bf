"""Failures that a user can act on. The message names the cause; `kind` is the type in the JSON envelope."""


class YidianError(Exception):
    """A failure with a message for the user, and details for a program."""

    kind = "BACKEND_FAILED"

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


class InvalidArgument(YidianError):
    """The input cannot be used."""

    kind = "INVALID_ARGUMENT"


class NotFound(YidianError):
    """What was named does not exist."""

    kind = "NOT_FOUND"


class BackendFailed(YidianError):
    """A service, a helper or the disk did not do its part."""

    kind = "BACKEND_FAILED"


class AuthFailed(BackendFailed):
    """A service refused its key, or has no such model."""

    kind = "AUTH_FAILED"


class QuotaExceeded(BackendFailed):
    """A service's quota, or the day's budget, is spent."""

    kind = "QUOTA_EXCEEDED"


class ToolMissing(BackendFailed):
    """A program or an optional package is not installed."""

    kind = "TOOL_MISSING"
