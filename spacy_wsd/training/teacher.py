"""Labelling text with a finished run."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from tqdm import tqdm

from ..model.encoder import open_session, usable_cores
from ..storage import pack_arrays, pack_lines, write_file
from .batches import ROW, Batch, collate, cut, pack
from .dataset import Dataset
from .device import best_device, keep_freed_memory
from .distillation import sample, shards, unlabelled
from .graph import array, build_graph
from .loop import load_network
from .network import Network, Outputs
from .recipe import Recipe

PARTLY_LABELLED = ("semcor", "examples", "written")
"""A student reads these anyway, so answers for their other words cost it no time."""


def int8_encoder(network: Network) -> Callable[[Batch], torch.Tensor]:
    """`Network.encode` by the exported graph, which is faster on a CPU."""
    session, embeddings = open_session(build_graph(network)), network.bert.embeddings
    positions = embeddings.position_embeddings.weight[:ROW]

    def run(*row: np.ndarray) -> np.ndarray:
        inputs = zip(("words", "cases", "bias"), (part[None] for part in row), strict=True)
        return session.run(["hidden"], dict(inputs))[0][0]

    def encode(batch: Batch) -> torch.Tensor:
        # The graph numbers a row's pieces straight through, but each window starts from 0.
        words = embeddings.word_embeddings(batch.ids) + positions[batch.positions] - positions
        inputs = array(words), batch.cases.int().numpy(), array(batch.attention_bias(torch.float))
        with ThreadPoolExecutor(usable_cores()) as pool:
            return torch.from_numpy(np.concatenate(list(pool.map(run, *inputs))))

    return encode


@torch.inference_mode()
def label(recipe: Recipe, words: int) -> None:
    """Write the teacher's distribution for every target. Finished shards are not redone."""
    keep_freed_memory()
    dataset, network = Dataset(recipe), load_network(recipe)
    encode = int8_encoder(network) if best_device().type == "cpu" else network.encode
    names = filter(recipe.shares.get, PARTLY_LABELLED)
    strings = [text.string for name in names for text in dataset.read(name)]
    parts = shards(strings) + shards(sample(dataset.paragraphs(), words, recipe.seed))
    for number, paragraphs in enumerate(tqdm(parts, "Labelling", unit="shard")):
        if (path := recipe.path("labels") / f"{number:05}.npz").exists():
            continue
        texts, gold = unlabelled(dataset.nlp, dataset.labeller, paragraphs)
        rows = pack(cut(texts))
        for start in range(0, len(rows), recipe.batch_rows):
            chosen = rows[start : start + recipe.batch_rows]
            batch = collate(chosen, dataset.labeller.piecer).to(best_device())
            outputs = Outputs(network, batch, encode(batch))
            answers = outputs.log_probabilities(lemma_given=False).exp().cpu().numpy()
            for choice in (choice for row in chosen for window in row for choice in window.choices):
                choice.gold[:], answers = answers[: len(choice.gold)], answers[len(choice.gold) :]
        arrays = {"paragraphs": pack_lines(paragraphs), "answers": gold.astype("float16")}
        write_file(path, pack_arrays(arrays, compress=True))
