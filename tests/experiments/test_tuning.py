import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.cli import experiments, project
from spacy_wsd.experiments import tuning
from spacy_wsd.experiments.comparisons import load_systems
from spacy_wsd.experiments.spaces import variants
from spacy_wsd.features.spaces import Space
from spacy_wsd.pipeline.gold import labelled_tasks


@pytest.mark.parametrize("held_out", [True, False])
def test_every_k_and_p_is_tried(tagger, labelled, held_out):
    nlp = tagger()
    docs = labelled(nlp)
    spacy.registry.wsd_spaces.register("omt_bow", func=Space(("bag",), svd="omt", p=50))
    pipe = nlp.add_pipe("wsd_knn", config={"spaces": ["bow", "omt_bow"]})
    pipe.add_examples(docs)
    examples = list(labelled_tasks(docs, pipe.finder))
    tried = tuning._trials(pipe.ranker, examples, held_out)["bank.n"].votes
    assert {p for name, _, p in tried if name == "omt_bow"} == {50, 100, 200, 300}
    assert {k for _, k, _ in tried} == {1, 3, 5, 7}
    tuning.tune(pipe.ranker, examples, held_out=held_out)
    against = {name: variant.against for name, variant in variants(pipe.ranker).items()}
    assert against["omt_bow"] == "bow" and against["all spaces"] == "without SVD"
    assert ("word by word" in against) != held_out


@pytest.mark.parametrize("weighted", [False, True])
def test_the_comparison_has_both_kinds_on_wordnet_3(root, weighted):
    nlp = load_systems(root / "configs/comparison.cfg", weighted=weighted)
    assert {nlp.get_pipe(n).ranker.weighted for n in ("ts_mcr", "ts_xwn", "ric")} == {weighted}
    assert not any(nlp.get_pipe_config(name)["modern"] for name in nlp.pipe_names)


def test_no_command_writes_over_its_input(tmp_path):
    path = tmp_path / "data"
    path.write_text("kept")
    for command in (
        lambda: project.glossary(path, path),
        lambda: project.tag(path, path),
        lambda: project.sma(tmp_path, tmp_path),
        lambda: project.index_phrases(tmp_path, tmp_path),
        lambda: project.merge_glosstag(tmp_path, tmp_path),
        lambda: project.tag_glosses(tmp_path, str(tmp_path)),
        lambda: experiments.tune("wsd_knn", path, tmp_path),
        lambda: experiments.spaces("wsd_knn", path, path),
        lambda: experiments.compare(path, path, path, path, path, path),
    ):
        with pytest.raises(WSDError, match="would be lost"):
            command()
    assert path.read_text() == "kept"
