"""Where, and in which precision, torch runs fastest on this machine."""

import ctypes
import platform
from collections.abc import Iterator
from functools import cache
from typing import Any

import torch

from ..model.encoder import usable_cores


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@cache
def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def tune_for_training() -> None:
    if best_device().type == "cuda":
        torch.set_float32_matmul_precision("high")
        # cuDNN's attention compiles anew for each shape, and batches differ in their rows.
        torch.backends.cuda.enable_cudnn_sdp(False)
    elif platform.libc_ver()[0] == "glibc":
        # Else it hands each large tensor back to the system, only to ask for it again.
        trim_threshold, mmap_max = -1, -4
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_max, 0)


def autocast(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=fast_dtype(device) == torch.bfloat16)


def load(batches: Any, start: int = 0) -> Iterator[Any]:
    """Batches on the best device. For a GPU, other processes make them ahead of their use."""
    device = best_device()
    ahead = device.type == "cuda" and platform.system() == "Linux"
    loader = torch.utils.data.DataLoader(
        batches,
        batch_size=None,
        sampler=range(start, len(batches)),
        num_workers=min(6, usable_cores() - 1) if ahead else 0,
        multiprocessing_context="fork" if ahead and usable_cores() > 1 else None,
        pin_memory=ahead,
    )
    return (batch.to(device) for batch in loader)
