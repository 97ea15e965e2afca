"""The four tuning steps of UBC-ALM: k and p per space, combinations, and a choice per word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from ..errors import WSDError
from ..features.spaces import CONTEXT
from ..rankers.classifier import Classifier, View, nearest
from ..rankers.knn import KNN
from ..rankers.neighbours import Plan
from ..rankers.pooling import pool, tally
from ..targets import Candidates, LabelledTask

FOLDS = 3
KS = (1, 3, 5, 7)
PS = (50, 100, 200, 300)
CONTEXT_WEIGHTS = (5.0, 10.0, 20.0, 40.0)
FINALISTS = 8

_Setting = tuple[str, int, int]
"""A space, k and p."""


class _Trial(NamedTuple):
    """One word's held-out examples. Each array is by example and candidate."""

    right: np.ndarray
    votes: dict[_Setting, np.ndarray]
    context: np.ndarray


def tune(ranker: KNN, examples: Sequence[LabelledTask], *, held_out: bool) -> dict[str, float]:
    """Set the ranker's plan, and return the accuracy after each step.

    The examples are the ones that it learned from, and are cross-validated; or they are
    `held_out`, and then too few for each word to choose its own combination.
    """
    if not (neighbours := ranker.neighbours) or not neighbours.classifiers:
        raise WSDError(
            "Tuning needs a `wsd_knn` that has examples in a space other than `context`."
        )
    neighbours.plan = Plan()
    trials = _trials(ranker, examples, held_out)
    total = sum(len(trial.right) for trial in trials.values())
    report = {}

    settings = []
    for name in neighbours.spaces:
        hits = {
            setting: sum(_hits(trial, trial.votes[setting]) for trial in trials.values())
            for setting in next(iter(trials.values())).votes
            if setting[0] == name
        }
        settings.append(best := max(hits, key=hits.__getitem__))
        report[f"{name}, k={best[1]}" + f", p={best[2]}" * bool(best[2])] = hits[best] / total

    def table(weight: float) -> np.ndarray:
        """Hits by word and combination."""
        rows = []
        for trial in trials.values():
            votes = np.stack([trial.votes[setting] for setting in settings])
            parts = np.array_split(members, 1 + members.size * trial.right.size // 10**8)
            hits = [_hits(trial, _pooled(part, votes, trial.context, weight)) for part in parts]
            rows.append(np.concatenate(hits))
        return np.array(rows)

    names = [*neighbours.spaces, *[CONTEXT] * bool(ranker.context)]
    # The largest combinations come first, so that they win ties.
    members = np.array(sorted(product((1.0, 0.0), repeat=len(names)), key=sum, reverse=True)[:-1])
    tables = {weight: table(weight) for weight in (CONTEXT_WEIGHTS if ranker.context else (0.0,))}
    weight = max(tables, key=lambda weight: tables[weight].sum(0).max())
    finalists = np.argsort(-tables[weight].sum(0), kind="stable")[:FINALISTS]
    combinations = [np.compress(members[i], names).tolist() for i in finalists]
    scores = tables[weight][:, finalists]
    report["all spaces"] = tables[weight][:, 0].sum() / total
    report[f"best: {' + '.join(combinations[0])}"] = scores[:, 0].sum() / total

    by_word = {}
    if not held_out:
        by_word = {
            word: combinations[row.argmax()] for word, row in zip(trials, scores, strict=True)
        }
        report["word by word"] = scores.max(1).sum() / total
    neighbours.plan = Plan(
        {name: k for name, k, _ in settings},
        {name: p for name, _, p in settings if p},
        combinations[0],
        by_word,
        weight or None,
    )
    least = min(*PS, *(space.p for space in neighbours.spaces.values()))
    for classifier in neighbours.classifiers.values():
        # With fewer examples than that, it has all of its dimensions already.
        if len(classifier) > least:
            classifier.fit(neighbours.views(neighbours.spaces))
    return {step: float(score) for step, score in report.items()}


def _pooled(
    members: np.ndarray, votes: np.ndarray, context: np.ndarray, weight: float
) -> np.ndarray:
    """By combination. With a `weight`, the last of the `members` is `context`."""
    pooled = np.tensordot(members[:, : len(votes)], votes, 1)
    return pool(pooled, context, weight * members[:, -1, None, None]) if weight else pooled


def _hits(trial: _Trial, votes: np.ndarray) -> np.ndarray:
    return trial.right[np.arange(len(trial.right)), votes.argmax(-1)].sum(-1)


def _trials(ranker: KNN, examples: Sequence[LabelledTask], held_out: bool) -> dict[str, _Trial]:
    neighbours = ranker.neighbours
    assert neighbours
    keys = [example.task.key for example in examples]
    folds = [frozenset(key for key in keys if key % FOLDS == fold) for fold in range(FOLDS)]
    context = defaultdict(list)
    candidates: dict[str, Candidates] = {}
    for example in tqdm(examples, "Reading", disable=not ranker.context):
        task = replace(
            example.task, ignore=frozenset() if held_out else folds[example.task.key % FOLDS]
        )
        [weights] = ranker.context.rank([task]) if ranker.context else [[None] * len(task.targets)]
        for target, senses, own in zip(task.targets, example.gold, weights, strict=True):
            candidates[senses[0].word] = target.candidates
            context[senses[0].word].append(np.zeros(len(target.candidates)) if own is None else own)

    views = neighbours.views(neighbours.spaces)
    widest = [view._replace(p=max(PS)) for view in views]
    trials = {}
    for word, tested in tqdm(neighbours.collect(examples).items(), "Trying settings"):
        ids = [sense.id for sense in candidates[word]]
        right = np.array([[name in gold for name in ids] for gold in tested.gold])
        votes = {
            (view.name, k, p): np.zeros(right.shape)
            for view in views
            for p in (PS if view.svd else (0,))
            for k in KS
        }
        if held_out:
            learned = neighbours.classifiers.get(word)
            splits = [(replace(learned, omt={}), np.ones(len(tested), bool))] if learned else []
        else:
            masks = [tested.texts % FOLDS == fold for fold in range(FOLDS)]
            splits = [(tested.select(~m), m) for m in masks if m.any() and not m.all()]
        for trained, mask in splits:
            _vote(trained.fit(widest), tested.select(mask), views, ids, votes, mask)
        trials[word] = _Trial(right, votes, np.array(context[word]))
    if not trials:
        raise WSDError("Tuning needs examples of a word that has more than one sense.")
    return trials


def _vote(
    trained: Classifier,
    tested: Classifier,
    views: Sequence[View],
    ids: list[str],
    votes: dict[_Setting, np.ndarray],
    rows: np.ndarray,
) -> None:
    answers = trained.answers @ np.equal.outer(trained.senses, ids)
    dots = trained.dots(tested.vectors)
    for view in views:
        for p in {p for name, _, p in votes if name == view.name}:
            order, weights = nearest(
                trained.similarities(dots, tested.topics, view._replace(p=p)), max(KS)
            )
            for k in KS:
                votes[view.name, k, p][rows] = tally(order[:, :k], weights[:, :k], answers)
