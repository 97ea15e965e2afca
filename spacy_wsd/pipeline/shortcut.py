"""The sense of one word of one text, in one call."""

from functools import cache

import spacy
from spacy.language import Language

from ..errors import WSDError
from ..inventory import Sense
from ..inventory.base import parse_pos
from ..inventory.forms import form_of
from ..targets import Candidates, Target, Task, words_of
from .pipe import WSD


@cache
def _pipe() -> WSD:
    nlp: Language = spacy.blank("en")
    pipe = nlp.add_pipe("wsd_knn")
    assert isinstance(pipe, WSD)
    return pipe


def disambiguate(text: str | list[str], word: str, pos: str | None = None) -> Sense | None:
    """The likeliest sense of the first use of `word` in a text or a list of tokens.

    `word` is as the text has it, or its lemma. The result is `None` only if WordNet does not have
    the word, or not with this `pos`.
    """
    pipe, letter = _pipe(), pos and parse_pos(pos)
    doc = pipe.nlp.make_doc(text if isinstance(text, str) else " ".join(text))
    words, form = words_of(doc), form_of(word)
    uses = []
    for tokens, candidates, _ in pipe.finder.propose(doc, words):
        typed = form_of(doc[tokens[0] : tokens[-1] + 1].text) == form
        own = [s for s in candidates if typed or form_of(s.lemma) == form]
        uses += [(not typed, tokens, own)] if own else []
    if not uses and not _has(words, form):
        raise WSDError(f"The text does not have the word {word!r}.")
    for _, tokens, own in sorted(uses, key=lambda use: use[:2]):
        if senses := [sense for sense in own if letter in (None, "", sense.pos)]:
            target = Target(tokens, Candidates(senses), fixed=True)
            [[weights]] = pipe.ranker.rank([Task(doc, words, [target], pipe.inventory)])
            assert weights is not None
            return senses[int(weights.argmax())]
    return None


def _has(words: list[str], form: str) -> bool:
    return bool(form) and f" {form} " in f" {form_of(' '.join(filter(None, words)))} "
