"""Fetch one of OpenAI's Whisper models and convert it for CTranslate2, with numpy alone."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from engine.ids import digest
from engine.speech.hub import PUBLIC_HUB, Hub

_FILES = ("config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json", "model.safetensors")
_TIMESTAMPS = 1501


def _target(name: str, cache_dir: Path) -> Path:
    if Path(name, "model.bin").is_file():
        return Path(name)
    return cache_dir / "whisper" / (name if name.isalnum() else digest(name))


def needs_download(name: str, cache_dir: Path) -> bool:
    return not Path(name).is_dir() and not (_target(name, cache_dir) / "model.bin").is_file()


def model_folder(name: str, cache_dir: Path, hub: Hub = PUBLIC_HUB) -> Path:
    """`name` is a size such as `small`, or a folder holding a CTranslate2 or a safetensors model."""
    target = _target(name, cache_dir)
    if (target / "model.bin").is_file():
        return target
    downloads = target.with_name(f"{target.name}-download")
    if needs_download(name, cache_dir):
        for file in _FILES:
            hub.fetch(f"openai/whisper-{name}", file, downloads)
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            _convert(Path(name) if Path(name).is_dir() else downloads, Path(scratch, "model"))
            shutil.rmtree(target, ignore_errors=True)
            Path(scratch, "model").rename(target)
    finally:
        shutil.rmtree(downloads, ignore_errors=True)
    return target


def _read_tensors(path: Path) -> dict[str, Any]:
    raw = np.memmap(path, mode="r")
    start = 8 + int(raw[:8].view("<u8")[0])
    header = json.loads(raw[8:start].tobytes())
    header.pop("__metadata__", None)
    tensors = {}
    for name, entry in header.items():
        stored = np.asarray(raw[start:][slice(*entry["data_offsets"])])
        number_type = {"F32": "<f4", "F16": "<f2"}[entry["dtype"]]
        tensors[name.removeprefix("model.")] = stored.view(number_type).reshape(entry["shape"])
    return tensors


class _Filler:
    """Copies a Hugging Face model's tensors into CTranslate2's description of it."""

    def __init__(self, tensors: dict[str, Any]) -> None:
        self.tensors = tensors

    def get(self, name: str) -> Any:
        return np.array(self.tensors[name], dtype=np.float32)

    def bias(self, layer: str) -> Any:
        if f"{layer}.bias" in self.tensors:
            return self.get(f"{layer}.bias")
        return np.zeros(len(self.tensors[f"{layer}.weight"]), np.float32)

    def linear(self, spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([self.get(f"{name}.weight") for name in names])
        spec.bias = np.concatenate([self.bias(name) for name in names])

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma = self.get(f"{name}.weight")
        spec.beta = self.get(f"{name}.bias")

    def attention(self, spec: Any, name: str, groups: tuple[str, ...]) -> None:
        for linear, group in zip(spec.linear, groups, strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in group.split()))
        self.norm(spec.layer_norm, f"{name}_layer_norm")

    def stack(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self.get(f"{name}.embed_positions.weight")
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(spec.layer):
            prefix = f"{name}.layers.{index}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", ("q k v", "out"))
            if name == "decoder":
                self.attention(layer.attention, f"{prefix}.encoder_attn", ("q", "k v", "out"))
            self.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.linear(layer.ffn.linear_1, f"{prefix}.fc2")
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    return [*tokens, *(f"<|{step * 0.02:.2f}|>" for step in range(_TIMESTAMPS))][:size]


def _convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec

    config, generation, _, tokenizer = (json.loads((source / file).read_text(encoding="utf-8")) for file in _FILES[:4])
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    fill = _Filler(_read_tensors(source / "model.safetensors"))
    fill.linear(spec.encoder.conv1, "encoder.conv1")
    fill.linear(spec.encoder.conv2, "encoder.conv2")
    fill.stack(spec.encoder, "encoder")
    fill.stack(spec.decoder, "decoder")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = fill.get("decoder.embed_tokens.weight")
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    for file in ("preprocessor_config.json", "tokenizer.json"):
        shutil.copy(source / file, target)
