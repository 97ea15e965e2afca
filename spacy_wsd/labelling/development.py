"""Labelled passages as gold `Doc`s, which say what genre and kind each label is of."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.sources import Passage, text_id
from ..inventory import Inventory
from ..spans import GOLD, GROUP_MARK, NO_SENSE
from .store import FUNCTION, MISSING, NAME, UNCLEAR, Labels

_KINDS = {NAME: "names", FUNCTION: "function words and idioms", MISSING: "not in WordNet 3.0"}


def gold_docs(
    nlp: Language, passages: Iterable[Passage], labels: Labels, inventory: Inventory
) -> Iterator[Doc]:
    for passage in passages:
        if not (answers := labels.get(text_id(passage.text))):
            continue
        doc, spans = nlp.make_doc(passage.text), []
        for (start, end), answer in answers.items():
            if answer[0] == UNCLEAR:
                continue
            if kind := _KINDS.get(answer[0]):
                answer = (NO_SENSE,)
            else:
                old = inventory[answer[0]].source == "wordnet-3.0"
                kind = "in WordNet 3.0" if old else _KINDS[MISSING]
            groups = GROUP_MARK.join([passage.genre, kind])
            spans += [
                doc.char_span(start, end, name, alignment_mode="expand", span_id=groups)
                for name in answer
            ]
        doc.spans[GOLD] = list(filter(None, spans))
        yield doc
