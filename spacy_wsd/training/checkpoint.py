"""A run's weights, optimiser state and progress, in one file that is replaced atomically."""

import dataclasses
import json
from pathlib import Path

import safetensors.torch
import torch

from ..errors import MissingAssetError, WSDError
from ..storage import write_file
from .network import Network
from .recipe import Recipe

CHECKPOINT = "checkpoint.safetensors"


def save(
    recipe: Recipe, network: Network, optimizers: list[torch.optim.Optimizer], epoch: int, step: int
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for index, own in optimizer.state_dict()["state"].items():
            for key, value in own.items():
                tensors[f"{number}/{index}/{key}"] = torch.as_tensor(value)
    settings = {key: value for key, value in dataclasses.asdict(recipe).items() if key != "paths"}
    state = {"recipe": settings, "epoch": epoch, "step": step}
    data = safetensors.torch.save(tensors, {"progress": json.dumps(state)})
    write_file(recipe.path("run") / CHECKPOINT, data)


def _weights(tensors: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {name.partition("/")[2]: t for name, t in tensors.items() if name.startswith("network/")}


def inherit(network: Network, run: Path) -> None:
    """Start from another run: all of it or, if its encoder has another shape, its sense vectors."""
    if not (path := run / CHECKPOINT).exists():
        raise MissingAssetError(f"paths.start names a run with no {path}. Train that run first.")
    weights, own = _weights(safetensors.torch.load_file(path)), network.state_dict()
    if {name: t.shape for name, t in weights.items()} != {name: t.shape for name, t in own.items()}:
        weights = {name: t for name, t in weights.items() if name.startswith("senses.")}
    network.load_state_dict(weights, strict=False)


def progress(recipe: Recipe) -> tuple[int, int]:
    """The epoch and step that come next."""
    if not (path := recipe.path("run") / CHECKPOINT).exists():
        return 0, 0
    with safetensors.safe_open(path, "pt") as file:
        state = json.loads(file.metadata()["progress"])
    if Recipe(**state["recipe"], paths=recipe.paths) != recipe:
        raise WSDError(f"{path} was trained by another recipe. Delete it, or set paths.run.")
    return state["epoch"], state["step"]


def restore(recipe: Recipe, network: Network, optimizers: list[torch.optim.Optimizer]) -> None:
    tensors = safetensors.torch.load_file(recipe.path("run") / CHECKPOINT)
    network.load_state_dict(_weights(tensors))
    for number, optimizer in enumerate(optimizers):
        state: dict[int, dict[str, torch.Tensor]] = {}
        for name, tensor in tensors.items():
            if name.startswith(f"{number}/"):
                _, index, key = name.split("/")
                state.setdefault(int(index), {})[key] = tensor
        optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
