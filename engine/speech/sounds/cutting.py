"""Cut the lower half of the encoder out of a converted whisper-small, as a CTranslate2 model of its own.

It works on the converted file, as the download is not kept. That file is a header, named arrays, then aliases.
"""

import json
import re
import shutil
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from engine.errors import BackendFailed

LAYERS = 6
WIDTH = 768
MULTILINGUAL_TOKENS = 51_865
# CTranslate2 wants a decoder, so it gets the smallest that it will load.
_TOKENS = ["<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>", "<|nospeech|>", "a", "b", "c", "d"]
_FLOAT32 = 0


class _Variable(NamedTuple):
    name: str
    shape: tuple[int, ...]
    number_type: int
    content: bytes


def _number(file: BinaryIO, code: str) -> int:
    return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])


def _string(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()


def _packed(text: str) -> bytes:
    return struct.pack("H", len(text) + 1) + text.encode() + b"\0"


def _variables(file: BinaryIO) -> Iterator[_Variable]:
    for _ in range(_number(file, "I")):
        name = _string(file)
        shape = tuple(_number(file, "I") for _ in range(_number(file, "B")))
        yield _Variable(name, shape, _number(file, "B"), file.read(_number(file, "I")))


def _is_kept(name: str) -> bool:
    layer = re.match(r"(encoder|decoder)/layer_(\d+)/", name)
    return layer is None or int(layer[2]) < (LAYERS if layer[1] == "encoder" else 1)


def _cut(variable: _Variable) -> _Variable:
    """The last norm only standardises each frame, and the vocabulary shrinks."""
    if variable.name.startswith("encoder/layer_norm/"):
        values = np.full(WIDTH, variable.name.endswith("gamma"), np.float32)
        return variable._replace(number_type=_FLOAT32, content=values.tobytes())
    if variable.shape[:1] == (MULTILINGUAL_TOKENS,):
        size = len(variable.content) // MULTILINGUAL_TOKENS * len(_TOKENS)
        return variable._replace(shape=(len(_TOKENS), *variable.shape[1:]), content=variable.content[:size])
    return variable


def _model(source: Path) -> bytes:
    with source.open("rb") as file:
        header = file.read(4) + _packed(_string(file)) + file.read(4)
        kept = {variable.name: variable for variable in _variables(file) if _is_kept(variable.name)}
        aliases = [(_string(file), _string(file)) for _ in range(_number(file, "I"))]
    if not any(variable.shape == (MULTILINGUAL_TOKENS, WIDTH) for variable in kept.values()):
        raise BackendFailed("Sounds are judged with whisper-small only. Check YIDIAN_WHISPER_MODEL.")
    parts = [header, struct.pack("I", len(kept))]
    for name, shape, number_type, content in map(_cut, kept.values()):
        parts += [
            _packed(name),
            struct.pack(f"=B{len(shape)}IBI", len(shape), *shape, number_type, len(content)),
            content,
        ]
    links = [_packed(alias) + _packed(name) for alias, name in aliases if _is_kept(alias)]
    return b"".join([*parts, struct.pack("I", len(links)), *links])


def lower_layers(whisper: Path, target: Path) -> Path:
    """The folder of the cut model, which is made if it is not there."""
    if not (target / "model.bin").is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, "model")
            draft.mkdir()
            (draft / "model.bin").write_bytes(_model(whisper / "model.bin"))
            (draft / "vocabulary.json").write_text(json.dumps(_TOKENS), encoding="utf-8")
            (draft / "config.json").write_text("{}", encoding="utf-8")
            shutil.rmtree(target, ignore_errors=True)
            draft.rename(target)
    return target
