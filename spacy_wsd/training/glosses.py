"""Frozen embeddings of WordNet's glosses, from which sense vectors are learned."""

from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ..inventory.wordnet import WordNet
from ..storage import pack_array, write_file
from .device import best_device, fast_dtype

MAX_PIECES = 64
SHARD = 4096
BATCH = 64


def gloss_text(wordnet: WordNet, row: int) -> str:
    lemmas = ", ".join(sense.lemma for sense in wordnet.members(row))
    return f"{lemmas}: {'; '.join(wordnet.gloss(row))}"


@torch.inference_mode()
def embed_glosses(wordnet: WordNet, encoder: str, prefix: str, cache: Path) -> np.ndarray:
    """A vector per synset. Finished shards stay in `cache`, so a stopped run resumes."""
    cache = cache / encoder.strip("/").replace("/", "--")
    shards = {cache / f"{start:06}.npy": start for start in range(0, wordnet.n_synsets, SHARD)}
    if missing := [path for path in shards if not path.exists()]:
        device = best_device()
        tokenizer = AutoTokenizer.from_pretrained(encoder)
        model = AutoModel.from_pretrained(encoder).to(device, fast_dtype(device)).eval()
        for path in tqdm(missing, desc="Embedding glosses", unit="shard"):
            rows = range(shards[path], min(shards[path] + SHARD, wordnet.n_synsets))
            texts = [prefix + gloss_text(wordnet, row) for row in rows]
            pieces = tokenizer(texts, truncation=True, max_length=MAX_PIECES)["input_ids"]
            order = np.argsort([len(ids) for ids in pieces])
            vectors = np.empty((len(texts), model.config.hidden_size), np.float16)
            for start in range(0, len(order), BATCH):
                chosen = order[start : start + BATCH]
                ids = {"input_ids": [pieces[i] for i in chosen]}
                batch = tokenizer.pad(ids, return_tensors="pt").to(device)
                mask = batch["attention_mask"][..., None]
                hidden = model(**batch).last_hidden_state.float()
                vectors[chosen] = ((hidden * mask).sum(1) / mask.sum(1)).cpu().numpy()
            write_file(path, pack_array(vectors))
    return np.concatenate([np.load(path) for path in shards])
