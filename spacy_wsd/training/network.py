"""The network that is trained: a BERT encoder, its heads, and the maker of sense vectors."""

import random
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from ..errors import WSDError
from ..inventory import WordNet
from ..inventory.wordnet import HYPERNYMS, RELATIONS
from ..model.artifact import DIMENSIONS
from ..model.options import N_CLASSES, NO_SENSE_ROWS, SCALE, WORD_CLASSES
from ..model.pieces import N_CASES
from .batches import Batch
from .device import fast_dtype

GLOSS_DIMENSIONS = 384


class PooledDropout(nn.Module):
    """Dropout with masks cut from one pool. On a CPU, drawing each costs a fifth of a step."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self._pool = torch.empty(0)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return x
        size = x.numel()
        if len(self._pool) < size * 5 // 4:
            generator = torch.Generator().manual_seed(0)
            keep = torch.rand(2 * size, generator=generator) >= self.rate
            self._pool = (keep / (1 - self.rate)).to(x.device, x.dtype)
        start = random.randrange(size // 4 + 1)
        return x * self._pool[start : start + size].view_as(x)


def sense_features(wordnet: WordNet, glosses: np.ndarray) -> torch.Tensor:
    """Each synset's gloss embedding beside the means of its hypernyms' and other relatives'."""
    own = torch.from_numpy(glosses).float()
    own = (own - own.mean(0)) / own.std(0).clamp(min=1e-3)
    axes = torch.linalg.eigh(own.T @ own).eigenvectors.flip(1)[:, :GLOSS_DIMENSIONS]
    # An eigenvector's sign is arbitrary, and a resumed run must see the same features.
    own = own @ (axes * axes.gather(0, axes.abs().argmax(0, keepdim=True)).sign())
    parts = [own]
    for kinds in (HYPERNYMS, [kind for kind in RELATIONS.values() if kind not in HYPERNYMS]):
        sources, targets = (torch.from_numpy(a).long() for a in wordnet.links(*kinds))
        leading = own[:, : own.shape[1] // 2]
        total = torch.zeros_like(leading).index_add(0, sources, leading[targets])
        parts.append(total / sources.bincount(minlength=len(own)).clamp(min=1)[:, None])
    features = torch.cat(parts, 1) / own.std()
    return functional.pad(features, (0, 0, 0, len(NO_SENSE_ROWS)))


class SenseVectors(nn.Module):
    features: torch.Tensor
    supersense_of: torch.Tensor

    def __init__(self, wordnet: WordNet, glosses: np.ndarray) -> None:
        super().__init__()
        known = len(wordnet.supersenses)
        kinds = np.append(wordnet.lexfile, known + np.arange(len(NO_SENSE_ROWS)))
        self.register_buffer("features", sense_features(wordnet, glosses), persistent=False)
        self.register_buffer("supersense_of", torch.from_numpy(kinds), persistent=False)
        self.mlp = nn.Sequential(
            PooledDropout(0.1),
            nn.Linear(self.features.shape[1], 512),
            nn.GELU(),
            nn.Linear(512, DIMENSIONS),
        )
        self.supersense = nn.Embedding(known + len(NO_SENSE_ROWS), DIMENSIONS)
        self.residual = nn.Embedding(len(kinds), DIMENSIONS, sparse=True)
        nn.init.normal_(self.supersense.weight, std=0.02)
        nn.init.zeros_(self.residual.weight)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        rows = rows % len(self.features)
        residual = self.residual(rows)
        if self.training:
            residual = residual * (torch.rand(len(rows), 1, device=rows.device) < 0.5)
        with _autocast(rows.device):
            general = self.mlp(self.features[rows])
        vectors = general.float() + self.supersense(self.supersense_of[rows]) + residual
        return functional.normalize(vectors, dim=-1)


class Network(nn.Module):
    def __init__(self, encoder: str, senses: SenseVectors, frozen_layers: int) -> None:
        super().__init__()
        # On windows this short, eager attention trains half as fast again as the fused kernel.
        self.bert: Any = AutoModel.from_pretrained(
            encoder, attn_implementation="eager", attention_probs_dropout_prob=0.0
        )
        if self.bert.config.model_type != "bert":
            raise WSDError(f"The encoder must be a BERT model, and {encoder} is not.")
        self.bert.pooler = None
        embeddings, width = self.bert.embeddings, self.bert.config.hidden_size
        embeddings.word_embeddings.requires_grad_(False)
        # Letter case takes the place of BERT's segment embedding.
        plain = embeddings.token_type_embeddings.weight[:1].detach().repeat(N_CASES, 1)
        embeddings.token_type_embeddings = nn.Embedding.from_pretrained(plain, freeze=False)
        embeddings.dropout = PooledDropout(0.1)
        for layer in self.bert.encoder.layer:
            layer.attention.output.dropout = layer.output.dropout = PooledDropout(0.1)
        if frozen_layers:
            for module in (embeddings, *self.bert.encoder.layer[:frozen_layers]):
                module.requires_grad_(False)
        self.query = nn.Linear(width, DIMENSIONS + N_CLASSES)
        self.definition = nn.Linear(width, DIMENSIONS)
        self.senses = senses

    def encode(self, batch: Batch) -> torch.Tensor:
        """A hidden state per piece."""
        device = batch.ids.device
        with _autocast(device):
            hidden = self.bert(
                input_ids=batch.ids,
                token_type_ids=batch.cases,
                position_ids=batch.positions,
                attention_mask=batch.attention_bias(fast_dtype(device)),
            ).last_hidden_state
        return hidden.float().flatten(0, 1)

    def forward(self, batch: Batch) -> "Outputs":
        return Outputs(self, batch, self.encode(batch))


class Outputs:
    """What the network says about a batch."""

    def __init__(self, network: Network, batch: Batch, hidden: torch.Tensor) -> None:
        self.batch = batch
        heads = network.query(hidden)
        pooled = torch.sparse.mm(batch.choice_pool, heads)
        self.queries = functional.normalize(pooled[:, :DIMENSIONS], dim=-1)
        rows, places = torch.cat([batch.rows, batch.defined]).unique(return_inverse=True)
        self.vectors = network.senses(rows)
        self.places, self.defined_places = places.split([len(batch.rows), len(batch.defined)])
        cosines = self.queries.index_select(0, batch.owners) * self.vectors.index_select(
            0, self.places
        )
        self.sense_logits = SCALE * cosines.sum(-1)
        self.logits = self.sense_logits + pooled[batch.owners, DIMENSIONS + batch.option_classes]
        self.class_logits = torch.sparse.mm(batch.class_pool, heads[:, DIMENSIONS:])
        self.definitions = network.definition(torch.sparse.mm(batch.definition_pool, hidden))

    def log_probabilities(self, *, lemma_given: bool, temperature: float = 1.0) -> torch.Tensor:
        """Per option. With the lemma given, the options of other lemmas get next to nothing."""
        owners = self.batch.owners
        logits = self.logits
        if lemma_given:
            logits = self.sense_logits.masked_fill(~self.batch.same_lemma, -1e4)
        blank = logits.new_zeros(len(self.queries))
        top = blank.scatter_reduce(0, owners, logits.detach(), "amax", include_self=False)
        logits = (logits - top[owners]) / (temperature * self.batch.temperatures[owners])
        return logits - blank.index_add(0, owners, logits.exp()).log()[owners]

    def loss(self) -> torch.Tensor:
        batch = self.batch
        gold = batch.gold * batch.weights[batch.owners]
        loss = -0.5 * (gold * self.log_probabilities(lemma_given=False)).sum()
        loss -= 0.5 * (gold * batch.same_lemma * self.log_probabilities(lemma_given=True)).sum()

        # A masked word's sense must win against every synset of the batch, so that the query
        # says something about the context even for a word that the encoder does not know.
        hidden = (batch.masked & (batch.temperatures == 1))[batch.owners]
        hidden &= batch.same_lemma & (batch.gold > 0.5)
        everything = SCALE * self.queries[batch.owners[hidden]] @ self.vectors.T
        loss += 0.15 * functional.cross_entropy(everything, self.places[hidden], reduction="sum")

        of_phrase = torch.arange(N_CLASSES, device=gold.device) >= len(WORD_CLASSES)
        other_kind = of_phrase != of_phrase[batch.classes, None]
        class_logits = self.class_logits.masked_fill(other_kind, -1e4)
        loss += 0.25 * functional.cross_entropy(class_logits, batch.classes, reduction="sum")

        defined = self.vectors[self.defined_places].detach()
        loss += 3.0 * (1 - functional.cosine_similarity(self.definitions, defined)).sum()
        return loss / batch.ids.numel()


def _autocast(device: torch.device) -> torch.autocast:
    dtype = fast_dtype(device)
    return torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16)
