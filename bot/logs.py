"""Logs are JSON lines on standard error, with no secrets and no learners' words."""

import logging
import sys
from collections.abc import Sequence
from urllib.parse import quote

import structlog
from structlog.typing import EventDict, WrappedLogger


class _Libraries(logging.Handler):
    """A library's message may hold a token in a URL or a learner's text, so only its source is passed on."""

    def emit(self, record: logging.LogRecord) -> None:
        kind = record.exc_info[0].__name__ if record.exc_info and record.exc_info[0] else None
        structlog.get_logger().log(
            min(record.levelno, logging.ERROR), "library_message", source=record.name, line=record.lineno, kind=kind
        )


def configure(level: str, secrets: Sequence[str]) -> None:
    forms = [form for secret in secrets if len(secret) > 5 for form in (secret, quote(secret))]

    def redact(_logger: WrappedLogger, _name: str, event: EventDict) -> str:
        line = str(structlog.processors.JSONRenderer()(_logger, _name, event))
        for form in forms:
            line = line.replace(form, "[secret]")
        return line

    structlog.configure(
        processors=[structlog.processors.add_log_level, structlog.processors.TimeStamper("iso"), redact],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_Libraries()], force=True)
