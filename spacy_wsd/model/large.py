"""The large model: a bundled head on the public RoBERTa-large, which `download` fetches."""

import os
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import MissingAssetError
from ..storage import (
    MANIFEST,
    Files,
    pack_arrays,
    pack_named,
    read_stored,
    unpack_arrays,
    write_folder,
)
from .encoder import GRAPH, TOKENIZER
from .settings import Settings
from .weights import Weights, quantize, read_pretrained

HEAD = "head.npz"
REVISIONS = {"FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59"}


def encoder_folder(head: bytes) -> Path:
    """The graph holds the head, so each head has a folder of its own."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "spacy-wsd" / f"large-{zlib.crc32(head):08x}"


def with_encoder(files: Files) -> Files:
    """A model's files, with its head replaced by the whole encoder that `download` made."""
    if HEAD not in files:
        return files
    if not ((folder := encoder_folder(files[HEAD])) / MANIFEST).exists():
        raise MissingAssetError(
            'The large model needs its encoder. Install the extra "large", and run '
            "`python -m spacy_wsd download large`."
        )
    return {name: data for name, data in files.items() if name != HEAD} | read_stored(folder)


def download(head: bytes, settings: Settings) -> Path:
    """Fetch the pinned encoder, and join it to the head as one graph."""
    from .graph import build_graph

    weights, tokenizer = read_pretrained(settings.encoder, REVISIONS.get(settings.encoder))
    own = unpack_arrays(head)
    weights = replace(weights, taps=[np.flatnonzero(row).tolist() for row in own.pop("taps")])
    weights = weights.with_layers(range(1, weights.n_tapped + 1))
    for name in [name for name in own if name.endswith(".step")]:
        matrix = name.replace(".step", ".weight")
        own[matrix] = own[matrix] * own.pop(name)[:, None]
    weights.arrays.update(own)
    weights.arrays["positions.weight"] = weights.arrays["positions.weight"][: settings.window + 2]
    embeddings, scale = quantize(weights.arrays["embeddings.weight"], 127)
    arrays = pack_named({"embeddings": embeddings, "embedding_scale": scale})
    folder = encoder_folder(head)
    graph = build_graph(weights, biased=bool(settings.sentence_gap))
    write_folder(folder, {GRAPH: graph, TOKENIZER: tokenizer, **arrays})
    return folder


def pack_head(weights: Weights) -> bytes:
    """What was trained: the bridge and all above it."""
    from .graph import WEIGHT_LIMIT

    above = (f"layers.{i}." for i in range(weights.n_tapped, weights.n_layers))
    trained = ("bridge.", "heads.", *above)
    arrays = {name: a for name, a in weights.arrays.items() if name.startswith(trained)}
    for name in [name for name, a in arrays.items() if a.ndim == 2 and name != "heads.weight"]:
        arrays[name], arrays[name.replace(".weight", ".step")] = quantize(
            arrays[name], WEIGHT_LIMIT
        )
    taps = [np.isin(range(weights.n_tapped + 1), group) for group in weights.taps]
    return pack_arrays({**arrays, "taps": np.array(taps)}, compress=True)
