"""The whole network, what it says about a batch, and the losses on that."""

import torch
from torch import nn
from torch.nn import functional

from ..model.options import N_CLASSES, WORD_CLASSES
from .batches import Batch
from .network import Transformer
from .recipe import Recipe
from .table import SenseTable

SCALE = 16.0
IMPOSSIBLE = -1e4


def log_softmax(logits: torch.Tensor, owners: torch.Tensor, size: int) -> torch.Tensor:
    """Among the values that have the same owner."""
    blank = logits.new_zeros(size)
    top = blank.scatter_reduce(0, owners, logits.detach(), "amax", include_self=False)
    logits = logits - top[owners]
    return logits - blank.index_add(0, owners, logits.exp()).log().index_select(0, owners)


class Network(nn.Module):
    def __init__(self, encoder: Transformer, table: SenseTable) -> None:
        super().__init__()
        self.encoder, self.table = encoder, table

    def forward(self, batch: Batch) -> "Scores":
        return Scores(self, batch)


class Scores:
    def __init__(self, network: Network, batch: Batch) -> None:
        self.batch, self.size = batch, len(batch.weights)
        hidden = network.encoder(batch.ids, batch.cases, batch.positions, batch.windows)
        shares = hidden.index_select(0, batch.pieces) * batch.piece_shares[:, None]
        pooled = hidden.new_zeros(self.size + len(batch.defined), hidden.shape[1])
        self.hidden, defining = pooled.index_add(0, batch.piece_owners, shares).split(
            [self.size, len(batch.defined)]
        )
        queries, self.classes = network.encoder.heads(self.hidden).tensor_split([-N_CLASSES], 1)
        self.queries = functional.normalize(queries, dim=-1)
        self.definitions = functional.normalize(network.encoder.definition(defining), dim=-1)
        self.vectors = network.table(batch.rows)
        own = self.vectors.index_select(0, batch.places)
        cosines = (self.queries.index_select(0, batch.owners) * own).sum(-1)
        classes = self.classes.flatten().index_select(0, batch.owners * N_CLASSES + batch.classes)
        self.logits = SCALE * cosines + classes
        self.same_lemma = batch.lemmas == batch.lemmas[batch.likeliest][batch.owners]
        """Whether an option remains when the right lemma and part of speech are given."""

    def log_probabilities(self, *, lemma_given: bool, temperature: float = 1.0) -> torch.Tensor:
        logits = (
            self.logits.masked_fill(~self.same_lemma, IMPOSSIBLE) if lemma_given else self.logits
        )
        return log_softmax(logits / temperature, self.batch.owners, self.size)

    def loss(self, recipe: Recipe) -> torch.Tensor:
        """Summed over the batch."""
        loss = recipe.label_weight * (self._labels() + 0.25 * self._classes())
        loss = loss + recipe.teacher_weight * self._teacher(recipe.teacher_temperature)
        return loss + 0.15 * self._masked_words() + self._definitions()

    def _labels(self) -> torch.Tensor:
        gold = self.batch.gold * self.batch.weights[self.batch.owners]
        given = self.log_probabilities(lemma_given=True) * self.same_lemma
        return -0.5 * (gold * (self.log_probabilities(lemma_given=False) + given)).sum()

    def _classes(self) -> torch.Tensor:
        known = self.batch.known_classes
        of_phrase = torch.arange(N_CLASSES, device=known.device) >= len(WORD_CLASSES)
        logits = self.classes.masked_fill(of_phrase != of_phrase[known, None], IMPOSSIBLE)
        return functional.cross_entropy(logits, known, ignore_index=-1, reduction="sum")

    def _teacher(self, temperature: float) -> torch.Tensor:
        """The divergence from its distribution, softened so that its runners-up teach too."""
        batch = self.batch
        theirs = log_softmax(batch.teacher / temperature, batch.owners, self.size)
        ours = self.log_probabilities(lemma_given=False, temperature=temperature)
        return temperature * (batch.taught[batch.owners] * theirs.exp() * (theirs - ours)).sum()

    def _masked_words(self) -> torch.Tensor:
        """Against every synset of the batch, so that an unknown word's query tells its context."""
        batch = self.batch
        logits = SCALE * self.queries[batch.masked] @ self.vectors.T
        right = batch.places[batch.likeliest[batch.masked]]
        return functional.cross_entropy(logits, right, reduction="sum")

    def _definitions(self) -> torch.Tensor:
        """The definition head must land on its synset's vector, and not on a neighbour's."""
        cosines = self.definitions @ self.vectors.detach().T
        own = cosines.gather(1, self.batch.defined[:, None])
        rivals = functional.cross_entropy(SCALE * cosines, self.batch.defined, reduction="sum")
        return 3 * (1 - own).sum() + 0.3 * rivals
