"""A teacher's logits for every option of a dataset."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch

from ..errors import WSDError
from ..storage import pack_named, read_stored, view_named, write_folder
from .batches import Collator, InOrder
from .dataset import Dataset
from .device import load
from .scores import Network
from .windows import Windows


@torch.inference_mode()
def teach(network: Network, windows: Windows, pieces: int) -> np.ndarray:
    """Each target's highest logit is 0. A target that no window holds whole has NaN."""
    network.eval()
    logits = np.full(windows.option_bounds[-1], np.nan, np.float16)
    for batch in load(InOrder(Collator(windows, None, labelled=False), windows.spans, pieces)):
        own = network(batch).logits
        blank = own.new_zeros(len(batch.weights))
        top = blank.scatter_reduce(0, batch.owners, own, "amax", include_self=False)
        logits[batch.numbers.cpu().numpy()] = (own - top[batch.owners]).half().cpu().numpy()
    return logits


def save_logits(folder: Path, logits: np.ndarray, data: Dataset) -> None:
    write_folder(folder, pack_named({"logits": logits, "dataset": np.array([data.fingerprint])}))


def read_logits(folders: Iterable[str], windows: Windows) -> np.ndarray | None:
    """Of one teacher, or the mean of several."""
    found = []
    for folder in folders:
        arrays = view_named(read_stored(Path(folder)))
        if arrays["dataset"][0] != windows.data.fingerprint:
            raise WSDError(f"{folder} is of another dataset. Train that teacher again.")
        found.append(arrays["logits"])
    if len(found) < 2:
        return next(iter(found), None)
    mean = sum(torch.tensor(own).float() for own in found).numpy() / len(found)  # type: ignore[union-attr]
    bounds = windows.option_bounds
    mean -= np.maximum.reduceat(mean, bounds[:-1]).repeat(np.diff(bounds))
    return mean
