"""Distil a sentence encoder into a table, so that the sum of a sentence's tokens comes near the encoder's vector."""

import json
import re
from collections import Counter
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from bot.meaning.embedding import FOLDER, make_tokenizer
from bot.meaning.spelling import plain
from engine.content import definitions
from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import has_han

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WIDTH = 256
BATCH = 256
EPOCHS = 6
# How strongly a token is held to its own vector.
RIDGE = 0.02
# A token that has this share of all running tokens gets half the weight of a rare one.
COMMON = 2e-3


def _vocabulary(encoder: Any, lexicon: Lexicon, texts: list[str]) -> list[tuple[int, str, float]]:
    """The encoder's simplified Chinese tokens, and those that English and pinyin need, after the unknown one."""
    model = json.loads(encoder.tokenizer.backend_tokenizer.to_str())["model"]
    glosses = [word.gloss.lower() for word in map(lexicon.by_id, lexicon.teaching_order) if word]
    words = [*texts, *glosses, *definitions.entries(), *pinyin.PARTS]
    used = {token for ids in encoder.tokenizer(words, add_special_tokens=False)["input_ids"] for token in ids}
    kept = [(model["unk_id"], "<unk>", 0.0)]
    for token, (piece, score) in enumerate(model["vocab"]):
        is_chinese = has_han(piece) and plain(lexicon, piece) == piece and not re.search("[ぁ-ヿ]", piece)
        is_a_letter = re.fullmatch("▁?[!-~]", piece) is not None
        if token != model["unk_id"] and (is_chinese or is_a_letter or token in used):
            kept.append((token, piece, score))
    return kept


def _alone(encoder: Any, tokens: list[int]) -> torch.Tensor:
    """The encoder's vector for each token as a sentence of its own."""
    framed = torch.tensor([[encoder.tokenizer.cls_token_id, token, encoder.tokenizer.sep_token_id] for token in tokens])
    with torch.no_grad():
        return torch.cat([encoder[0].auto_model(batch).last_hidden_state.mean(1) for batch in framed.split(BATCH)])


def _fitted(start: torch.Tensor, sentences: list[list[int]], wanted: torch.Tensor) -> torch.Tensor:
    change = torch.zeros_like(start, requires_grad=True)
    optimiser = torch.optim.Adam([change], lr=2e-3)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(sentences)).split(BATCH):
            chosen = [sentences[place] for place in batch]
            ids = torch.tensor([token for sentence in chosen for token in sentence])
            starts = torch.tensor([0, *map(len, chosen[:-1])]).cumsum(0)
            sums = torch.nn.functional.embedding_bag(ids, start + change, starts, mode="sum")
            missed = 1 - torch.cosine_similarity(sums, wanted[batch]).mean()
            optimiser.zero_grad()
            (missed + RIDGE * change.square().sum(1).mean()).backward()
            optimiser.step()
    return (start + change).detach()


def train(lexicon: Lexicon, texts: list[str]) -> None:
    """Write the table. `texts` are folded as messages are."""
    encoder = SentenceTransformer(ENCODER, device="cpu")
    tokens, pieces, scores = map(list, zip(*_vocabulary(encoder, lexicon, texts), strict=True))
    sentences = [encoded.ids for encoded in make_tokenizer(pieces, scores).encode_batch(texts)]
    wanted = encoder.encode(texts, batch_size=BATCH, convert_to_tensor=True).clone()
    alone = _alone(encoder, tokens)
    axes = torch.linalg.svd(wanted - wanted.mean(0), full_matrices=False).Vh[:WIDTH].T
    counts = Counter(token for sentence in sentences for token in sentence)
    shares = torch.tensor([counts[token] / counts.total() for token in range(len(tokens))])
    weights = (COMMON / (COMMON + shares)).unsqueeze(1)
    start = torch.nn.functional.normalize((alone - alone.mean(0)) @ axes) * weights
    vectors = _fitted(start, sentences, (wanted - wanted.mean(0)) @ axes).numpy()
    FOLDER.mkdir(exist_ok=True)
    np.savez_compressed(
        FOLDER / "table.npz",
        pieces=pieces,
        scores=np.array(scores, np.float32),
        directions=np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8),
        weights=np.linalg.norm(vectors, axis=1),
    )
