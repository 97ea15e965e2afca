"""XWN-style gloss relations: from each synset to the senses that a pipeline finds in its gloss."""

from pathlib import Path

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..corpora.glosstag import read_glosstag
from ..inventory import WordNet
from ..model.artifact import definition_text
from ..pipeline.attributes import entries
from ..resources.relations import pack_pairs, unpack_pairs
from ..storage import Files


def tag_glosses(nlp: Language, wordnet: WordNet, step: int) -> Files:
    """For one gloss in `step`. Only 3.0's rows are the same in every release."""
    rows = range(0, wordnet.n_princeton, step)
    texts = (
        definition_text(wordnet.members(r)[0].lemma, "; ".join(wordnet.gloss(r))) for r in rows
    )
    docs = tqdm(nlp.pipe(texts), "Tagging glosses", len(rows))
    pairs = [
        (row, sense.row)
        for row, doc in zip(rows, docs, strict=True)
        for _, sense, _ in entries(doc)
        if sense.row != row and 0 <= sense.row < wordnet.n_princeton
    ]
    return pack_pairs(np.array(pairs))


def prefer_princeton(wordnet: WordNet, files: Files, glosstag: Path) -> tuple[Files, float]:
    """Princeton's tag for each word that it tagged, and the share of those that were ours too."""
    ours: dict[int, set[int]] = {}
    for source, target in unpack_pairs(files).tolist():
        ours.setdefault(source, set()).add(target)
    agreed = total = 0
    for row, theirs in read_glosstag(wordnet, glosstag).items():
        theirs, own = theirs - {row}, ours.get(row, set())
        agreed, total = agreed + len(theirs & own), total + len(theirs)
        words = {sense.lemma for other in theirs for sense in wordnet.members(other)}
        rivals = {sense.row for word in words for sense in wordnet.senses(word)}
        ours[row] = own - rivals | theirs
    pairs = [(source, target) for source, targets in ours.items() for target in targets]
    return pack_pairs(np.array(pairs)), agreed / max(total, 1)
