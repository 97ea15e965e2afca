"""The maker of sense vectors: an earlier table, a reading of the glosses, and a residual."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ..inventory import WordNet
from ..inventory.wordnet import HYPERNYMS, RELATIONS
from .device import autocast

GLOSS_DIMENSIONS = 384
UNITS = 1024


def gloss_features(wordnet: WordNet, glosses: torch.Tensor) -> torch.Tensor:
    """Per synset: its gloss's embedding, its hypernyms', its other relatives' and its class."""
    own = glosses.float()
    own = (own - own.mean(0)) / own.std(0).clamp(min=1e-3)
    axes = torch.linalg.eigh(own.T @ own).eigenvectors.flip(1)[:, :GLOSS_DIMENSIONS]
    # An eigenvector's sign is arbitrary, and a resumed run must see the same features.
    own = own @ (axes * axes.gather(0, axes.abs().argmax(0, keepdim=True)).sign())
    parts = [own]
    for kinds in (HYPERNYMS, [kind for kind in RELATIONS.values() if kind not in HYPERNYMS]):
        sources, targets = (torch.tensor(a).to(own.device).long() for a in wordnet.links(*kinds))
        leading = own[:, : own.shape[1] // 2]
        total = torch.zeros_like(leading).index_add(0, sources, leading[targets])
        parts.append(total / sources.bincount(minlength=len(own)).clamp(min=1)[:, None])
    supersenses = functional.one_hot(torch.tensor(wordnet.lexfile).long()).to(own)
    return torch.cat([torch.cat(parts, 1) / own.std(), 4 * supersenses], 1)


class SenseTable(nn.Module):
    base: torch.Tensor
    features: torch.Tensor

    def __init__(
        self,
        base: np.ndarray,
        glosses: torch.Tensor | None,
        *,
        own_dimensions: int | None,
        residual_dropout: float,
    ) -> None:
        """With `own_dimensions`, `base` is only one more feature of a new table."""
        super().__init__()
        self.dimensions = own_dimensions or base.shape[1]
        self._residual_dropout = residual_dropout
        earlier = torch.tensor(base).float()
        self.residual = nn.Embedding.from_pretrained(
            torch.zeros(len(base), self.dimensions), freeze=False, sparse=True
        )
        self.reader = None
        if glosses is not None or own_dimensions:
            features = earlier * base.shape[1] ** 0.5
            if glosses is not None:
                padded = functional.pad(glosses.cpu(), (0, 0, 0, len(base) - len(glosses)))
                features = torch.cat([features, padded], 1)
            self.register_buffer("features", features, persistent=False)
            last = nn.Linear(UNITS, self.dimensions, bias=False)
            first = nn.Linear(features.shape[1], UNITS)
            self.reader = nn.Sequential(nn.Dropout(0.1), first, nn.GELU(), last)
            if not own_dimensions:
                nn.init.zeros_(last.weight)
        # At this length a vector turns about as fast under the optimiser as a new one does.
        start = torch.zeros(len(base), self.dimensions) if own_dimensions else earlier * 3
        self.register_buffer("base", start, persistent=False)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        vectors = self.residual(rows)
        if self.training and self._residual_dropout:
            vectors = vectors * (torch.rand_like(vectors[:, :1]) >= self._residual_dropout)
        if self.reader:
            with autocast(rows.device):
                vectors = vectors + self.reader(self.features[rows])
        return functional.normalize(self.base[rows] + vectors, dim=-1)
