"""A trained network as the files of a model, and those as the package bundles them."""

from dataclasses import replace
from itertools import chain

import numpy as np
import torch

from ..inventory import load_wordnet
from ..model.artifact import SETTINGS, SYNSETS, Model
from ..model.encoder import GRAPH, TOKENIZER
from ..model.graph import build_graph, read_graph
from ..model.large import HEAD, pack_head
from ..model.pieces import PieceSplitter
from ..model.weights import quantize
from ..storage import Files, pack_json, pack_named
from .batches import Collator, InOrder
from .device import best_device
from .glosses import gloss_text
from .recipe import Recipe
from .scores import SCALE
from .start import Start
from .windows import Windows

TABLE_LIMIT = 31
"""Six bits a value, so that the table compresses well."""


@torch.inference_mode()
def export(begun: Start, windows: Windows, recipe: Recipe, *, int8: bool = True) -> Files:
    """What the run left alone stays byte for byte. The settings await calibration."""
    model, network, data = begun.model, begun.network.eval(), windows.data
    weights = network.encoder.weights()
    kept = ["embeddings", "embedding_scale", "embedding_mean", "rarity", "bag_scale"]
    arrays = {name: model.arrays[name] for name in [*kept, "table", "scale"]}
    if recipe.encoder or recipe.train_embeddings or not int8:
        arrays |= _words(weights.arrays["embeddings.weight"], begun.splitter, int8)
    if recipe.train_table or pack_json(data.synsets) != model.files.get(SYNSETS) or not int8:
        rows = torch.arange(len(network.table.base), device=best_device())
        vectors = torch.cat([network.table(part) for part in rows.split(8192)]).cpu().numpy()
        arrays["table"], arrays["scale"] = _rows(vectors, TABLE_LIMIT if int8 else None)
    spans = np.random.default_rng(0).permutation(windows.spans)[:200]
    sample = InOrder(Collator(windows, None, labelled=False), spans, 200 * (windows.size + 2))[0]
    arrays["hidden_mean"] = network(sample.to(best_device())).hidden.mean(0).cpu().numpy()
    arrays |= {f"definition_{e}": weights.arrays[f"definition.{e}"] for e in ("weight", "bias")}
    # A stacked component must not learn from this model's answers on the SemCor that it has seen.
    semcor = np.isin(data.text_sources, [i for i, s in enumerate(data.sources) if s == "semcor"])
    arrays["seen"] = np.union1d(model.arrays["seen"], data.text_keys[semcor])
    heads, hidden = weights.arrays["heads.weight"].shape
    gap = model.settings.sentence_gap if recipe.sentence_gap is None else recipe.sentence_gap
    settings = replace(
        model.settings,
        encoder=recipe.encoder or model.settings.encoder,
        heads=heads,
        hidden=hidden,
        window=begun.window,
        sentence_gap=gap,
        scale=SCALE,
    )
    return {
        GRAPH: build_graph(weights, int8=int8, biased=bool(gap)),
        TOKENIZER: begun.splitter.source,
        SETTINGS: settings.to_json(),
        SYNSETS: pack_json(data.synsets),
        **pack_named(arrays),
    }


def _rows(matrix: np.ndarray, limit: int | None) -> tuple[np.ndarray, np.ndarray]:
    return quantize(matrix, limit) if limit else (matrix, np.ones(len(matrix), np.float32))


def _words(embeddings: np.ndarray, splitter: PieceSplitter, int8: bool) -> dict[str, np.ndarray]:
    """The input embeddings, and what a bag of them needs besides."""
    wordnet = load_wordnet(modern=False)
    glosses = [splitter.content(gloss_text(wordnet, row)) for row in range(wordnet.n_synsets)]
    counts = np.bincount(list(chain.from_iterable(glosses)), minlength=len(embeddings))
    mean = counts @ embeddings / counts.sum()
    rarity = np.log(len(glosses) / (counts + 15)).clip(min=0) / 6
    integers, scale = _rows(embeddings, 127 if int8 else None)
    return {
        "embeddings": integers,
        "embedding_scale": scale,
        "embedding_mean": mean.astype(np.float32),
        "rarity": rarity.astype(np.float32),
        "bag_scale": (rarity / np.linalg.norm(embeddings - mean, axis=1)).astype(np.float32),
    }


def overlay(model: Model, base: Model) -> Files:
    """The files in which a model differs from another. Of a frozen encoder, just the head."""
    files = {name: data for name, data in model.files.items() if data != base.files.get(name)}
    if (weights := read_graph(bytes(model.files[GRAPH]))).taps:
        for name in (GRAPH, TOKENIZER, "embeddings.npy", "embedding_scale.npy"):
            files.pop(name, None)
        files[HEAD] = pack_head(weights)
    return files
