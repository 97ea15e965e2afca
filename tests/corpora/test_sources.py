import json

import pytest

from spacy_wsd import WSDError
from spacy_wsd.corpora.sources import PASSAGE_WORDS, passages_of, read_sources, text_id
from spacy_wsd.labelling.store import NO_SENSE_ANSWERS, read_labels

WORDS = '<d><w t="path" g="P"/><w t="One" g="P"/><w t="two" g="S"/><w t="." g="N"/></d>'
GAPS = {"element": "w", "attribute": "t", "gap": "g", "gaps": {"N": "", "P": "\n"}, "skip": 2}


@pytest.mark.parametrize(
    ("reader", "name", "content", "settings"),
    [
        ("lines", "a.txt", "\ufeffOne  two.\r\n", {}),
        ("line_texts", "a.txt", "One two.\n\nOne two.\n", {}),
        ("table", "a.csv", 'text,kind\n"One two.",x\n', {"column": 0, "skip": 1}),
        ("table", "a.tsv", "x\tOne two .\n", {"column": 1, "tokenized": True}),
        ("json", "a.json", '{"k": [{"m": "One two."}]}', {"documents": "*", "paragraphs": "*.m"}),
        ("json", "a.jsonl", '{"q": "One two."}\n', {"documents": "*", "paragraphs": "q"}),
        ("xml", "a.xml", "<d><q>Why?</q><a>One two.</a></d>", {"element": "a"}),
        ("xml_words", "a.xml", WORDS, GAPS),
        ("markdown", "a.md", "---\na: b\n---\n**One**{: x}\n[two](u).\n\n    code\n", {}),
    ],
)
def test_each_reader_gives_the_prose(tmp_path, reader, name, content, settings):
    (tmp_path / name).write_bytes(content.encode())
    settings = {"genre": "g", "folder": str(tmp_path), "files": [name], "reader": reader} | settings
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    (config := tmp_path / "sources.cfg").write_text("\n".join(["[sources]", "[sources.a]", *lines]))
    assert [passage.text for passage in read_sources(config)] == ["One two."]
    (tmp_path / name).unlink()
    with pytest.raises(WSDError, match="lacks the source a"):
        list(read_sources(config))


def test_a_long_paragraph_is_cut_between_sentences():
    paragraph = " ".join(["Four words are here."] * PASSAGE_WORDS)
    parts = list(passages_of([paragraph]))
    assert len(parts) == 4 and " ".join(parts) == paragraph


@pytest.mark.slow
def test_the_labels_point_to_words_of_the_sources(root, asset, nlp):
    paths = {"paths.sources": str(asset("sources")), "paths.written": str(root / "corpus/written")}
    texts = {text_id(p.text): p.text for p in read_sources(root / "configs/sources.cfg", paths)}
    files = [path for path in root.glob("corpus/labels/*.tsv") if "semcor" not in path.name]
    labels, inventory = read_labels(files), nlp.get_pipe("wsd_knn").inventory
    assert labels and labels.keys() <= texts.keys()
    assert all(texts[name][a:b].strip() for name, own in labels.items() for a, b in own)
    names = {name for own in labels.values() for answer in own.values() for name in answer}
    assert not [name for name in names - {*NO_SENSE_ANSWERS.values()} if name not in inventory]
