"""Training. A run that is stopped goes on from its checkpoint when it is run again."""

import dataclasses
import time
from collections.abc import Iterator

import numpy as np
import torch
from tqdm import tqdm

from ..errors import WSDError
from ..inventory import load_wordnet
from ..storage import write_folder
from .batches import Batch, Collator, InOrder, Schedule
from .checkpoint import Checkpoint
from .dataset import Dataset
from .device import autocast, best_device, load, tune_for_training
from .episodes import Episodes
from .export import export
from .recipe import Recipe
from .scores import Network
from .start import start
from .synsets import Synsets
from .teacher import read_logits, save_logits, teach
from .windows import Windows

CHECKPOINT_SECONDS = 300
WARM_UP = 0.05
REPORTS = 5
DEVELOPMENT = ("today", "semeval")


def run(recipe: Recipe) -> None:
    """Train, and write a model to `paths.model`, or a teacher's logits to `paths.logits`."""
    data, synsets = Dataset.load(recipe.path("dataset")), Synsets(load_wordnet(modern=True))
    if data.synsets != [sense.synset for sense in synsets.added()]:
        raise WSDError(f"{recipe.path('dataset')} is of another inventory. Prepare it again.")
    begun = start(recipe, synsets)
    windows = Windows(data, begun.splitter, begun.window)
    train(begun.network, windows, recipe, read_logits(recipe.paths.get("teachers", ()), windows))
    if recipe.paths.get("logits"):
        logits = teach(begun.network, windows, 4 * recipe.batch_pieces)
        save_logits(recipe.path("logits"), logits, data)
    if recipe.paths.get("model"):
        write_folder(recipe.path("model"), export(begun, windows, recipe))
    if recipe.paths.get("checkpoint"):
        recipe.path("checkpoint").unlink(missing_ok=True)


def train(network: Network, windows: Windows, recipe: Recipe, teacher: np.ndarray | None) -> None:
    tune_for_training()
    schedule = Schedule(Collator(windows, teacher, labelled=teacher is None), recipe)
    rows = len(network.table.base) if recipe.episode_weight else 0
    episodes = Episodes(rows, network.table.dimensions).to(best_device())
    whole = torch.nn.ModuleDict({"network": network, "episodes": episodes})
    optimizers = _optimizers(whole, recipe)
    dense = [parameter for group in optimizers[0].param_groups for parameter in group["params"]]
    if recipe.taps:
        _standardise(network, schedule[0].to(best_device()))
    learning = [parameter for parameter in network.parameters() if parameter.requires_grad]
    before = [parameter.detach().clone() for parameter in learning if recipe.kept_share]
    checkpoint = None
    if recipe.paths.get("checkpoint"):
        identity = {**dataclasses.asdict(recipe), "paths": windows.data.fingerprint}
        checkpoint = Checkpoint(recipe.path("checkpoint"), identity, whole, optimizers)
    first, total, saved = checkpoint.restore() if checkpoint else 0, len(schedule), time.monotonic()
    groups = [(group, group["lr"]) for o in optimizers for group in o.param_groups]
    whole.train()
    batches = tqdm(load(schedule, first), "Training", total, initial=first, mininterval=5)
    for step, batch in enumerate(batches, first + 1):
        for group, rate in groups:
            group["lr"] = rate * min(step / total / WARM_UP, (1.01 - step / total) / (1 - WARM_UP))
        torch.manual_seed(recipe.seed * total + step)
        scores = network(batch)
        loss = scores.loss(recipe)
        if recipe.episode_weight:
            loss = loss + recipe.episode_weight * episodes(scores)
        (loss / recipe.batch_pieces).backward()
        torch.nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        if checkpoint and time.monotonic() - saved > CHECKPOINT_SECONDS:
            checkpoint.save(step)
            saved = time.monotonic()
        if step * REPORTS // total > (step - 1) * REPORTS // total:
            if lines := list(_report(network, windows)):
                tqdm.write(f"Step {step}: {'; '.join(lines)}")
            whole.train()
    for parameter, old in zip(learning, before, strict=False):
        parameter.detach().lerp_(old, recipe.kept_share)
    whole.eval()


@torch.no_grad()
def _standardise(network: Network, batch: Batch) -> None:
    """Fit the bridge to the frozen encoder's states, a few of whose dimensions are huge."""
    bridge = network.encoder.bridge
    assert bridge
    with autocast(batch.ids.device):
        states = network.encoder.below(*batch[:4])[0].flatten(0, 1)[batch.pieces].float()
    bridge.mean, bridge.spread = states.mean(0), states.std(0).clamp(min=1e-3)


def _report(network: Network, windows: Windows) -> Iterator[str]:
    for source in filter(windows.data.sources.__contains__, DEVELOPMENT):
        if len(windows.of(source, labelled=True)):
            given, open_ = accuracy(network, windows, source)
            yield f"{source} {given:.1%} with the lemma given, {open_:.1%} without"


@torch.inference_mode()
def accuracy(network: Network, windows: Windows, source: str) -> tuple[float, float]:
    """On the labels that are senses, with their lemmas given; and on all labels, without."""
    network.eval()
    right, total = np.zeros((2, 2))
    batches = InOrder(Collator(windows, None, labelled=True), windows.of(source), 8192)
    for batch in (batches[step].to(best_device()) for step in range(len(batches))):
        scores = network(batch)
        for i, counted in enumerate((batch.lemmas >= 0, batch.gold > 0)):
            answers = (batch.gold > 0) & counted
            own = scores.log_probabilities(lemma_given=not i)
            best = own.new_zeros(scores.size)
            best.scatter_reduce_(0, batch.owners, own, "amax", include_self=False)
            right[i] += len(batch.owners[answers & (own == best[batch.owners])].unique())
            total[i] += len(batch.owners[answers].unique())
    given, open_ = right / total.clip(min=1)
    return given, open_


def _optimizers(whole: torch.nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    groups: dict[tuple[bool, float], list[torch.Tensor]] = {}
    for name, parameter in whole.named_parameters():
        if parameter.requires_grad:
            parts = set(name.split("."))
            pretrained = "encoder" in parts and not parts & {"heads", "definition", "cases"}
            rate = recipe.encoder_rate if pretrained else recipe.head_rate
            sparse = bool(parts & {"residual", "embeddings"})
            groups.setdefault((sparse, rate), []).append(parameter)
    dense, rows = (
        [{"params": own, "lr": rate} for (kind, rate), own in groups.items() if kind == sparse]
        for sparse in (False, True)
    )
    adam = torch.optim.AdamW(dense, betas=(0.9, 0.99), fused=True)
    return [adam, torch.optim.SparseAdam(rows, eps=recipe.row_epsilon)] if rows else [adam]
