"""The model card's figures on glossaries, corrections and length. `pytest -s` prints them."""

import json
import re
from collections import defaultdict
from itertools import cycle, islice
from statistics import fmean

import pytest
import spacy

from spacy_wsd.corpora.semcor import read_semcor
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.model.artifact import load_model
from spacy_wsd.targets import words_of
from spacy_wsd.training.calibration import episodes, glossaries

pytestmark = pytest.mark.slow

FILLER = """It was a long day . The weather was mild , and nobody had much to say about it .
We talked for a while , and then we went home . That is how it goes .""".split()


def test_held_out_glossaries(root):
    model, paths = load_model(None), sorted(root.glob("corpus/glossaries/held_out/*.tsv"))
    terms = [term for path in paths for term in episodes.read_terms(model, path)]
    found = glossaries.measure(model, terms, load_wordnet(modern=True))
    print("", *(f"{name}: {value:.3f}" for name, value in found.items()), sep="\n")
    assert found["3 examples: found"] >= 0.845 and found["definitions: found"] >= 0.845
    assert found["5 examples, a sense left out: found"] >= 0.845
    assert found["5 examples, a sense left out: refused"] >= 0.73
    assert found["calibration error"] <= 0.05


def test_one_correction(asset):
    """On the sentences of 25 frequent words in SemCor's held-out part."""
    nlp = spacy.blank("en")
    pipe, uses = nlp.add_pipe("wsd_knn"), defaultdict(dict)
    for doc in read_semcor(nlp, asset("semcor"), "held_out"):
        for span in doc.spans["wsd_gold"]:
            if len(span) == 1 and len(sentence := span.sent) < 30:
                use = span.start_char - sentence.start_char, len(span.text), span.label_
                uses[pipe.inventory[span.label_].word][sentence.text] = use

    def is_right(text, start, size, label):
        span = nlp(text).char_span(start, start + size, alignment_mode="expand")
        return span[0]._.sense_id == label

    effects, spoiled = [], []
    for word in sorted(uses, key=lambda word: -len(uses[word]))[5:30]:
        own = {(text, *use): is_right(text, *use) for text, use in islice(uses[word].items(), 15)}
        for text, start, size, label in [use for use in own if not own[use]][:2]:
            doc = nlp.make_doc(text)
            span = doc.char_span(start, start + size, label, alignment_mode="expand")
            doc.spans["wsd_gold"] = [span]
            pipe.add_examples([doc])
            effects.append(is_right(text, start, size, label))
            spoiled += [not is_right(*use) for use in own if own[use]]
            pipe.remove_examples()
    print(f"\n{len(effects)} corrections: {fmean(effects):.1%} take effect")
    print(f"of their words' right answers, {fmean(spoiled):.1%} are spoiled")
    assert all(effects) and fmean(spoiled) <= 0.02


@pytest.mark.parametrize("before", [False, True], ids=["filler after", "filler before"])
@pytest.mark.parametrize("windows", [0.5, 1, 2])
def test_one_more_word_changes_few_answers(nlp, root, windows, before):
    """The word takes each case past this many full windows, where the text is cut anew."""
    model = load_model(None)
    cases = list(map(json.loads, (root / "tests/data/obvious.jsonl").read_text().splitlines()))
    changed = []
    for case in cases[::2]:
        doc = nlp.make_doc(case["text"])
        pieces = len(model.encoder.splitter(doc, words_of(doc)).ids)
        answers = []
        for more in (0, 1):
            size = int(windows * model.settings.window) - pieces - 1 + more
            # Each word of the filler is one piece.
            filler = re.sub(r"\.$", "so", " ".join(islice(cycle(FILLER), size))) + " ."
            start = case["start"] + before * (len(filler) + 1)
            doc = nlp(f"{filler} {case['text']}" if before else f"{case['text']} {filler}")
            answers.append(doc.char_span(start, start + 1, alignment_mode="expand")[0]._.sense_id)
        changed.append(answers[0] != answers[1])
    print(f"\npast {windows} windows, {fmean(changed):.1%} of the answers change")
    assert fmean(changed) <= 0.035
