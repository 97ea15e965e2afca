"""From text to sheets, and from answers to labels."""

import json
import re
from collections import Counter

import pytest

from spacy_wsd import WSDError
from spacy_wsd.corpora.sources import Passage, text_id
from spacy_wsd.labelling.answers import check_answers
from spacy_wsd.labelling.development import gold_docs
from spacy_wsd.labelling.review import agreement, disputed
from spacy_wsd.labelling.sheets import answers_path, write_sheets
from spacy_wsd.labelling.store import read_labels, write_labels
from spacy_wsd.labelling.uses import choose, uses_of

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"
TEXTS = ["The river bank flooded.", "A bank holiday is near.", "They banked the cash."]


def uses(nlp, texts, word):
    pipe = nlp.get_pipe("wsd_knn")
    return [u for text in texts for u in uses_of(pipe, nlp.make_doc(text)) if u.word == word]


@pytest.fixture
def sheet(nlp, tmp_path):
    found = uses(nlp, TEXTS, "bank")
    [path] = write_sheets(tmp_path / "sheets", found, {text_id(t): t for t in TEXTS}, 90_000)
    return path


def numbers(sheet):
    """Of each use by its text, and of each sense by its id."""
    section = json.loads(sheet.with_suffix(".json").read_text())["bank"]
    by_id = {use[0]: n for n, use in enumerate(section["uses"], 1)}
    senses = {name: n for n, name in enumerate(section["senses"], 1)}
    return [by_id[text_id(text)] for text in TEXTS], senses


def test_a_sheet_offers_every_reading(sheet):
    text = sheet.read_text("utf-8")
    assert "The river [[bank]] flooded." in text and "They [[banked]] the cash." in text
    for entry in ("bank.n", "bank.v", "bank holiday.n"):
        assert re.search(rf"^S\d+ {entry} ", text, re.MULTILINE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_answers_become_labels_that_quote_nothing(sheet, tmp_path, encoding):
    (river, holiday, cash), senses = numbers(sheet)
    answers = f"Bank {river}:{senses[RIVER]}/{senses[MONEY]}, {holiday}: N\r\n\r\nbank {cash}:m"
    answers_path(sheet).write_text(answers, encoding)
    labels, problems = check_answers([sheet])
    assert not problems and labels[text_id(TEXTS[0])] == {(10, 14): (RIVER, MONEY)}
    assert labels[text_id(TEXTS[1])] == {(2, 6): ("name",)}
    write_labels(path := tmp_path / "labels.tsv", labels)
    assert read_labels([path]) == labels and "flooded" not in path.read_text()


def test_each_bad_or_missing_answer_is_named(sheet):
    (river, holiday, cash), senses = numbers(sheet)
    assert "is missing" in check_answers([sheet])[1][0]
    answers_path(sheet).write_text(f"bank {river}:x {cash}:{senses[RIVER]} 9:1\nbunk 1:1")
    labels, problems = check_answers([sheet])
    assert not any(labels.values()) and len(problems) == 5
    for expected in (
        f"bank {river}: 'x' is not",
        f"bank {holiday}: it has no answer",
        f"bank {cash}: S{senses[RIVER]} is not a reading",
        "bank 9: the section has no such use",
        "line 2: the sheet has no section 'bunk'",
    ):
        assert any(expected in problem for problem in problems)


def test_sheets_never_replace_answers(nlp, sheet):
    with pytest.raises(WSDError, match="not empty"):
        write_sheets(sheet.parent, [], {}, 90_000)


def test_a_bad_label_file_is_named_by_line(tmp_path):
    (path := tmp_path / "labels.tsv").write_text("abc\t1\t2\tname\nabc\tone\t2\tname\n")
    with pytest.raises(WSDError, match="line 2"):
        read_labels([path])


def test_doubt_is_chosen_first_and_less_for_a_word_with_many_labels(nlp):
    [use] = uses(nlp, TEXTS[:1], "bank")
    pool = [use._replace(word=w, doubt=d) for w, d in [("sure", 0.01), ("a", 0.9), ("b", 0.9)]]
    assert {own.word for own in choose(pool, 2, Counter())} == {"a", "b"}
    assert [own.word for own in choose(pool, 1, Counter(a=500))] == ["b"]


def test_a_gold_label_that_the_model_disputes_is_asked_again(nlp, labelled):
    pipe = nlp.get_pipe("wsd_knn")
    right, wrong = (labelled(nlp.make_doc, {sense: TEXTS[:1]})[0] for sense in (RIVER, MONEY))
    assert not list(disputed(pipe, right)) and [u.start for u in disputed(pipe, wrong)] == [10]
    ours = {text_id(TEXTS[0]): {(10, 14): (RIVER,)}}
    assert agreement(ours, [right], pipe.inventory) == (1, 1, 1)
    assert agreement(ours, [wrong], pipe.inventory) == (1, 0, 0)


def test_labels_become_gold_by_genre_and_kind(nlp):
    labels = {text_id(TEXTS[0]): {(10, 14): (RIVER,), (4, 9): ("name",), (15, 22): ("unclear",)}}
    passages = [Passage("paper", "news", True, text) for text in TEXTS]
    [doc] = gold_docs(nlp, passages, labels, nlp.get_pipe("wsd_knn").inventory)
    found = [(span.text, span.label_, span.id_) for span in doc.spans["wsd_gold"]]
    assert found == [("bank", RIVER, "news|in WordNet 3.0"), ("river", "none", "news|names")]
