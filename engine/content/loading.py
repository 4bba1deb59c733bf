"""Read a TOML file into a checked value. A bad one is named by file and field."""

from pathlib import Path
from typing import TypeVar

import tomli
from pydantic import BaseModel, ConfigDict, ValidationError

from engine.errors import InvalidArgument
from engine.files import decoded, read_input, shipped


class Content(BaseModel):
    """A checked value from a TOML file."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


T = TypeVar("T", bound=BaseModel)


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    field = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message


def read_text(path: Path) -> str:
    if path.is_relative_to(shipped("assets")):
        return path.read_text(encoding="utf-8")
    file = decoded(read_input(path))
    if file.lost or not file.is_sure:
        raise InvalidArgument(f"{path}: save the file as UTF-8.")
    return file.text


def load(path: Path, model: type[T], id: str = "") -> T:
    """A model with an `id` takes it from the file's name, unless one is given."""
    try:
        fields = tomli.loads(read_text(path))
        if "id" in model.model_fields:
            fields.setdefault("id", id or path.stem)
        return model.model_validate(fields)
    except tomli.TOMLDecodeError as error:
        raise InvalidArgument(f"{path}: {error}") from None
    except ValidationError as error:
        raise InvalidArgument(f"{path}: {first_problem(error)}") from None
