"""Word lists that are records with named fields, and no table: JSON, and lines of `name: value`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from engine.decks.columns import role_of
from engine.decks.rows import MAX_COLUMNS, Row, check_rows
from engine.errors import InvalidArgument
from engine.lexicon.words import has_han
from engine.wording import tr

_OPENS_JSON = re.compile(r'\s*(\[\s*[\[{"]|\{\s*")')
_FIELD = re.compile(r"(?P<indent>[\s-]*)(?P<name>\w[\w ]{0,20})[:：] *(?P<value>.*)")


def read_rows(text: str) -> list[Row]:
    """Nothing, if the text is of neither kind."""
    if _OPENS_JSON.match(text):
        try:
            return _table(list(_json_records(_json(text), category="")))
        except (ValueError, RecursionError):
            raise InvalidArgument(tr("That JSON file is damaged or cut off. Export it again.")) from None
    return _table([("", record) for record in _field_records(text)])


def _json(text: str) -> Any:
    """One value, or one a line."""
    lines = text.strip().splitlines()
    if len(lines) > 1 and all(line.startswith("{") and line.rstrip().endswith("}") for line in lines):
        return [json.loads(line) for line in lines]
    return json.loads(text)


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return "\n".join(map(_flat, value.values()))
    if isinstance(value, list):
        return ("; " if all(isinstance(one, str) for one in value) else "\n").join(map(_flat, value))
    return "" if value is None else str(value)


def _json_records(value: Any, category: str) -> Iterator[tuple[str, dict[str, str]]]:
    """An object is a record if it names a word. Otherwise its keys are words, or the names of lists."""
    if isinstance(value, list):
        for one in value:
            if isinstance(one, list):
                yield category, {str(place): _flat(cell) for place, cell in enumerate(one)}
            else:
                yield from _json_records(one, category)
    elif not isinstance(value, dict):
        yield category, {"word": _flat(value)}
    elif _is_a_record(value):
        yield category, {name: _flat(field) for name, field in value.items()}
    else:
        for name, field in value.items():
            if (
                isinstance(field, list | dict)
                and has_han(_flat(field))
                and not (has_han(name) and isinstance(field, dict))
            ):
                yield from _json_records(field, "" if role_of([name]) else name)
            elif has_han(name) or has_han(_flat(field)):
                yield category, {"word": name, "meaning": _flat(field)}


def _is_a_record(fields: dict[str, Any]) -> bool:
    texts = {name: field for name, field in fields.items() if isinstance(field, str)}
    if any(role_of([name]) == "word" for name in texts):
        return True
    holds_records = any(isinstance(field, list) and field and isinstance(field[0], dict) for field in fields.values())
    return (
        sum(map(has_han, texts.values())) in (1, 2)
        and len(texts) > 1
        and not holds_records
        and not has_han("".join(fields))
    )


def _field_records(text: str) -> list[dict[str, str]]:
    """As in YAML. A record starts where the first name comes again, and a deeper line goes on with its field."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(("#", "---"))]
    names = [found["name"] for line in lines[:40] if (found := _FIELD.match(line)) and found["value"]]
    roles = {role_of([name]) for name in names}
    if 2 * len(names) <= len(lines[:40]) or "word" not in roles or len(roles - {None}) < 2:
        return []
    records: list[dict[str, str]] = []
    depth = 0
    name = ""
    for line in lines:
        found = _FIELD.match(line)
        if found and found["name"] == names[0]:
            records.append({})
            depth = len(found["indent"])
        if records and found and len(found["indent"]) <= depth:
            name = found["name"]
            records[-1][name] = found["value"].strip().strip("\"'")
        elif records:
            records[-1][name] += "\n" + line.strip(" -")
    return records


def _table(records: list[tuple[str, dict[str, str]]]) -> list[Row]:
    """The fields' names make a header, which has the number 0."""
    check_rows(len(records))
    names = list(dict.fromkeys(name for _, record in records for name in record))[:MAX_COLUMNS]
    rows = [
        Row(number, [record.get(name, "").encode(errors="replace").decode() for name in names], category)
        for number, (category, record) in enumerate(records, 1)
    ]
    return [Row(0, names), *rows] if any(role_of([name]) for name in names) else rows
