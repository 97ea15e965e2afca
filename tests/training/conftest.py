import re
import shutil

import pytest

from spacy_wsd.corpora.sources import read_sources, text_id
from spacy_wsd.labelling.store import write_labels

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"
LINES = {
    f"The {kind} bank {rest} {number}.": sense
    for number in range(12)
    for kind, rest, sense in [("muddy", "flooded", RIVER), ("old", "lends money", MONEY)]
}


@pytest.fixture(scope="session")
def encoders(need, tiny, tmp_path_factory):
    """The folders of a small untrained BERT and RoBERTa that know the tiny corpora's words."""
    transformers, tokenizers = need("transformers"), need("tokenizers")
    text = " ".join([(tiny / "text/sample.txt").read_text(), *LINES])
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    sizes |= {"num_hidden_layers": 2, "initializer_range": 0.3}
    need("torch").manual_seed(0)
    bert, roberta = tmp_path_factory.mktemp("bert"), tmp_path_factory.mktemp("roberta")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    words += sorted(set(re.findall(r"\w+|\.", text.lower())))
    transformers.BertTokenizer(vocab={w: i for i, w in enumerate(words)}).save_pretrained(bert)
    config = transformers.BertConfig(vocab_size=len(words), **sizes)
    transformers.BertModel(config).save_pretrained(bert)
    pairs = tokenizers.ByteLevelBPETokenizer()
    markers = ["<s>", "<pad>", "</s>", "<mask>"]
    pairs.train_from_iterator([text], 400, 1, show_progress=False, special_tokens=markers)
    pairs.save(str(roberta / "tokenizer.json"))
    config = transformers.RobertaConfig(vocab_size=pairs.get_vocab_size(), **sizes)
    transformers.RobertaModel(config).save_pretrained(roberta)
    return {"bert": str(bert), "roberta": str(roberta)}


@pytest.fixture(scope="session")
def corpus(tiny, tmp_path_factory):
    """A folder like `corpus/`, with a config of its one source, whose lines all have a label."""
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "lines.txt").write_text("\n".join(LINES))
    (folder / "sources.cfg").write_text(
        f'[sources]\n[sources.lines]\ngenre = "notes"\nfolder = "{folder.as_posix()}"\n'
        'files = ["lines.txt"]\nreader = "line_texts"\nheld_out = 0.3\n'
    )
    assert {passage.held_out for passage in read_sources(folder / "sources.cfg")} == {True, False}
    labels = {
        text_id(line): {(line.index("bank"), line.index("bank") + 4): (sense,)}
        for line, sense in LINES.items()
    }
    write_labels(folder / "labels/lines.tsv", labels)
    (folder / "examples/wordnet").mkdir(parents=True)
    (folder / "examples/wordnet/few.tsv").write_text(
        f"{RIVER}\tWe fished from the bank.\nname\tAsk Mr [Bank] about the bank.\n"
    )
    shutil.copytree(tiny / "text", folder / "text")
    return folder


@pytest.fixture(scope="session")
def paths(corpus, tiny):
    names = {"sources": "sources.cfg", "labels": "labels", "examples": "examples", "text": "text"}
    found = {name: corpus / own for name, own in names.items()}
    return found | {"semcor": tiny / "semcor", "semeval": tiny / "raganato/semeval2007"}
