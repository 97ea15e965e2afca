"""A narrower encoder: the attention heads and feed-forward units that matter least are cut."""

from collections.abc import Iterable, Sequence
from operator import gt
from typing import Any

import torch
from torch import nn

from ..errors import WSDError
from .batches import Batch
from .network import Network


def _parts(network: Network) -> list[tuple[list[nn.Linear], nn.Linear, int]]:
    """Each layer's heads, then its units: what writes them, what reads them, and their size."""
    parts: list[Any] = []
    for layer in network.bert.encoder.layer:
        own, reader = layer.attention.self, layer.attention.output.dense
        parts.append(([own.query, own.key, own.value], reader, own.attention_head_size))
        parts.append(([layer.intermediate.dense], layer.output.dense, 1))
    return parts


def importance(network: Network, batches: Iterable[Batch]) -> list[torch.Tensor]:
    """The squared first-order change in the loss if a head or unit were silent, summed."""
    parts = _parts(network.eval())
    totals = [reader.weight.new_zeros(reader.in_features // size) for _, reader, size in parts]
    weights = [reader.weight for _, reader, _ in parts]
    for batch in batches:
        gradients = torch.autograd.grad(network(batch).loss(), weights)
        for total, weight, gradient in zip(totals, weights, gradients, strict=True):
            total += (weight.detach() * gradient).sum(0).view(len(total), -1).sum(1) ** 2
    return totals


def narrow(
    network: Network, widths: Sequence[Sequence[int]], scores: list[torch.Tensor] | None = None
) -> None:
    """Keep `(heads, units)` of each layer: those with the best scores, or else the first."""
    parts = _parts(network) if widths else []
    counts = [count for layer in widths for count in layer]
    limits = [reader.in_features // size for _, reader, size in parts]
    if len(counts) != len(limits) or any(map(gt, counts, limits)):
        raise WSDError(f"`widths` needs [heads, units] for each layer, at most {limits}.")
    for i, (count, (writers, reader, size)) in enumerate(zip(counts, parts, strict=True)):
        places = torch.arange(reader.in_features, device=reader.weight.device).view(-1, size)
        kept = (places[scores[i].topk(count).indices] if scores else places[:count]).flatten()
        for writer in writers:
            writer.weight, writer.bias = (nn.Parameter(p.data[kept]) for p in writer.parameters())
        reader.weight = nn.Parameter(reader.weight.data[:, kept])
