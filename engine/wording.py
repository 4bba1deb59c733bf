"""Everything that Yidian says around its teaching: whole sentences through gettext, with English as the source.

The language belongs to the running task, so the engine's errors and the pictures need no translator passed to them.
"""

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from string import Formatter

from engine.files import shipped
from engine.spans import Styled, joined

DOMAIN = "yidian"
SOURCE_LANGUAGE = "en"
CHINESE = "zh"
LOCALES = shipped("assets") / "locales"
_language = ContextVar("language", default=SOURCE_LANGUAGE)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=True)


def language() -> str:
    return _language.get()


@contextmanager
def in_language(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def switch_to(code: str) -> None:
    """For the rest of the `in_language` block that is open."""
    _language.set(code)


def tr(sentence: str, /, **values: object) -> str:
    """The sentence in the learner's language. Values go in after the look-up, so they stay text."""
    return _filled(_catalogue(language()).gettext(sentence), values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """The sentence that fits the number, which it may show as `{count}`."""
    return _filled(_catalogue(language()).ngettext(one, many, count), {"count": count, **values})


def later(sentence: str) -> str:
    """Put a constant in the catalogue. Whoever shows it passes it to `tr`."""
    return sentence


def _filled(template: str, values: Mapping[str, object]) -> str:
    if not any(isinstance(value, Styled) for value in values.values()):
        return template.format_map(values)
    pieces = []
    for literal, name, layout, _ in Formatter().parse(template):
        pieces.append(literal)
        if name:
            value = values[name]
            pieces.append(value if isinstance(value, Styled) else format(value, layout or ""))
    return joined("", pieces)
