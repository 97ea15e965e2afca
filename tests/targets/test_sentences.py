import textwrap
from itertools import pairwise

import pytest

from spacy_wsd.targets import sentence_bounds, words_of

PROSE = "We walked by the river with Anna until it got dark, and then we all went home to London."


@pytest.mark.parametrize(
    "sentences",
    [
        ['He said "stop." ', '"Why?" ', "Go on"],
        ["Really?! ", "Yes."],
        ["A heading\n\n", "Its text."],
        ["hot\n", "dog\n", "car pool"],
        ["cheap flights to rome\r\n", "how to boil an egg\r\n"],
        ["Where are you going\n", "Home\n"],
        ["**Stop.** ", "Go."],
        *([textwrap.fill(PROSE, width) + "\n", PROSE] for width in (20, 40, 72)),
    ],
)
def test_sentences(blank, sentences):
    doc = blank("".join(sentences))
    bounds = sentence_bounds(doc, words_of(doc))
    assert [doc[start:end].text_with_ws for start, end in pairwise(bounds)] == sentences
