"""A finished run as the model folder that `wsd_knn` loads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar

from ..features.encoder import GRAPH, SETTINGS, TABLE, TOKENIZER
from ..features.pieces import Piecer
from ..storage import pack_arrays, pack_json, write_folder
from ..targets.words import text_key, words_of
from .dataset import Dataset
from .graph import array, build_graph, quantize
from .labels import Text
from .loop import batches_of, load_network
from .network import Network
from .recipe import Recipe


@torch.inference_mode()
def export(recipe: Recipe, folder: Path, *, int8: bool = True) -> None:
    dataset = Dataset(recipe)
    network, piecer = load_network(recipe), dataset.labeller.piecer
    held_out = dataset.development()["held-out SemCor"]
    rows = torch.arange(len(network.senses.features), device=network.query.weight.device)
    vectors = np.concatenate([array(network.senses(part)) for part in rows.split(8192)])
    table, scale = quantize(vectors, 1, 31 if int8 else 127)
    hidden = [network.encode(b)[b.windows.flatten() > 0] for b in batches_of(held_out, piecer)]
    arrays = {
        "table": table,
        "scale": scale,
        "definition_weight": array(network.definition.weight),
        "definition_bias": array(network.definition.bias),
        "seen": np.array([text_key(words_of(doc)) for doc in dataset.semcor]),
        "hidden_mean": array(torch.cat(hidden).mean(0)),
    }
    settings = {
        "encoder": recipe.encoder,
        "heads": network.query.out_features,
        "hidden": network.query.in_features,
        "temperature": fit_temperature(network, held_out, piecer),
    }
    files = {
        GRAPH: build_graph(network, int8=int8),
        TOKENIZER: piecer.source,
        TABLE: pack_arrays(arrays),
        SETTINGS: pack_json(settings),
    }
    write_folder(folder, files)


def fit_temperature(network: Network, texts: Sequence[Text], piecer: Piecer) -> float:
    """The divisor of the logits under which the right senses are likeliest."""
    outputs = [network(batch) for batch in batches_of(texts, piecer)]

    def loss(temperature: float) -> float:
        total = 0.0
        for output in outputs:
            gold = output.batch.gold * output.batch.same_lemma
            for given in (True, False):
                scores = output.log_probabilities(lemma_given=given, temperature=temperature)
                total -= float((gold * scores).sum())
        return total

    return round(float(minimize_scalar(loss, bounds=(0.5, 3), method="bounded").x), 3)
