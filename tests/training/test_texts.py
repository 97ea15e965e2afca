"""From annotated text to the right option of each target."""

import numpy as np
import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.corpora.sources import read_sources
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.targets import Finder
from spacy_wsd.training import dataset
from spacy_wsd.training.sources import Sources
from spacy_wsd.training.texts import Text


def text_of(string):
    return Text(spacy.blank("en")(string), Finder.of(load_wordnet(modern=True)))


def labels(text):
    """Each labelled target's words, with its first right option."""
    found = []
    for place, (options, _) in sorted(text.answers.items()):
        tokens, candidates, _ = text.targets[place]
        no_sense = ["parts"] if len(tokens) > 1 else ["function", "name"]
        names = [sense.id for sense in candidates] + no_sense
        found.append((" ".join(text.words[i] for i in tokens), names[options[0]]))
    return found


def test_an_answer_about_a_word_counts_against_a_longer_entry():
    text = text_of("The hot dog panted.").with_answers({(8, 11): ("dog%1:05:00::",)})
    assert labels(text) == [("hot dog", "parts"), ("dog", "dog%1:05:00::")]


def test_an_answer_may_be_the_longer_entry():
    text = text_of("I ate a hot dog.").with_answers({(12, 15): ("hot_dog%1:13:01::",)})
    assert labels(text) == [("hot dog", "hot_dog%1:13:01::")]


def test_answers_that_are_no_sense():
    answers = {(0, 5): ("name",), (6, 9): ("function",), (10, 14): ("unclear",)}
    text = text_of("Apple can ship.").with_answers(answers)
    assert labels(text) == [("apple", "name"), ("can", "function")]


def test_a_known_verb_counts_against_a_longer_entry():
    sense = load_wordnet()["run%2:33:01::"]
    text = text_of("She is running for mayor.").with_synsets([({sense.concept}, 1.0)])
    assert labels(text) == [("running", sense.id), ("running for", "parts")]


def test_semcor_labels_senses_and_function_words(paths):
    found = [label for text in Sources(paths).semcor() for label in labels(text)]
    assert ("bank", "bank%1:14:00::") in found and ("had", "function") in found


def test_written_examples_label_their_marked_word_alone(paths):
    found = [labels(text) for text in Sources(paths).written()]
    assert found == [[("bank", "bank%1:17:01::")], [("bank", "name")]]


def test_each_word_of_a_written_name_has_no_sense(paths, tmp_path):
    (tmp_path / "today").mkdir()
    (tmp_path / "today/names.tsv").write_text("name\twho sang [red wine] first\n")
    [text] = Sources({**paths, "examples": tmp_path}).newer()
    assert sorted(labels(text)) == [("red", "name"), ("red wine", "parts"), ("wine", "name")]


def test_a_written_word_does_not_speak_against_a_longer_entry(paths, tmp_path):
    (tmp_path / "today").mkdir()
    (tmp_path / "today/short.tsv").write_text("table%1:06:01::\toak dining [table]\n")
    [text] = Sources({**paths, "examples": tmp_path}).newer()
    assert labels(text) == [("table", "table%1:06:01::")]


def test_held_out_passages_are_in_no_training_source(paths):
    held = {passage.text for passage in read_sources(paths["sources"]) if passage.held_out}
    sources = Sources(paths)
    assert {text.doc.text for text in sources.today()} == held
    assert held.isdisjoint(t.doc.text for t in [*sources.labelled(), *sources.unlabelled()])


def test_labels_of_a_changed_text_are_reported(paths, tmp_path):
    (tmp_path / "old.tsv").write_text("0123456789ab\t0\t4\tname\n")
    with pytest.warns(UserWarning, match="1 labels point into 1 texts that have changed"):
        assert not list(Sources(paths | {"labels": tmp_path}).labelled())


@pytest.mark.slow
def test_processes_read_the_same_labels_as_one(paths):
    def labelled(processes):
        data = dataset.prepare(paths, ["labelled", "written"], processes)
        tokens = data.target_tokens[data.target_sizes.cumsum() - 1]
        options = (data.set_sizes.cumsum() - data.set_sizes)[data.target_sets] + data.answers[:, 0]
        return sorted(
            (data.vocabulary[data.words[tokens[i] - 1]], data.options[options[i], 0])
            for i in np.flatnonzero(data.weights)
        )

    assert labelled(2) == labelled(1)
    assert ("muddy", load_wordnet()["bank.n.01"].row) in labelled(1)


def test_an_unknown_source_is_named(paths):
    with pytest.raises(WSDError, match="'novels' is not a source"):
        dataset.prepare(paths, ["novels"], 1)
