"""An encoder as named arrays: the form in which torch, ONNX and the public encoders all meet.

The names are those of `training.network.Transformer`. Every size but a head's follows from a shape.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ..errors import MissingAssetError, WSDError
from .pieces import N_CASES

PRETRAINED_FILES = ["config.json", "model.safetensors", "tokenizer.json"]

_FIRST_POSITION = {"bert": 0, "roberta": 2}
_LAYER_PARTS = {
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "output_norm": "output.LayerNorm",
}


@dataclass(frozen=True)
class Weights:
    arrays: dict[str, np.ndarray]
    head_size: int
    epsilon: float
    taps: list[list[int]] = field(default_factory=list)
    """Groups of layers, counted from 1, whose means a bridge joins as the next layer's input."""

    @property
    def n_layers(self) -> int:
        return sum(name.endswith("qkv.bias") for name in self.arrays)

    @property
    def n_tapped(self) -> int:
        """The layers below the bridge, which stay as they were pretrained."""
        return max(map(max, self.taps), default=0)

    def with_layers(self, kept: Sequence[int]) -> "Weights":
        """Only these layers, counted from 1."""
        if not set(kept) <= set(range(1, self.n_layers + 1)):
            raise WSDError(f"The encoder has {self.n_layers} layers, and not all of {list(kept)}.")
        arrays = {name: a for name, a in self.arrays.items() if not name.startswith("layers.")}
        for new, old in enumerate(kept):
            for name, array in self.arrays.items():
                if name.startswith(f"layers.{old - 1}."):
                    arrays[f"layers.{new}.{name.split('.', 2)[2]}"] = array
        return replace(self, arrays=arrays)


def quantize(matrix: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Integers up to `limit`, and the scale of each row that restores them."""
    scale = np.maximum(np.abs(matrix).max(1), 1e-9) / limit
    return np.rint(matrix / scale[:, None]).astype(np.int8), scale.astype(np.float32)


def read_pretrained(name: str, revision: str | None = None) -> tuple[Weights, bytes]:
    """A BERT or RoBERTa encoder and its tokenizer, from a folder or from huggingface.co."""
    from huggingface_hub import constants, hf_hub_download
    from safetensors.numpy import load_file

    # Mirrors set this to decades, which overflows the HTTP client's timer.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 3600)
    try:
        config_path, weights_path, tokenizer_path = (
            Path(name, file)
            if Path(name).is_dir()
            else Path(hf_hub_download(name, file, revision=revision))
            for file in PRETRAINED_FILES
        )
        config = json.loads(config_path.read_bytes())
    except OSError as error:
        raise MissingAssetError(f"Cannot get the encoder {name}: {error}") from None
    if (kind := config["model_type"]) not in _FIRST_POSITION:
        raise WSDError(f"The encoder must be a BERT or a RoBERTa, and {name} is a {kind}.")
    found = {key.removeprefix(f"{kind}."): a for key, a in load_file(weights_path).items()}
    arrays = {
        "embeddings.weight": found["embeddings.word_embeddings.weight"],
        "positions.weight": found["embeddings.position_embeddings.weight"][_FIRST_POSITION[kind] :],
        # Letter case takes the place of the segment.
        "cases.weight": found["embeddings.token_type_embeddings.weight"][[0] * N_CASES],
    }
    for end in ("weight", "bias"):
        arrays[f"norm.{end}"] = found[f"embeddings.LayerNorm.{end}"]
        for i in range(config["num_hidden_layers"]):
            theirs = f"encoder.layer.{i}"
            arrays[f"layers.{i}.qkv.{end}"] = np.concatenate(
                [found[f"{theirs}.attention.self.{p}.{end}"] for p in ("query", "key", "value")]
            )
            for ours, part in _LAYER_PARTS.items():
                arrays[f"layers.{i}.{ours}.{end}"] = found[f"{theirs}.{part}.{end}"]
    head_size = config["hidden_size"] // config["num_attention_heads"]
    tokenizer = json.loads(tokenizer_path.read_bytes()) | {"padding": None, "truncation": None}
    return Weights(arrays, head_size, config["layer_norm_eps"]), json.dumps(tokenizer).encode()
