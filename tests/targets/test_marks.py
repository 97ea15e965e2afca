import pytest

from spacy_wsd.targets import words_of

PLAIN = "The river bank, she said, is muddy."


@pytest.fixture
def read(blank):
    return lambda text: [word for word in words_of(blank(text)) if word]


@pytest.mark.parametrize(
    "mark",
    [
        "**{}**",
        "*{}*",
        "__{}__",
        "***{}***",
        "`{}`",
        "{}[1]",
        "{}[^note]",
        "[{}](https://example.org/a_(b)?c=1)",
        '[**{}**](page.md "A title")',
        "[{}][ref]",
        "<b>{}</b>",
        '<a href="/x" class="y">{}</a>',
    ],
)
@pytest.mark.parametrize("part", ["The", "bank", "river bank", "muddy", "muddy.", "bank,"])
def test_marks_are_not_read(read, mark, part):
    assert read(PLAIN.replace(part, mark.format(part))) == read(PLAIN)


def test_struck_words_are_read(read):
    assert read("a ~~river bank~~ or ~~two~~.") == ["a", "river", "bank", "or", "two"]


@pytest.mark.parametrize("text", ["2 * 3 < 7 and x > y", "a_b [sic] c", "`so' and `so'", "~5 kg"])
def test_other_signs_are_kept(blank, text):
    assert all(words_of(blank(text)))


def test_a_marked_word_gets_the_same_sense(nlp):
    marked = nlp("She sat on the <b>river</b> [bank](https://example.org).")
    plain = nlp("She sat on the river bank.")
    assert [s.label_ for s in marked._.sense_spans] == [s.label_ for s in plain._.sense_spans]
