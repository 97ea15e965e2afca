"""Labelling plain text with a finished run."""

import torch
from tqdm import tqdm

from ..storage import pack_arrays, pack_lines, write_file
from .batches import collate, cut, pack
from .dataset import Dataset
from .device import best_device, keep_freed_memory
from .distillation import shards, unlabelled
from .loop import load_network
from .recipe import Recipe


@torch.inference_mode()
def label(recipe: Recipe, words: int) -> None:
    """Write the teacher's distribution for every target. Finished shards are not redone."""
    keep_freed_memory()
    dataset, network = Dataset(recipe), load_network(recipe)
    sample = shards(dataset.paragraphs(), words, recipe.seed)
    for number, paragraphs in enumerate(tqdm(sample, "Labelling", unit="shard")):
        if (path := recipe.path("labels") / f"{number:05}.npz").exists():
            continue
        texts, gold = unlabelled(dataset.nlp, dataset.labeller, paragraphs)
        rows = pack(cut(texts))
        for start in range(0, len(rows), recipe.batch_rows):
            chosen = rows[start : start + recipe.batch_rows]
            outputs = network(collate(chosen, dataset.labeller.piecer).to(best_device()))
            answers = outputs.log_probabilities(lemma_given=False).exp().cpu().numpy()
            for choice in (choice for row in chosen for window in row for choice in window.choices):
                choice.gold[:], answers = answers[: len(choice.gold)], answers[len(choice.gold) :]
        arrays = {"paragraphs": pack_lines(paragraphs), "gold": gold.astype("float16")}
        write_file(path, pack_arrays(arrays, compress=True))
