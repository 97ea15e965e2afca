"""Practice for glossaries: a few examples or a definition per sense, and "none of these".

A sense's prototype is the unit sum of its examples' queries and its definition's vector. Its logit
is `scale * (cosine - offset)`, against 0 for "none". The examples are the latest queries that the
run has seen for the synset, so an episode costs no encoding.
"""

import torch
from torch import nn
from torch.nn import functional

from .scores import IMPOSSIBLE, Scores

EXAMPLES = 5
LEFT_OUT = 0.3
"""How often the right meaning is not among those offered."""

SCALE, OFFSET = 16.0, 0.5


class Episodes(nn.Module):
    memory: torch.Tensor
    """Per row, its examples and then its definition. What it has not met yet is zero."""

    def __init__(self, rows: int, dimensions: int) -> None:
        super().__init__()
        self.register_buffer("memory", torch.zeros(rows, EXAMPLES + 1, dimensions))
        # By the number of examples: the more there are, the nearer their mean is to any use.
        self.offsets = nn.Parameter(torch.full((EXAMPLES + 1,), OFFSET))

    def forward(self, scores: Scores) -> torch.Tensor:
        batch, size = scores.batch, scores.size
        owners, rows, device = batch.owners, batch.rows[batch.places], batch.rows.device
        shots = torch.randint(EXAMPLES + 1, (size,), device=device)
        defined = (shots == 0) | (torch.rand(size, device=device) < 0.5)
        used = torch.arange(EXAMPLES, device=device) < shots[:, None]
        used = torch.cat([used, defined[:, None]], 1).float()
        totals = torch.einsum("oed,oe->od", self.memory[rows], used[owners])
        cosines = (functional.normalize(totals) * scores.queries.index_select(0, owners)).sum(1)
        met = totals.any(1)

        answer = batch.likeliest
        left_out = torch.rand(size, device=device) < LEFT_OUT
        sister = batch.meanings == batch.meanings[answer][owners]
        right = torch.arange(len(owners), device=device) == answer[owners]
        offered = met & scores.same_lemma & (~sister | (right & ~left_out[owners]))
        offsets = self.offsets.index_select(0, shots).index_select(0, owners)
        logits = (SCALE * (cosines - offsets)).masked_fill(~offered, IMPOSSIBLE)
        total = logits.new_ones(size).index_add(0, owners, logits.exp()).log()
        sense = (batch.lemmas[answer] >= 0) & (batch.taught | (batch.weights > 0))
        loss = (total - logits.index_select(0, answer) * ~left_out) * (sense & met[answer])

        with torch.no_grad():
            # What has no sense goes to the last row, which is no sense's.
            kept = torch.where(sense, rows[answer], -1)
            slots = torch.randint(EXAMPLES, (size,), device=device)
            self.memory[kept, slots] = scores.queries
            self.memory[batch.rows[batch.defined], EXAMPLES] = scores.definitions
        return loss.sum()
