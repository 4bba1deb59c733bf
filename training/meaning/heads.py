"""Train the networks that `bot.meaning.embedding.Head` runs."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from bot.meaning.embedding import FOLDER, REACH, table
from training.meaning.examples import Example

NETWORKS = 3
EPOCHS = 20
BATCH = 64
WIDTH = 224
DROPOUT = 0.25
TOKEN_DROPOUT = 0.04
INPUT_DROPOUT = 0.2
# It teaches a network to do with the table's vector alone, as it must for a token that it has not seen.
OWN_DROPOUT = 0.5
TOKEN_WIDTH = 96
# A token needs this many uses an epoch to get a vector of the head's own.
FEWEST_USES = 3
SMOOTHING = 0.02
NAMING_WEIGHT = 4


class Batch(NamedTuple):
    """Examples of about one length, padded to the longest."""

    ids: torch.Tensor
    is_real: torch.Tensor
    is_named: torch.Tensor
    labels: torch.Tensor


class Network(nn.Module):
    """One of a head's networks."""

    def __init__(self, table_width: int, seen: int, labels: int) -> None:
        super().__init__()
        window = 2 * REACH + 1
        self.token = nn.Linear(2 * table_width, TOKEN_WIDTH)
        self.own = nn.Embedding(seen + 1, TOKEN_WIDTH, padding_idx=0)
        nn.init.zeros_(self.own.weight)
        self.near = nn.Linear(window * TOKEN_WIDTH, WIDTH)
        self.wide = nn.Linear(window * WIDTH, WIDTH)
        self.gist = nn.Linear(table_width, WIDTH)
        self.context = nn.Linear(WIDTH, WIDTH)
        self.label = nn.Linear(WIDTH, labels)
        self.named = nn.Linear(WIDTH, 1)

    def forward(
        self, directions: torch.Tensor, weights: torch.Tensor, own_rows: torch.Tensor, is_real: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        mask = is_real.unsqueeze(-1)
        gist = functional.normalize((weights.unsqueeze(-1) * directions[:, :, 0] * mask).sum(1))
        inputs = self.token(directions.flatten(2))
        inputs = inputs + self.own(own_rows).sum(2) * (torch.rand(mask.shape) > OWN_DROPOUT)
        inputs = functional.dropout(inputs, INPUT_DROPOUT) * (torch.rand(mask.shape) > TOKEN_DROPOUT) * mask
        near = self.near(_with_neighbours(inputs)).relu() * mask
        wide = (near + self.wide(_with_neighbours(near)).relu()) * mask
        whole = functional.dropout(wide.amax(1), DROPOUT) + functional.dropout(self.gist(gist).relu(), DROPOUT)
        in_context = (wide + self.context(whole).unsqueeze(1)).relu()
        return self.label(whole), self.named(in_context).squeeze(-1)


def _with_neighbours(values: torch.Tensor) -> torch.Tensor:
    padded = functional.pad(values, (0, 0, REACH, REACH))
    return torch.cat([padded[:, shift : shift + values.shape[1]] for shift in range(2 * REACH + 1)], -1)


def _padded(rows: list[list[Any]]) -> torch.Tensor:
    return torch.as_tensor(nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), batch_first=True))


def _batches(examples: list[Example], labels: list[str]) -> Iterator[Batch]:
    cut = [(table().tokens(example.text), example) for example in examples]
    cut = sorted((cut[place] for place in torch.randperm(len(cut))), key=lambda pair: len(pair[0].ids))
    for number in torch.randperm(len(cut) // BATCH).tolist():
        chosen = cut[number * BATCH : (number + 1) * BATCH]
        yield Batch(
            ids=_padded([tokens.ids for tokens, _ in chosen]),
            is_real=_padded([[1] * len(tokens.ids) for tokens, _ in chosen]).float(),
            is_named=_padded([[int(one.names(end - 1)) for _, end in tokens.spans] for tokens, one in chosen]).float(),
            labels=torch.tensor([labels.index(example.label) for _, example in chosen]),
        )


def _trained(epochs: list[list[Batch]], seen: torch.Tensor, labels: int) -> Network:
    weights = torch.from_numpy(table().weights)
    directions = torch.from_numpy(table().directions(list(range(len(weights)))))
    own_rows = torch.zeros(len(weights), dtype=torch.long)
    own_rows[seen] = torch.arange(1, len(seen) + 1)
    network = Network(directions.shape[1], len(seen), labels)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=sum(map(len, epochs)), pct_start=0.1)
    for batch in (batch for epoch in torch.randperm(len(epochs)) for batch in epochs[epoch]):
        odds, named = network(directions[batch.ids], weights[batch.ids[..., 0]], own_rows[batch.ids], batch.is_real)
        loss = functional.cross_entropy(odds, batch.labels, label_smoothing=SMOOTHING)
        loss += NAMING_WEIGHT * functional.binary_cross_entropy_with_logits(named, batch.is_named, batch.is_real)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network


def train(name: str, draw: Callable[[], list[Example]]) -> None:
    """Write a head. `draw` gives the examples of one epoch, varied afresh each time."""
    drawn = [draw() for _ in range(EPOCHS)]
    labels = sorted({example.label for example in drawn[0]})
    epochs = [list(_batches(examples, labels)) for examples in drawn]
    uses = torch.cat([batch.ids[batch.is_real.bool()].flatten() for batch in epochs[0]]).bincount()
    seen = (uses >= 2 * FEWEST_USES).nonzero().flatten()
    networks = [_trained(epochs, seen, len(labels)).state_dict() for _ in range(NETWORKS)]
    weights = {"own": torch.stack([network.pop("own.weight") for network in networks]).half().numpy()}
    for key in networks[0]:
        stacked = torch.stack([network[key] for network in networks])
        weights[key] = (stacked.transpose(1, 2) if key.endswith("weight") else stacked.unsqueeze(1)).half().numpy()
    np.savez_compressed(FOLDER / f"{name}.npz", labels=labels, seen=seen.numpy(), **weights)
