import re

import pytest


@pytest.fixture(scope="session")
def encoder(need, tiny, tmp_path_factory):
    """A small untrained BERT that knows the words of the tiny corpora."""
    transformers = need("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    words = sorted(set(re.findall(r"\w+|\.", (tiny / "text/sample.txt").read_text().lower())))
    vocabulary = {
        word: i for i, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    }
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(vocabulary), num_hidden_layers=1, **sizes)
    need("torch").manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def small(encoder, tmp_path_factory):
    """Settings that make any recipe train in seconds. All runs share the embedded glosses."""
    return {
        "paths.glosses": str(tmp_path_factory.mktemp("glosses")),
        "recipe.encoder": str(encoder),
        "recipe.gloss_encoder": str(encoder),
        "recipe.frozen_layers": 0,
        "recipe.encoder_rate": 0.01,
        "recipe.epochs": 3,
        "recipe.batch_rows": 1,
        "recipe.shares.semcor": 10,
        **{
            f"recipe.shares.{name}": 0
            for name in ("examples", "written", "definitions", "stand_ins")
        },
    }
