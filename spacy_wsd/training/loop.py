"""Fine-tuning. A run keeps a checkpoint in its folder and continues from it when run again."""

import random
import time
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from tqdm import tqdm

from ..errors import WSDError
from ..inventory import load_wordnet
from ..model.pieces import PieceSplitter
from . import checkpoint
from .batches import Batch, Window, collate, cut, pack
from .dataset import Dataset
from .device import best_device, keep_freed_memory
from .glosses import embed_glosses
from .labels import Text
from .network import Network, SenseVectors
from .pruning import importance, narrow
from .recipe import Recipe

CHECKPOINT_SECONDS = 120
WARM_UP = 0.04
PRUNING_BATCHES = 100


def build_network(recipe: Recipe) -> Network:
    wordnet = load_wordnet()
    cache = recipe.path("glosses")
    glosses = embed_glosses(wordnet, recipe.gloss_encoder, recipe.gloss_prefix, cache)
    torch.manual_seed(recipe.seed)
    network = Network(recipe.encoder, SenseVectors(wordnet, glosses), recipe.frozen_layers)
    return network.to(best_device())


def load_network(recipe: Recipe) -> Network:
    """The network of a finished run."""
    if checkpoint.progress(recipe) != (recipe.epochs, 0):
        raise WSDError(f"The run in {recipe.path('run')} has not finished. Train it first.")
    network = build_network(recipe)
    narrow(network, recipe.widths)
    checkpoint.restore(recipe, network, [])
    return network.eval()


def train(recipe: Recipe, dataset: Dataset | None = None) -> None:
    keep_freed_memory()
    dataset = dataset or Dataset(recipe)
    piecer, development = dataset.labeller.piecer, dataset.development()
    first_epoch, first_step = checkpoint.progress(recipe)
    if first_epoch == recipe.epochs:
        return
    network, fresh = build_network(recipe), not (first_epoch or first_step)
    if fresh and recipe.paths.get("start"):
        checkpoint.inherit(network, recipe.path("start"))
    texts, scores = dataset.training(), None
    if fresh and recipe.widths:
        trial = _epoch(texts, recipe, 0)[:PRUNING_BATCHES]
        scores = importance(network, (collate(rows, piecer).to(best_device()) for rows in trial))
    narrow(network, recipe.widths, scores)
    optimizers = _optimizers(network, recipe)
    if not fresh:
        checkpoint.restore(recipe, network, optimizers)
    groups = [(group, group["lr"]) for o in optimizers for group in o.param_groups]
    saved = time.monotonic()
    for epoch in range(first_epoch, recipe.epochs):
        batches = _epoch(texts, recipe, epoch)
        start = first_step if epoch == first_epoch else 0
        steps = range(start, len(batches))
        bar = tqdm(steps, f"Epoch {epoch + 1}/{recipe.epochs}", len(batches), initial=start)
        network.train()
        for step in bar:
            done = (epoch + (step + 1) / len(batches)) / recipe.epochs
            for group, rate in groups:
                group["lr"] = rate * min(done / WARM_UP, (1.01 - done) / (1.01 - WARM_UP))
            # Seeded by the step, so that a resumed run goes on as the first would have.
            rng = np.random.default_rng([recipe.seed, epoch, step])
            random.seed(torch.manual_seed(rng.integers(2**31)).initial_seed())
            loss = network(collate(batches[step], piecer, rng).to(best_device())).loss()
            loss.backward()
            dense = [p for group in optimizers[0].param_groups for p in group["params"]]
            torch.nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()
            bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                checkpoint.save(recipe, network, optimizers, epoch, step + 1)
                saved = time.monotonic()
        checkpoint.save(recipe, network, optimizers, epoch + 1, 0)
        for name, held_out in development.items():
            given, open_ = accuracy(network, held_out, piecer)
            print(f"{name}: {given:.1%} with the lemma given, {open_:.1%} without", flush=True)


def batches_of(texts: Sequence[Text], piecer: PieceSplitter) -> Iterator[Batch]:
    rows = pack(cut(texts))
    for start in range(0, len(rows), 16):
        yield collate(rows[start : start + 16], piecer).to(best_device())


@torch.inference_mode()
def accuracy(network: Network, texts: Sequence[Text], piecer: PieceSplitter) -> tuple[float, float]:
    """On the targets that have a sense: with their lemma and part of speech given, and without."""
    network.eval()
    right, total = np.zeros(2), 0
    for batch in batches_of(texts, piecer):
        outputs = network(batch)
        answers = (batch.gold > 0) & batch.same_lemma
        total += len(batch.owners[answers].unique())
        for i, lemma_given in enumerate((True, False)):
            scores = outputs.log_probabilities(lemma_given=lemma_given)
            blank = scores.new_zeros(len(batch.weights))
            best = blank.scatter_reduce(0, batch.owners, scores, "amax", include_self=False)
            right[i] += len(batch.owners[answers & (scores == best[batch.owners])].unique())
    return right[0] / total, right[1] / total


def _epoch(texts: dict[str, list[Text]], recipe: Recipe, epoch: int) -> list[list[list[Window]]]:
    """An epoch's batches. Each epoch takes the next share of every source."""
    rng = np.random.default_rng([recipe.seed, epoch])
    chosen = []
    for name, source in texts.items():
        size = round(len(source) * recipe.shares[name])
        chosen += [source[i % len(source)] for i in range(epoch * size, (epoch + 1) * size)]
    windows = cut(chosen, rng)
    rows = pack(windows[i] for i in rng.permutation(len(windows)))
    rows = [rows[i] for i in rng.permutation(len(rows))]
    return [rows[i : i + recipe.batch_rows] for i in range(0, len(rows), recipe.batch_rows)]


def _optimizers(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    encoder: list[torch.Tensor] = []
    heads: list[torch.Tensor] = []
    for name, parameter in network.named_parameters():
        if parameter.requires_grad and "residual" not in name:
            pretrained = name.startswith("bert.") and "token_type" not in name
            (encoder if pretrained else heads).append(parameter)
    groups = [
        {"params": encoder, "lr": recipe.encoder_rate},
        {"params": heads, "lr": recipe.head_rate},
    ]
    return [
        torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True),
        torch.optim.SparseAdam(network.senses.residual.parameters(), lr=recipe.head_rate),
    ]
