"""What every factory must do, wherever spaCy takes it."""

import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import entry_points

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin

from spacy_wsd.features.spaces import TEN_SPACES
from spacy_wsd.features.svd import fit_sma
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.resources.phrases import count_phrases
from spacy_wsd.storage import write_folder

TEXTS = [
    "We fished from the bank of the river. She looked it up and ate a hot dog.",
    "",
    "The bank approved the loan.",
]
VOTERS = {"components": ["wsd_relative_count", "wsd_first_sense"]}
CASES = {
    "wsd": ("wsd", {"ranker": {"@wsd_rankers": "spacy_wsd.first_sense.v1"}}),
    "context": ("wsd_knn", {}),
    "glossary": ("wsd_knn", {"inventory": "terms.jsonl", "extend": True}),
    "ten spaces": (
        "wsd_knn",
        {"spaces": [*TEN_SPACES], "domains": "wordnet-domains", "sma": "sma"},
    ),
    "features": ("wsd_features", {"domains": "wordnet-domains"}),
    "signature": ("wsd_topic_signature", {"relations": "mcr", "mcr": "mcr"}),
    "relatives": ("wsd_relatives", {"index": "index"}),
    "count": ("wsd_relative_count", {}),
    "first": ("wsd_first_sense", {}),
    "vote": ("wsd_vote", VOTERS),
    "stack": ("wsd_stack", VOTERS),
}
VIEW = """
def view(tokens):
    return [[t._.sense_id, t._.sense_score, t._.sense and t._.sense.definition,
             [m.text for m in t._.sense_tokens], t._.wsd_features] for t in tokens]
"""
exec(VIEW, scope := {})
view = scope["view"]


@pytest.fixture(scope="module", params=CASES)
def case(request, tmp_path_factory, tagger, labelled, tiny):
    """A pipeline that was saved before its source files were deleted; and its plain results."""
    sources, saved = tmp_path_factory.mktemp("sources"), tmp_path_factory.mktemp("saved")
    shutil.copytree(tiny, sources, dirs_exist_ok=True)
    paragraphs = (tiny / "text/sample.txt").read_text().splitlines()
    write_folder(sources / "sma", fit_sma(load_wordnet(), paragraphs, 4))
    write_folder(sources / "index", count_phrases(paragraphs))
    row = {
        "id": "snack",
        "lemma": "hot dog",
        "definition": "food",
        "examples": ["I ate a hot dog."],
    }
    (sources / "terms.jsonl").write_text(json.dumps(row))
    factory, config = CASES[request.param]
    nlp = tagger()
    for name in config.get("components", ()):
        nlp.add_pipe(name)
    docs = labelled(nlp)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(sources)
        pipe = nlp.add_pipe(factory, config=config)
    if factory in ("wsd_knn", "wsd_stack"):
        pipe.add_examples(docs)
    nlp.to_disk(saved)
    shutil.rmtree(sources)
    expected = [view(nlp(text)) for text in TEXTS]
    assert expected[0][4][0] or expected[0][4][4]
    yield nlp, saved, expected
    shutil.rmtree(saved)


def results(nlp):
    return [view(doc) for doc in nlp.pipe(TEXTS)]


def test_every_factory_is_a_case():
    names = {point.name for point in entry_points(group="spacy_factories") if "wsd" in point.name}
    assert names == {factory for factory, _ in CASES.values()}


def test_disk(case):
    _, saved, expected = case
    loaded = spacy.load(saved)
    loaded.to_disk(saved)
    assert results(loaded) == results(spacy.load(saved)) == expected


def test_bytes(case):
    nlp, _, expected = case
    assert (
        results(spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes()))
        == expected
    )


def test_pickle(case):
    nlp, saved, expected = case
    for source in (nlp, spacy.load(saved)):
        assert results(pickle.loads(pickle.dumps(source))) == expected


@pytest.mark.slow
def test_package(case, python, need, tmp_path):
    need("pip")
    _, saved, expected = case
    python("-m", "spacy", "package", saved, tmp_path, "--name", "wsd", "--build", "none")
    [project] = tmp_path.iterdir()
    script = (
        "import en_wsd, json, sys\n"
        "print(json.dumps([*map(view, en_wsd.load().pipe(sys.argv[1:]))]))"
    )
    site = tmp_path / "site"
    python(*"-m pip install --no-deps --no-index --no-build-isolation -t".split(), site, project)
    shutil.rmtree(project)
    assert json.loads(python("-c", VIEW + script, *TEXTS, cwd=site).stdout) == expected
    shutil.rmtree(site)


@pytest.mark.slow
def test_docbin_in_a_process_with_no_pipeline(case, python, tmp_path):
    nlp, _, expected = case
    DocBin(store_user_data=True, docs=nlp.pipe(TEXTS)).to_disk(tmp_path / "docs.spacy")
    script = (
        "import json, spacy; docs = spacy.tokens.DocBin().from_disk('docs.spacy')\n"
        "print(json.dumps([*map(view, docs.get_docs(spacy.blank('en').vocab))]))"
    )
    assert json.loads(python("-c", VIEW + script, cwd=tmp_path).stdout) == expected


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_before_and_after_first_use(case, python, method):
    _, saved, expected = case
    script = (
        "import json, multiprocessing, spacy, sys; multiprocessing.set_start_method(sys.argv[1])\n"
        "nlp, texts = spacy.load(sys.argv[2]), sys.argv[3:]\n"
        "runs = (nlp.pipe(texts, n_process=n, batch_size=1) for n in (2, 1, 2))\n"
        "print(json.dumps([[*map(view, docs)] for docs in runs]))"
    )
    done = python("-c", VIEW + script, method, saved, *TEXTS, timeout=300)
    assert json.loads(done.stdout) == [expected] * 3


def test_four_threads(case):
    _, saved, expected = case
    nlp = spacy.load(saved)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(view, pool.map(nlp, TEXTS * 8))) == expected * 8


def test_slices_and_joins(case):
    nlp, _, expected = case
    docs = list(nlp.pipe(TEXTS))
    assert view(docs[0][9:].as_doc(copy_user_data=True)) == expected[0][9:]
    assert view(Doc.from_docs(docs[::-1])) == expected[2] + expected[0]
    # "hot", without "dog".
    assert docs[0][15:17].as_doc(copy_user_data=True)[1]._.sense is None


def test_retokenizing(case):
    nlp, _, expected = case
    doc = nlp(TEXTS[0])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:6])
        retokenizer.split(doc[1], ["fish", "ed"], heads=[doc[0], doc[0]])
    blank = ["", None, None, [], {}]
    assert view(doc[1:3]) + view(doc[5:6]) == [blank] * 3
    assert view(doc[6:]) == expected[0][6:]
    fresh = Doc(nlp.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc])
    assert view(nlp(doc)) == view(nlp(fresh))


def test_memory_zone(case):
    _, saved, expected = case
    nlp = spacy.load(saved)
    for _ in range(2):
        with nlp.memory_zone():
            assert results(nlp) == expected
    assert results(nlp) == expected


def test_a_second_pass(case):
    nlp, _, expected = case
    doc = nlp(nlp(TEXTS[0]))
    assert view(doc) == expected[0]
    doc.spans["wsd_targets"] = []
    assert not any(token._.sense or token._.wsd_features for token in nlp(doc))


def test_matcher(case):
    nlp, _, expected = case
    matcher, wanted = Matcher(nlp.vocab), expected[0][4][0]
    matcher.add("sense", [[{"_": {"sense_id": wanted}}]])
    found = [start for _, start, _ in matcher(nlp(TEXTS[0]))]
    assert found == [i for i, own in enumerate(expected[0]) if own[0] == wanted]


def test_two_inventories(tmp_path):
    (path := tmp_path / "terms.csv").write_text("id,lemma\nshore,river bank\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn")
    nlp.add_pipe("wsd_knn", "own", config={"inventory": str(path)})
    doc = nlp("She sat on the river bank.")
    assert (doc[1]._.sense.lemma, doc[5]._.sense_id) == ("sit", "shore")
    assert doc[5]._.wsd_rankings["wsd_knn"][0][0].id == "bank%1:17:01::"
    assert [span.text for span in doc._.sense_spans] == ["sat", "river bank"]
