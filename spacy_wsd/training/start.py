"""The network that a run starts with, from any exported model and perhaps a public encoder."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from ..model.artifact import Model, load_model
from ..model.encoder import GRAPH
from ..model.graph import read_graph
from ..model.options import N_CLASSES, NO_SENSE_ROWS
from ..model.pieces import PieceSplitter
from ..model.weights import Weights, read_pretrained
from .device import best_device
from .glosses import read_glosses
from .network import Transformer, narrowed, new_linear, with_head
from .recipe import Recipe
from .scores import Network
from .synsets import Synsets
from .table import SenseTable, gloss_features


class Start(NamedTuple):
    model: Model
    network: Network
    splitter: PieceSplitter
    window: int


def weights_of(model: Model) -> Weights:
    weights = read_graph(bytes(model.files[GRAPH]))
    weights.arrays["embeddings.weight"] = model.encoder.embed(slice(None))  # type: ignore[arg-type]
    for end in ("weight", "bias"):
        weights.arrays[f"definition.{end}"] = model.arrays[f"definition_{end}"]
    return weights


def table_of(model: Model, synsets: Synsets) -> np.ndarray:
    """The model's vectors in the order of `synsets`. A row that it lacks gets its definition's."""
    table = model.senses(np.arange(len(model.arrays["table"])))
    added = np.reshape(list(map(model.vector, synsets.added())), (-1, table.shape[1]))
    return np.concatenate([table[: model.n_shared_rows], added, table[-len(NO_SENSE_ROWS) :]])


def start(recipe: Recipe, synsets: Synsets) -> Start:
    torch.manual_seed(recipe.seed)
    model = load_model(recipe.start)
    glosses = None
    if recipe.paths.get("glosses") and recipe.train_table:
        vectors = read_glosses(recipe.path("glosses"), synsets.wordnet)
        glosses = gloss_features(synsets.wordnet, torch.tensor(vectors).to(best_device()))
    table = SenseTable(
        table_of(model, synsets),
        glosses,
        own_dimensions=recipe.own_dimensions,
        residual_dropout=recipe.residual_dropout,
    ).requires_grad_(recipe.train_table)

    if recipe.encoder:
        weights, tokenizer = read_pretrained(recipe.encoder)
    else:
        weights, tokenizer = weights_of(model), model.encoder.splitter.source
    weights = weights.with_layers(recipe.layers) if recipe.layers else weights
    weights = narrowed(weights, recipe.units) if recipe.units else weights
    if recipe.taps:
        weights = with_head(weights, recipe.taps, recipe.head_layers, recipe.head_width)
    new = {}
    if recipe.encoder or recipe.taps or recipe.own_dimensions:
        width = recipe.head_width or len(weights.arrays["norm.bias"])
        new = new_linear("heads", width, table.dimensions + N_CLASSES)
        new |= new_linear("definition", width, table.dimensions)
    window = recipe.window or model.settings.window
    new["positions.weight"] = weights.arrays["positions.weight"][: window + 2]
    encoder = Transformer(replace(weights, arrays=weights.arrays | new), recipe.dropout)
    encoder.embeddings.requires_grad_(recipe.train_embeddings)
    encoder.freeze(round(recipe.frozen_share * len(encoder.layers)))
    return Start(model, Network(encoder, table).to(best_device()), PieceSplitter(tokenizer), window)
