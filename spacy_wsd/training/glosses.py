"""Frozen embeddings of the glosses, from which the vectors of rare senses are learned."""

from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from ..errors import WSDError
from ..inventory import WordNet
from ..storage import pack_named, read_stored, view_named, write_folder
from .device import best_device, fast_dtype

MAX_PIECES = 64
BATCH = 256


def gloss_text(wordnet: WordNet, row: int) -> str:
    lemmas = ", ".join(sense.lemma for sense in wordnet.members(row))
    return f"{lemmas}: {'; '.join(wordnet.gloss(row))}"


@torch.inference_mode()
def embed_glosses(wordnet: WordNet, encoder: str, prefix: str, folder: Path) -> None:
    """Store a vector per synset, from any sentence encoder that takes the mean of its pieces."""
    from transformers import AutoModel, AutoTokenizer

    device, tokenizer = best_device(), AutoTokenizer.from_pretrained(encoder)
    model = AutoModel.from_pretrained(encoder).to(device, fast_dtype(device)).eval()
    texts = [prefix + gloss_text(wordnet, row) for row in range(wordnet.n_synsets)]
    order = np.argsort(list(map(len, texts)))
    vectors = np.empty((len(texts), model.config.hidden_size), np.float16)
    for start in tqdm(range(0, len(order), BATCH), "Embedding glosses", disable=None):
        chosen = order[start : start + BATCH]
        batch = tokenizer(
            [texts[i] for i in chosen],
            truncation=True,
            max_length=MAX_PIECES,
            padding=True,
            return_tensors="pt",
        ).to(device)
        mask = batch["attention_mask"][..., None]
        hidden = model(**batch).last_hidden_state.float()
        vectors[chosen] = ((hidden * mask).sum(1) / mask.sum(1)).cpu().numpy()
    write_folder(folder, pack_named({"vectors": vectors}))


def read_glosses(folder: Path, wordnet: WordNet) -> np.ndarray:
    if len(vectors := view_named(read_stored(folder))["vectors"]) != wordnet.n_synsets:
        raise WSDError(f"{folder} is of another inventory. Run the step `glosses` again.")
    return vectors
