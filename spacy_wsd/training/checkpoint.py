"""A run's weights, optimiser state and progress, in one file that is replaced atomically."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from ..errors import WSDError
from ..storage import write_file


class Checkpoint:
    def __init__(
        self,
        path: Path,
        run: dict[str, Any],
        network: torch.nn.Module,
        optimizers: Sequence[torch.optim.Optimizer],
    ) -> None:
        """`run` is plain data that tells this run from any other."""
        self.path, self._run, self._network, self._optimizers = path, run, network, optimizers

    def save(self, step: int) -> None:
        tensors = {f"network/{name}": value for name, value in self._network.state_dict().items()}
        for number, optimizer in enumerate(self._optimizers):
            for index, own in optimizer.state_dict()["state"].items():
                for key, value in own.items():
                    tensors[f"{number}/{index}/{key}"] = torch.as_tensor(value)
        state = {"progress": json.dumps({"run": self._run, "step": step})}
        write_file(self.path, safetensors.torch.save(tensors, state))

    def restore(self) -> int:
        """The step that comes next: 0 if there is no checkpoint."""
        if not self.path.exists():
            return 0
        with safetensors.safe_open(self.path, "pt") as file:
            progress = json.loads(file.metadata()["progress"])
        if progress.get("run") != self._run:
            raise WSDError(f"{self.path} is of another recipe or dataset. Delete it to start anew.")
        parts: dict[str, dict[str, Any]] = {}
        for name, tensor in safetensors.torch.load_file(self.path).items():
            owner, _, key = name.rpartition("/")
            # SparseAdam counts its steps in an integer, and would round otherwise with a tensor.
            parts.setdefault(owner, {})[key] = tensor if tensor.is_floating_point() else int(tensor)
        self._network.load_state_dict(parts.pop("network"))
        for number, optimizer in enumerate(self._optimizers):
            prefix = f"{number}/"
            state = {
                int(k.removeprefix(prefix)): v for k, v in parts.items() if k.startswith(prefix)
            }
            optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
        return progress["step"]
