"""Training, export and the way back, on tiny encoders."""

from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.model import large
from spacy_wsd.model.artifact import Model, load_model
from spacy_wsd.model.weights import read_pretrained
from spacy_wsd.storage import read_stored, unnest, write_folder
from spacy_wsd.targets import words_of
from spacy_wsd.training import dataset
from spacy_wsd.training.recipe import Recipe
from spacy_wsd.training.synsets import Synsets
from spacy_wsd.training.windows import Windows

pytestmark = pytest.mark.slow

SENTENCE = "The muddy bank flooded 3."
HEAD = {"taps": [[1], [1, 2]], "head_layers": 1, "head_width": 16}


@pytest.fixture(scope="module")
def recipe(need, paths, tmp_path_factory):
    need("torch")
    folder = tmp_path_factory.mktemp("dataset")
    dataset.prepare(paths, ["labelled", "plain", "today"], 1).save(folder)
    rates = {"encoder_rate": 0.01, "head_rate": 0.01}
    return Recipe(passes={"labelled": 20}, batch_pieces=128, paths={"dataset": folder}, **rates)


def begin(recipe):
    from spacy_wsd.training.start import start

    begun = start(recipe, Synsets(load_wordnet(modern=True)))
    data = dataset.Dataset.load(recipe.path("dataset"))
    return begun, Windows(data, begun.splitter, begun.window)


def run(recipe, **paths):
    from spacy_wsd.training import loop

    loop.run(replace(recipe, paths=recipe.paths | paths))


def pipeline(folder):
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"model": str(folder)})
    return nlp


def heads(model, text=SENTENCE):
    doc = spacy.blank("en")(text)
    return model.encoder.encode([(doc, words_of(doc))], 1)[0].heads


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_network_computes_what_transformers_does(encoders, need, kind):
    from spacy_wsd.training.network import Transformer, new_linear

    torch, (weights, _) = need("torch"), read_pretrained(encoders[kind])
    weights.arrays.update(new_linear("heads", 16, 4) | new_linear("definition", 16, 4))
    ids = torch.tensor([[0, 9, 7, 12, 2]])
    ours = Transformer(weights, 0.0)(ids, ids * 0, torch.arange(5)[None], ids * 0)
    theirs = need("transformers").AutoModel.from_pretrained(encoders[kind])(ids).last_hidden_state
    assert torch.allclose(ours, theirs[0], atol=0.1)


@pytest.mark.parametrize("kind", ["bundled", "bert", "roberta"])
def test_the_exported_model_gives_the_scores_that_torch_does(recipe, encoders, tmp_path, kind):
    from spacy_wsd.training.batches import Collator
    from spacy_wsd.training.export import export

    recipe = replace(recipe, encoder=encoders.get(kind), **(HEAD if kind == "roberta" else {}))
    begun, windows = begin(recipe)
    files = export(begun, windows, recipe, int8=False)
    neutral = {
        "temperature": 1.0,
        "class_weight": 1.0,
        "name_weight": 0.0,
        "parts_weight": 0.0,
        "word_threshold": 0.0,
    }
    files["model.json"] = replace(Model(files).settings, **neutral).to_json()
    write_folder(tmp_path, files)

    [[start, end, text]] = windows.of("labelled")[:1].tolist()
    batch = Collator(windows, None, labelled=True)([[(start, end, text)]])
    expected = begun.network(batch).log_probabilities(lemma_given=False).exp()[:-2]
    data = windows.data
    words = [data.vocabulary[word] for word in data.words[: data.text_sizes[0]]]
    senses = pipeline(tmp_path)(" ".join(words).capitalize())[2]._.senses
    found = {sense.row: score for sense, score in senses}
    rows = batch.rows[batch.places][:-2].tolist()
    assert [found[row] for row in rows] == pytest.approx(expected.tolist(), abs=0.03)


def test_narrowing_drops_the_units_that_do_least(encoders, need):
    need("torch")
    from spacy_wsd.training.network import narrowed

    weights, _ = read_pretrained(encoders["bert"])
    down = weights.arrays["layers.0.down.weight"]
    weights.arrays["layers.0.down.weight"] = down * (np.arange(down.shape[1]) != 3)
    found = narrowed(weights, down.shape[1] - 1).arrays
    for name, axis in (("up.weight", 0), ("up.bias", 0), ("down.weight", 1)):
        expected = np.delete(weights.arrays[f"layers.0.{name}"], 3, axis)
        assert np.array_equal(found[f"layers.0.{name}"], expected)


def test_paired_texts_are_read_beside_another_use_of_their_word(need, recipe, paths, tmp_path):
    from spacy_wsd.training.batches import Collator, Schedule

    dataset.prepare(paths, ["written"], 1).save(tmp_path)
    recipe = replace(recipe, passes={"written": 1}, paths={"dataset": tmp_path}, paired_texts=1)
    batch = Schedule(Collator(begin(recipe)[1], None, labelled=True), recipe)[0]
    # Each of the two sentences has a partner, so four labels are in two windows.
    assert len(batch.weights) == 4 and batch.windows.max() == 2


def test_a_share_of_the_starting_weights_is_kept(recipe, encoders):
    from spacy_wsd.training.loop import train

    def moved(share):
        own = replace(recipe, encoder=encoders["bert"], passes={"labelled": 1}, kept_share=share)
        begun, windows = begin(own)
        before = (weight := begun.network.encoder.heads.weight).detach().clone()
        train(begun.network, windows, own, None)
        return (weight.detach() - before).numpy()

    assert (whole := moved(0.0)).any() and moved(0.75) == pytest.approx(whole / 4, abs=1e-6)


def test_a_student_learns_from_its_teacher_alone(recipe, encoders, tmp_path):
    run(replace(recipe, encoder=encoders["roberta"], own_dimensions=8), logits=tmp_path / "logits")
    student = replace(recipe, encoder=encoders["bert"], label_weight=0, episode_weight=0.1)
    run(student, teachers=[tmp_path / "logits"] * 2, model=tmp_path / "model")
    nlp = pipeline(tmp_path / "model")
    assert nlp(SENTENCE)[2]._.synset_id == "bank.n.01"
    assert nlp("The old bank lends money 3.")[2]._.sense_id == "bank%1:14:00::"


def test_a_killed_run_resumes_to_the_same_weights(recipe, encoders, tmp_path, monkeypatch):
    from spacy_wsd.training import checkpoint, loop

    recipe = replace(recipe, encoder=encoders["bert"], passes={"labelled": 4})
    run(recipe, model=tmp_path / "whole")
    save = checkpoint.Checkpoint.save

    def save_and_die(self, step):
        save(self, step)
        raise KeyboardInterrupt

    paths = {"model": tmp_path / "resumed", "checkpoint": tmp_path / "checkpoint"}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        patch.setattr(checkpoint.Checkpoint, "save", save_and_die)
        run(recipe, **paths)
    with pytest.raises(WSDError, match="another recipe"):
        run(replace(recipe, seed=1), **paths)
    run(recipe, **paths)
    assert read_stored(tmp_path / "resumed") == read_stored(tmp_path / "whole")


def test_logits_of_another_dataset_are_refused(recipe, paths, tmp_path):
    from spacy_wsd.training.teacher import save_logits

    save_logits(tmp_path, np.zeros(1), dataset.prepare(paths, ["written"], 1))
    with pytest.raises(WSDError, match="another dataset"):
        run(recipe, teachers=[tmp_path])


def test_training_starts_from_a_model_of_format_1(need, root):
    need("torch")
    from spacy_wsd.model.graph import build_graph
    from spacy_wsd.training.start import weights_of

    files = read_stored(root / "tests/data/format1/context/wsd_knn")
    old = Model(unnest("ranker/context/model", files))
    settings = replace(old.settings, sentence_gap=0.0).to_json()
    new = Model(old.files | {"encoder.onnx": build_graph(weights_of(old)), "model.json": settings})
    assert heads(new) == pytest.approx(heads(old), abs=1e-3)


def test_a_head_and_the_download_make_the_whole_model(recipe, encoders, tmp_path, monkeypatch):
    from spacy_wsd.training.export import overlay

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    frozen = replace(recipe, encoder=encoders["roberta"], train_table=False, **HEAD)
    run(replace(frozen, passes={"labelled": 2}), model=tmp_path / "model")
    whole, base = load_model(str(tmp_path / "model")), load_model(None)
    own = overlay(whole, base)
    assert "encoder.onnx" not in own and "embeddings.npy" not in own
    with pytest.raises(WSDError, match="python -m spacy_wsd download large"):
        large.with_encoder(base.files | own)
    large.download(own[large.HEAD], whole.settings)
    rebuilt = Model(large.with_encoder(base.files | own))
    assert heads(rebuilt) == pytest.approx(heads(whole), abs=1e-3)
