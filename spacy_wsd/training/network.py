"""The encoder in torch. Its parameters have the names and shapes of its `Weights`."""

from dataclasses import replace

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ..model.weights import Weights
from .device import autocast

FEED_FORWARD = 3
"""A new layer's units, in widths."""


def _linear(weights: Weights, name: str) -> nn.Linear:
    outputs, inputs = weights.arrays[f"{name}.weight"].shape
    return nn.Linear(inputs, outputs, device="meta")


def _norm(weights: Weights, name: str) -> nn.LayerNorm:
    return nn.LayerNorm(len(weights.arrays[f"{name}.bias"]), weights.epsilon, device="meta")


class Layer(nn.Module):
    def __init__(self, weights: Weights, name: str, dropout: float) -> None:
        super().__init__()
        self.qkv, self.mix = _linear(weights, f"{name}.qkv"), _linear(weights, f"{name}.mix")
        self.up, self.down = _linear(weights, f"{name}.up"), _linear(weights, f"{name}.down")
        self.attention_norm = _norm(weights, f"{name}.attention_norm")
        self.output_norm = _norm(weights, f"{name}.output_norm")
        self.dropout, self.head_size = nn.Dropout(dropout), weights.head_size

    def forward(self, x: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        query, key, value = self.qkv(x).unflatten(2, (3, -1, self.head_size)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, bias.to(query.dtype))
        x = self.attention_norm(x + self.dropout(self.mix(attended.transpose(1, 2).flatten(2))))
        return self.output_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))


class Bridge(nn.Module):
    """From a frozen encoder's states, standardised, to the first trained layer."""

    mean: torch.Tensor
    spread: torch.Tensor

    def __init__(self, weights: Weights, dropout: float) -> None:
        super().__init__()
        self.linear, self.norm = _linear(weights, "bridge.linear"), _norm(weights, "bridge.norm")
        self.dropout = nn.Dropout(dropout)
        for name in ("mean", "spread"):
            self.register_buffer(name, torch.empty(self.linear.in_features))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.norm(self.linear(self.dropout((x - self.mean) / self.spread)))


class Transformer(nn.Module):
    def __init__(self, weights: Weights, dropout: float) -> None:
        super().__init__()
        self._shape = replace(weights, arrays={})
        self.embeddings, self.positions, self.cases = (
            nn.Embedding.from_pretrained(torch.empty(weights.arrays[f"{name}.weight"].shape), False)
            for name in ("embeddings", "positions", "cases")
        )
        self.embeddings.sparse = True
        self.norm = _norm(weights, "norm")
        self.layers = nn.ModuleList(
            Layer(weights, f"layers.{i}", dropout * (i >= weights.n_tapped))
            for i in range(weights.n_layers)
        )
        self.bridge = Bridge(weights, dropout) if weights.taps else None
        self.heads, self.definition = _linear(weights, "heads"), _linear(weights, "definition")
        state = {
            name: torch.tensor(array).float().contiguous() for name, array in weights.arrays.items()
        }
        self.load_state_dict(state, assign=True)
        self.freeze(weights.n_tapped)

    def freeze(self, layers: int) -> None:
        """Keep this many of the lowest layers as they are, and with any of them the input."""
        below = (self.embeddings, self.positions, self.cases, self.norm) if layers else ()
        for module in (*below, *list(self.layers)[:layers]):
            module.requires_grad_(False)

    def forward(
        self, ids: torch.Tensor, cases: torch.Tensor, positions: torch.Tensor, windows: torch.Tensor
    ) -> torch.Tensor:
        """A hidden state per piece. Windows that share a row do not see each other."""
        with autocast(ids.device):
            x, bias = self.below(ids, cases, positions, windows)
            x = self.bridge(x) if self.bridge else x
            for layer in list(self.layers)[self._shape.n_tapped :]:
                x = layer(x, bias)
        return x.float().flatten(0, 1)

    def below(
        self, ids: torch.Tensor, cases: torch.Tensor, positions: torch.Tensor, windows: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The input of the bridge, or else of the first layer; and the attention bias."""
        bias = (windows[:, None, :, None] != windows[:, None, None, :]) * -1e4
        states = [self.norm(self.embeddings(ids) + self.cases(cases) + self.positions(positions))]
        for layer in list(self.layers)[: self._shape.n_tapped]:
            states.append(layer(states[-1], bias))
        means = [torch.stack([states[i] for i in group]).mean(0) for group in self._shape.taps]
        return torch.cat(means or states, -1), bias

    def weights(self) -> Weights:
        arrays = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        return replace(self._shape, arrays=arrays)


def new_linear(name: str, inputs: int, outputs: int) -> dict[str, np.ndarray]:
    weight = torch.randn(outputs, inputs).numpy() * 0.02
    return {f"{name}.weight": weight, f"{name}.bias": np.zeros(outputs)}


def _new_norm(name: str, width: int) -> dict[str, np.ndarray]:
    return {f"{name}.weight": np.ones(width), f"{name}.bias": np.zeros(width)}


def narrowed(weights: Weights, units: int) -> Weights:
    """With no more feed-forward units in a layer than this: those with the largest weights."""
    arrays = dict(weights.arrays)
    for name in (f"layers.{i}" for i in range(weights.n_layers)):
        up, down = arrays[f"{name}.up.weight"], arrays[f"{name}.down.weight"]
        sizes = np.linalg.norm(up, axis=1) * np.linalg.norm(down, axis=0)
        kept = np.sort(sizes.argsort()[-units:])
        arrays[f"{name}.up.weight"], arrays[f"{name}.down.weight"] = up[kept], down[:, kept]
        arrays[f"{name}.up.bias"] = arrays[f"{name}.up.bias"][kept]
    return replace(weights, arrays=arrays)


def with_head(weights: Weights, taps: list[list[int]], layers: int, width: int) -> Weights:
    """An encoder up to its last tap, under a new bridge and new layers."""
    weights = replace(weights, taps=taps)
    weights = weights.with_layers(range(1, weights.n_tapped + 1))
    joined, units = len(taps) * len(weights.arrays["norm.bias"]), FEED_FORWARD * width
    new = {"bridge.mean": np.zeros(joined), "bridge.spread": np.ones(joined)}
    new |= new_linear("bridge.linear", joined, width) | _new_norm("bridge.norm", width)
    for name in (f"layers.{weights.n_tapped + i}" for i in range(layers)):
        new |= new_linear(f"{name}.qkv", width, 3 * width) | new_linear(f"{name}.mix", width, width)
        new |= new_linear(f"{name}.up", width, units) | new_linear(f"{name}.down", units, width)
        new |= _new_norm(f"{name}.attention_norm", width) | _new_norm(f"{name}.output_norm", width)
    return replace(weights, arrays=weights.arrays | new)
