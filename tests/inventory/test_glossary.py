import json

import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.inventory.glossary_file import read_glossary

CLEAN = (
    "id,lemma,pos,definition,examples\n"
    '1,café,n,"a small, cheap restaurant",We met at a café.|Two cafés closed.\n'
    "2,API,,,\n"
)
ROWS = [
    ("1", "café", "n", "a small, cheap restaurant", ("We met at a café.", "Two cafés closed.")),
    ("2", "API", None, None, ()),
]


def glossary(tmp_path, rows, **config):
    path = tmp_path / "terms.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"inventory": str(path), **config})
    return nlp


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Our terms,,,,\n,,,,\n" + CLEAN + ",,,,\n\n",
        "sep=;\n" + CLEAN.replace(",", ";").replace("small;", "small,"),
        CLEAN.replace(",", "\t").replace("small\t", "small,"),
        CLEAN.replace("id,lemma,pos", "ID , Lemma,POS").replace(",n,", ",Noun,"),
        CLEAN.replace(
            "We met at a café.|Two cafés closed.", '"We met at a café.\nTwo cafés closed."'
        ),
        CLEAN.replace("examples", "Example 1,Example 2").replace("|", ","),
        '\ufeff{"ID": 1, "lemma": "café", "pos": "NOUN", "definition": "a small, cheap restaurant",'
        ' "examples": ["We met at a café.", "Two cafés closed."]}\r\n\r\n{"id": 2, "lemma": "API"}',
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    (path := tmp_path / "terms.csv").write_bytes(text.encode())
    assert [tuple(sense.to_record().values()) for _, sense in read_glossary(path)] == ROWS


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"lemma": "cell"}, "row 2: `id` is missing"),
        ({"id": "b"}, "row 2: `lemma` is missing"),
        ({"id": "a", "lemma": "cell"}, "row 2: duplicate id 'a'"),
        ({"id": "b", "lemma": "cell", "examples": ["No such word."]}, "row 2: .* lacks its term"),
        ({"id": "b", "lemma": "cell", "pos": "thing"}, "row 2: 'thing' is not a part of speech"),
        ({"id": "b", "lemma": ["cell"]}, "row 2: `lemma` must be text"),
    ],
)
def test_a_bad_row_is_named(tmp_path, second, message):
    with pytest.raises(WSDError, match=message):
        glossary(tmp_path, [{"id": "a", "lemma": "cell"}, second])("A cell.")


def test_terms_of_any_shape(tmp_path):
    terms = ["pull request", "TCP/IP", "C#", "IT", "k8s", "flurb"]
    nlp = glossary(tmp_path, [{"id": term, "lemma": term} for term in terms])
    doc = nlp("IT says it merged two pull requests on TCP/IP, K8s and flurbs in C#.")
    assert [(span.text, span.label_) for span in doc._.sense_spans] == [
        ("IT", "IT"),
        ("pull requests", "pull request"),
        ("TCP/IP", "TCP/IP"),
        ("K8s", "k8s"),
        ("flurbs", "flurb"),
        ("C#", "C#"),
    ]
    sense = doc[0]._.sense
    assert (sense.synset, sense.offset, sense.definition, sense.synonyms) == ("IT", None, None, ())


def test_definitions_alone(tmp_path):
    rows = [
        {"id": "prison", "lemma": "cell", "definition": "a room in a jail for a prisoner"},
        {"id": "sheet", "lemma": "cell", "definition": "a box in a spreadsheet that holds a value"},
        {"id": "life", "lemma": "cell", "definition": "the smallest unit of a living organism"},
    ]
    nlp = glossary(tmp_path, rows)
    texts = [
        "The cell has a nucleus.",
        "The cell in the spreadsheet is blank.",
        "The cell had two inmates.",
    ]
    assert [doc[1]._.sense_id for doc in nlp.pipe(texts)] == ["life", "sheet", "prison"]


def test_extending_wordnet(tmp_path):
    rows = [{"id": "py", "lemma": "Python", "definition": "a programming language for software"}]
    nlp = glossary(tmp_path, rows, extend=True)
    assert nlp("I wrote the script in Python.")[5]._.sense_id == "py"
    doc = nlp("The python swallowed a goat.")
    assert doc[1]._.sense_id.startswith("python%") and doc[4]._.synset_id == "goat.n.01"
