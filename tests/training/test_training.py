import dataclasses
import json
import random
from itertools import islice

import numpy as np
import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.corpora.semcor import read_semcor
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.model.artifact import load_model
from spacy_wsd.targets import words_of
from spacy_wsd.textfiles import read_lines
from spacy_wsd.training import sources
from spacy_wsd.training.distillation import TEMPERATURE, complete, unlabelled
from spacy_wsd.training.labels import Labeller
from spacy_wsd.training.recipe import Recipe

BLANK = spacy.blank("en")
RNG = random.Random(0)


@pytest.fixture(scope="module")
def labeller():
    return Labeller(load_wordnet(), load_model(None).encoder.splitter)


def answers(text):
    rows = {choice.tokens: int(choice.rows[choice.gold.argmax()]) for choice in text.choices}
    names = {-3: "function", -2: "name", -1: "parts"}
    return {k: names.get(row) or load_wordnet().members(row)[0].synset for k, row in rows.items()}


def test_labels_from_semcor(labeller, tiny):
    doc = next(read_semcor(BLANK, tiny / "semcor"))
    found = answers(labeller.annotated(doc))
    verb = load_wordnet()["give_up%2:40:00::"].synset
    # Mrs. Baker had given up the recent plan.
    assert (found[1,], found[2,], found[3, 4]) == ("name", "function", verb)
    assert not {(3,), (4,), (7,)} & set(found)
    moved = [answers(text) for text in sources.split_verbs(BLANK, labeller, doc, RNG)]
    assert moved == [{(3, 7): verb}, {(3, 5): verb}]


def test_labels_from_wordnet(labeller):
    [example] = islice(sources.wordnet_examples(BLANK, labeller, RNG), 1)
    assert answers(example) == {(0,): "able.a.01"}
    [definition] = islice(sources.wordnet_definitions(BLANK, labeller, {}, RNG), 1)
    assert (definition.defines, answers(definition)[0,]) == (0, "able.a.01")


def test_an_unambiguous_relative_stands_in(labeller):
    texts = sources.stand_ins(BLANK, labeller, ["We saw two whooping cranes there."], RNG)
    assert {(3,): "crane.n.05"} in [answers(text) for text in texts]


def test_written_examples(labeller, tmp_path):
    path = tmp_path / "written.tsv"
    path.write_text("crane%1:05:00::\tTwo cranes flew.\tA bird flew.\n\nCrane\tAsk Mr. Crane.\n")
    found = map(answers, sources.written_examples(BLANK, labeller, path))
    assert list(found) == [{(1,): "crane.n.05"}, {(2,): "name"}]


def test_a_known_verb_counts_against_a_longer_entry(labeller):
    doc, row = BLANK("She ran for mayor"), load_wordnet()["campaign.v.01"].row
    found = answers(labeller.distant(doc, [({row}, 1.0)]))
    assert found == {(1,): "campaign.v.01", (1, 2): "parts"}


def test_the_written_corpus_has_known_keys_and_no_test_sentence(root):
    rows = [line.split("\t") for line in read_lines(root / "corpus/model_written.tsv")]
    assert all(row[0] in load_wordnet() for row in rows if "%" in row[0])
    written = {sentence.strip().lower() for row in rows for sentence in row[1:]}
    cases = map(json.loads, read_lines(root / "tests/data/obvious.jsonl"))
    assert written.isdisjoint(case["text"].lower() for case in cases)


def test_a_teacher_fills_only_the_gaps(labeller):
    known = labeller.distant(BLANK("cranes fly"), [({load_wordnet()["crane.n.05"].row}, 1.0)])
    answered, _ = unlabelled(BLANK, labeller, ["cranes fly", "a bank"])
    assert [text.string for text in complete([known], answered)] == ["a bank"]
    assert [(c.tokens, c.temperature) for c in known.choices] == [((0,), 1), ((1,), TEMPERATURE)]


@pytest.fixture(scope="module")
def recipe(root, tiny, small, tmp_path_factory):
    from spacy_wsd.training.loop import train

    paths = {"semcor": tiny / "semcor", "development": tiny / "raganato/ALL"}
    paths["run"] = tmp_path_factory.mktemp("run")
    settings = small | {f"paths.{name}": path for name, path in paths.items()}
    settings["recipe.widths"] = [[1, 24]]
    recipe = Recipe.read(
        root / "configs/train_encoder.cfg", [f"{k}={v}" for k, v in settings.items()]
    )
    train(recipe)
    return recipe


def test_a_killed_run_resumes_to_the_same_weights(recipe, tmp_path, monkeypatch):
    from spacy_wsd.training import loop

    again = dataclasses.replace(recipe, paths={**recipe.paths, "run": tmp_path})
    collate, calls = loop.collate, iter(range(12))

    def dies(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return collate(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        patch.setattr(loop, "collate", dies)
        loop.train(again)
    with pytest.raises(WSDError, match="has not finished"):
        loop.load_network(again)
    with pytest.raises(WSDError, match="another recipe"):
        loop.train(dataclasses.replace(again, seed=1))
    loop.train(again)
    first, second = (loop.load_network(own).state_dict() for own in (recipe, again))
    # Rounding grows a little under Adam. One lost step would move a weight by 0.01.
    assert all(first[name].allclose(second[name], atol=1e-3) for name in first)


def test_narrowing_cuts_what_is_silent(recipe):
    from spacy_wsd.training.dataset import Dataset
    from spacy_wsd.training.loop import batches_of, build_network
    from spacy_wsd.training.pruning import importance, narrow

    dataset, network = Dataset(recipe), build_network(recipe).eval()
    [batch] = batches_of(dataset.read("semcor"), dataset.labeller.piecer)
    [layer] = network.bert.encoder.layer
    layer.attention.output.dense.weight.data[:, :8] = layer.output.dense.weight.data[:, :8] = 0
    before = network.encode(batch)
    with pytest.raises(WSDError, match="at most"):
        narrow(network, [[3, 24]])
    narrow(network, recipe.widths, importance(network, [batch]))
    assert len(layer.intermediate.dense.weight) == 24
    assert network.encode(batch).allclose(before, atol=1e-3)


def test_the_teacher_in_int8_keeps_packed_windows_apart(recipe):
    from spacy_wsd.training.dataset import Dataset
    from spacy_wsd.training.loop import batches_of, load_network
    from spacy_wsd.training.teacher import int8_encoder

    dataset, network = Dataset(recipe), load_network(recipe).cpu()
    [batch] = batches_of(dataset.read("semcor"), dataset.labeller.piecer)
    batch = batch.to("cpu")
    assert batch.windows.max() == 2
    assert (int8_encoder(network)(batch) - network.encode(batch)).abs().max() < 0.15


@pytest.mark.parametrize("int8", [True, False])
def test_the_export_computes_what_the_network_does(recipe, tmp_path, int8):
    from spacy_wsd.training.export import export
    from spacy_wsd.training.labels import Text
    from spacy_wsd.training.loop import batches_of, load_network

    export(recipe, tmp_path, int8=int8)
    model, doc = load_model(str(tmp_path)), BLANK("The Bank approved the LOAN.")
    [encoded] = model.encoder.encode([(doc, words_of(doc))], 1, hidden=True)
    [batch] = batches_of([Text(doc.text, encoded.pieces)], model.encoder.splitter)
    expected = load_network(recipe).encode(batch).detach().cpu().numpy()[1:7]
    assert np.abs(encoded.hidden - expected).max() < 0.15
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"model": str(tmp_path)})
    assert nlp("The bank approved the loan.")[1]._.sense_id == "bank%1:14:00::"
