"""Read a TOML file into a checked value. A bad one is named by file and field."""

from pathlib import Path
from typing import TypeVar

import tomli
from pydantic import BaseModel, ConfigDict, ValidationError

from engine.errors import InvalidArgument, NotFound


class Content(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


T = TypeVar("T", bound=BaseModel)


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    field = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message


def read_text(path: Path) -> str:
    try:
        raw = path.read_bytes()
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidArgument(f"{path}: save the file as UTF-8.") from None
    except FileNotFoundError:
        raise NotFound(f"There is no file at {path}.", path=str(path)) from None
    except OSError as error:
        raise InvalidArgument(f"{path}: {error.strerror}.") from None


def load(path: Path, model: type[T]) -> T:
    """A model with an `id` takes it from the file's name."""
    try:
        fields = tomli.loads(read_text(path))
        return model.model_validate({"id": path.stem, **fields} if "id" in model.model_fields else fields)
    except tomli.TOMLDecodeError as error:
        raise InvalidArgument(f"{path}: {error}") from None
    except ValidationError as error:
        raise InvalidArgument(f"{path}: {first_problem(error)}") from None
