"""Fine-tuning. A run keeps a checkpoint in its folder and continues from it when run again."""

import dataclasses
import json
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from tqdm import tqdm

from ..errors import MissingAssetError, WSDError
from ..features.pieces import Piecer
from ..inventory import load_wordnet
from ..storage import write_file
from .batches import Batch, Window, collate, cut, pack
from .dataset import Dataset
from .device import best_device, keep_freed_memory
from .glosses import embed_glosses
from .labels import Text
from .network import Network, SenseVectors
from .recipe import Recipe

CHECKPOINT = "checkpoint.safetensors"
CHECKPOINT_SECONDS = 120
WARM_UP = 0.04


def build_network(recipe: Recipe) -> Network:
    wordnet = load_wordnet()
    cache = recipe.path("glosses")
    glosses = embed_glosses(wordnet, recipe.gloss_encoder, recipe.gloss_prefix, cache)
    torch.manual_seed(recipe.seed)
    network = Network(recipe.encoder, SenseVectors(wordnet, glosses), recipe.frozen_layers)
    return network.to(best_device())


def load_network(recipe: Recipe) -> Network:
    """The network of a finished run."""
    network = build_network(recipe)
    if _restore(recipe, network, []) != (recipe.epochs, 0):
        raise WSDError(f"The run in {recipe.path('run')} has not finished. Train it first.")
    return network.eval()


def train(recipe: Recipe, dataset: Dataset | None = None) -> None:
    keep_freed_memory()
    dataset = dataset or Dataset(recipe)
    piecer, development = dataset.labeller.piecer, dataset.development()
    network = build_network(recipe)
    optimizers = _optimizers(network, recipe)
    first_epoch, first_step = _restore(recipe, network, optimizers)
    if (first_epoch, first_step) == (0, 0) and recipe.paths.get("start"):
        _inherit(network, recipe.path("start") / CHECKPOINT)
    groups = [(group, group["lr"]) for o in optimizers for group in o.param_groups]
    texts = dataset.training() if first_epoch < recipe.epochs else {}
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
                _save(recipe, network, optimizers, epoch, step + 1)
                saved = time.monotonic()
        _save(recipe, network, optimizers, epoch + 1, 0)
        for name, held_out in development.items():
            given, open_ = accuracy(network, held_out, piecer)
            print(f"{name}: {given:.1%} with the lemma given, {open_:.1%} without", flush=True)


def batches_of(texts: Sequence[Text], piecer: Piecer) -> Iterator[Batch]:
    rows = pack(cut(texts))
    for start in range(0, len(rows), 16):
        yield collate(rows[start : start + 16], piecer).to(best_device())


@torch.inference_mode()
def accuracy(network: Network, texts: Sequence[Text], piecer: Piecer) -> tuple[float, float]:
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


def _settings(recipe: Recipe) -> dict[str, Any]:
    return {key: value for key, value in dataclasses.asdict(recipe).items() if key != "paths"}


def _save(
    recipe: Recipe, network: Network, optimizers: list[torch.optim.Optimizer], epoch: int, step: int
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for index, state in optimizer.state_dict()["state"].items():
            for key, value in state.items():
                tensors[f"{number}/{index}/{key}"] = torch.as_tensor(value)
    progress = {"recipe": _settings(recipe), "epoch": epoch, "step": step}
    data = safetensors.torch.save(tensors, {"progress": json.dumps(progress)})
    write_file(recipe.path("run") / CHECKPOINT, data)


def _weights(tensors: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name.partition("/")[2]: t for name, t in tensors.items() if name.startswith("network/")}


def _inherit(network: Network, path: Path) -> None:
    """Start from another run: all of it or, if its encoder has another shape, its sense vectors."""
    if not path.exists():
        raise MissingAssetError(f"paths.start names a run with no {path}. Train that run first.")
    weights, own = _weights(safetensors.torch.load_file(path)), network.state_dict()
    if {name: t.shape for name, t in weights.items()} != {name: t.shape for name, t in own.items()}:
        weights = {name: t for name, t in weights.items() if name.startswith("senses.")}
    network.load_state_dict(weights, strict=False)


def _restore(
    recipe: Recipe, network: Network, optimizers: list[torch.optim.Optimizer]
) -> tuple[int, int]:
    """Load the run's checkpoint, if it has one. Returns the epoch and step that come next."""
    path = recipe.path("run") / CHECKPOINT
    if not path.exists():
        return 0, 0
    with safetensors.safe_open(path, "pt") as file:
        progress = json.loads(file.metadata()["progress"])
    if progress["recipe"] != _settings(recipe):
        raise WSDError(f"{path} was trained by another recipe. Delete it, or set paths.run.")
    tensors = safetensors.torch.load_file(path)
    network.load_state_dict(_weights(tensors))
    for number, optimizer in enumerate(optimizers):
        state: dict[int, dict[str, torch.Tensor]] = {}
        for name, tensor in tensors.items():
            if name.startswith(f"{number}/"):
                _, index, key = name.split("/")
                state.setdefault(int(index), {})[key] = tensor
        optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
    return progress["epoch"], progress["step"]
