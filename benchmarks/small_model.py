"""The orchestrator on a real, very small model. Its output is poor, and must break no rule and no round.

Needs `llama-server` from llama.cpp on the PATH; SmolLM2-135M-Instruct is downloaded and converted once.
"""

import asyncio
import json
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

from benchmarks.common import CACHE
from bot.cli.model_trial import try_model
from engine.store import events
from tests.support.chat import Chat, make_app
from tests.support.student import finish
from tests.test_lesson import LONG, take_lesson

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"


def _tensors(path: str):
    raw = np.memmap(path, mode="r")
    start = 8 + int(raw[:8].view("<u8")[0])
    for name, tensor in json.loads(raw[8:start].tobytes()).items():
        if name != "__metadata__":
            halves = np.asarray(raw[start:][slice(*tensor["data_offsets"])]).view("<u2")
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])


def _describe(writer: gguf.GGUFWriter, config: dict, tokenizer: dict, template: str) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    vocabulary = (tokenizer["model"]["vocab"])
    special = ({token["id"] for token in tokenizer["added_tokens"]})
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if i in special else gguf.TokenType.NORMAL for i in range(len(vocabulary))]
    )
    writer.add_token_merges(
        [merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(template)


def convert(target: Path) -> None:
    config, tokenizer, chat = (
        json.loads(Path(hf_hub_download(REPOSITORY, f"{name}.json")).read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = (gguf.GGUFWriter(target, "llama"))
    names = (gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"]))
    _describe(writer, config, tokenizer, chat["chat_template"])
    for name, values in _tensors(hf_hub_download(REPOSITORY, "model.safetensors")):
        if heads := {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}.get(
            name.split(".")[-2]
        ):
            values = values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        writer.add_tensor(
            names.get_name(name, try_suffixes=(".weight",)), values.astype(np.float16) if values.ndim > 1 else values
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


async def exercise(folder: Path, url: str) -> None:
    """The test harness checks every reply, and every turn of the lesson, against the rules."""
    settings = {
        "openai_base_url": url,
        "openai_model": "smollm2",
        "yidian_model_timeout": 25,
        "yidian_learner_daily_tokens": 10**6,
    }
    for row in await try_model(make_app(folder, **settings), 1):
        print(row)
    for command in ("/review", "/speak", "/story", "/scenario cafe", "test me on food words", "/english"):
        # A new app each time, so that one time-out does not rest the model for the rest.
        chat = Chat(make_app(folder, **settings), command)
        chat.know_first(300)
        if command == "/english":
            await take_lesson(chat, LONG, seconds=240)
        else:
            await chat.say(command)
            assert sum(task.task == "meet" for task in await finish(chat)) <= 2
        assert all(event.data.get("known_share", 1) >= 0.9 for event in events.latest(chat.record, "content_served", 9))
        print(f"{command}: ran to its end in {len(chat.log)} turns, with {chat.count('calls')} model calls")


def main() -> None:
    model = CACHE / "smollm2.gguf"
    if not model.exists():
        convert(model)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        "llama-server",
        "-m",
        str(model),
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "4096",
        "-np",
        "1",
        "-t",
        "2",
        "--jinja",
    ]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server,
        tempfile.TemporaryDirectory() as scratch,
    ):
        try:
            for _ in range(60):
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=2):
                    break
                time.sleep(0.5)
            asyncio.run(exercise(Path(scratch), f"http://127.0.0.1:{port}/v1"))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
