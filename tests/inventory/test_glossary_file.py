import pytest

from spacy_wsd import WSDError
from spacy_wsd.inventory.glossary_file import read_counter_examples, read_glossary


def written(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "terms.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_encodings_of_excel(tmp_path, encoding):
    path = written(tmp_path, "id\tlemma\tdefinition\r\n1\tcafé\t“cheap” – €5\r\n", encoding)
    [(_, sense)] = read_glossary(path)
    assert (sense.lemma, sense.definition) == ("café", "“cheap” – €5")


@pytest.mark.parametrize("later", ["a bar", '"a bar, or pub"', 'a bar of 5"'])
def test_an_unclosed_quote_names_its_row(tmp_path, later):
    path = written(tmp_path, f'id,lemma,definition\n1,café,"a place\n2,pub,{later}\n')
    with pytest.raises(WSDError, match="row 2: a quote is not closed"):
        read_glossary(path)


@pytest.mark.parametrize("names", ["Definitions,Example sentence", "description,Examples_2"])
def test_usual_names_of_columns(tmp_path, names):
    [(_, sense)] = read_glossary(written(tmp_path, f"id,lemma,{names}\n1,pub,a bar,A pub.\n"))
    assert (sense.definition, sense.examples) == ("a bar", ("A pub.",))


def test_a_column_that_is_not_read_is_named(tmp_path):
    with pytest.warns(UserWarning, match="not read: 'Explanation'"):
        read_glossary(written(tmp_path, "id,lemma,Explanation\n1,pub,a bar\n"))


def test_counter_examples(tmp_path):
    text = "id,lemma,examples\n1,stool,\nnone,stool,A bar stool.\nNone,HR,Email HR.\n"
    path = written(tmp_path, text)
    assert [sense.id for _, sense in read_glossary(path)] == ["1"]
    assert [(s.id, s.examples) for _, s in read_counter_examples(path)] == [
        ("none", ("A bar stool.",)),
        ("none", ("Email HR.",)),
    ]
    with pytest.raises(WSDError, match=r"row 5: .* counter-examples"):
        read_glossary(written(tmp_path, text + "none,cell,\n"))
