"""`senses`: the cosine between a target's query and an option's vector."""

from collections.abc import Sequence

import numpy as np

from ...targets import Target
from ..artifact import Model
from ..options import TargetOptions


def vectors(model: Model, targets: Sequence[Target], options: TargetOptions) -> np.ndarray:
    """Each option's unit vector. Those of a glossary's senses mean nothing."""
    beyond = options.rows >= model.n_shared_rows
    found = model.senses(np.where(beyond, 0, options.rows))
    places = np.flatnonzero(beyond)
    owners = options.owners[places]
    ranks = places - options.starts[owners]
    for place, owner, rank in zip(places.tolist(), owners.tolist(), ranks.tolist(), strict=True):
        found[place] = model.vector(targets[owner].candidates.senses[rank])
    return found


def evidence(queries: np.ndarray, vectors: np.ndarray, options: TargetOptions) -> np.ndarray:
    return np.einsum("ij,ij->i", queries[options.owners], vectors)
