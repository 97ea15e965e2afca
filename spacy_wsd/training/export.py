"""A finished run as the model folder that `wsd_knn` loads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar

from ..inventory import load_wordnet
from ..model.artifact import SETTINGS
from ..model.encoder import GRAPH, TOKENIZER
from ..model.pieces import PieceSplitter
from ..storage import pack_json, pack_named, write_folder
from ..targets.words import text_key, words_of
from .dataset import Dataset
from .glosses import gloss_text
from .graph import array, build_graph, quantize
from .labels import Text
from .loop import batches_of, load_network
from .network import Network
from .recipe import Recipe

TABLE_LIMIT = 31
"""Six bits a value, so that the table compresses to fit the wheel."""


@torch.inference_mode()
def export(recipe: Recipe, folder: Path, *, int8: bool = True) -> None:
    dataset = Dataset(recipe)
    network, piecer = load_network(recipe), dataset.labeller.piecer
    development = dataset.development()
    held_out = development["held-out SemCor"]
    rows = torch.arange(len(network.senses.features), device=network.query.weight.device)
    vectors = np.concatenate([array(network.senses(part)) for part in rows.split(8192)])
    table, scale = _rows(vectors, TABLE_LIMIT if int8 else None)
    hidden = [network.encode(b)[b.windows.flatten() > 0] for b in batches_of(held_out, piecer)]
    arrays = {
        "table": table,
        "scale": scale,
        **_words(array(network.bert.embeddings.word_embeddings.weight), piecer, int8),
        "definition_weight": array(network.definition.weight),
        "definition_bias": array(network.definition.bias),
        "seen": np.array([text_key(words_of(doc)) for doc in dataset.semcor]),
        "hidden_mean": array(torch.cat(hidden).mean(0)),
    }
    settings = {
        "encoder": recipe.encoder,
        "heads": network.query.out_features,
        "hidden": network.query.in_features,
        # Text from outside the training corpus calls for more caution than its held-out part.
        "temperature": max(fit_temperature(network, own, piecer) for own in development.values()),
    }
    files = {
        GRAPH: build_graph(network, int8=int8),
        TOKENIZER: piecer.source,
        **pack_named(arrays),
        SETTINGS: pack_json(settings),
    }
    write_folder(folder, files)


def _rows(matrix: np.ndarray, limit: int | None) -> tuple[np.ndarray, np.ndarray]:
    return quantize(matrix, 1, limit) if limit else (matrix, np.ones(len(matrix), np.float32))


def _words(embeddings: np.ndarray, piecer: PieceSplitter, int8: bool) -> dict[str, np.ndarray]:
    """The input embeddings, and what the soft overlap with glosses needs besides."""
    wordnet = load_wordnet()
    glosses = [piecer.content(gloss_text(wordnet, row)) for row in range(wordnet.n_synsets)]
    pieces = np.array([piece for gloss in glosses for piece in gloss])
    counts = np.bincount(pieces, minlength=len(embeddings))
    mean = counts @ embeddings / counts.sum()
    rarity = np.log(len(glosses) / (counts + 15)).clip(min=0) / 6
    bag_scale = rarity / np.linalg.norm(embeddings - mean, axis=1)
    bags = ((embeddings - mean) * bag_scale[:, None]).astype(np.float32)
    norms = np.array([max(np.linalg.norm(bags[gloss].sum(0)), 1e-3) for gloss in glosses])
    integers, scale = _rows(embeddings, 127 if int8 else None)
    return {
        "embeddings": integers,
        "embedding_scale": scale,
        "embedding_mean": mean.astype(np.float32),
        "rarity": rarity.astype(np.float32),
        "bag_scale": bag_scale.astype(np.float32),
        "gloss_pieces": pieces.astype(np.min_scalar_type(len(embeddings))),
        "gloss_bounds": np.cumsum([0, *map(len, glosses)]).astype(np.int32),
        "gloss_norms": norms.astype(np.float16),
    }


def fit_temperature(network: Network, texts: Sequence[Text], piecer: PieceSplitter) -> float:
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
