"""From neighbours to votes, and from votes to a pool. Ranking and tuning both count this way."""

import numpy as np


def tally(order: np.ndarray, weights: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Votes by sense, from neighbours and their weights along the last axis.

    `answers` says how each example shares its vote among the senses.
    """
    return (weights[..., None, :] @ answers[order])[..., 0, :]


def pool(votes: np.ndarray, prior: np.ndarray, weight: float | np.ndarray) -> np.ndarray:
    """With one more voter, which shares `weight` among the senses as `prior` does."""
    return votes + prior * (weight / np.maximum(prior.sum(-1, keepdims=True), 1e-12))
