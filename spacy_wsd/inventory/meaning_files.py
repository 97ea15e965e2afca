"""Which senses of a word are one meaning, from the files in `corpus/meanings`."""

from pathlib import Path

import numpy as np

from ..errors import WSDError
from ..storage import pack_arrays
from .forms import POS
from .sense_files import Report, read_rows
from .wordnet import PRINCETON, WordNet


def compile_meanings(folder: Path, wordnet: WordNet, report: Report) -> bytes:
    """For each sense, how many indices before it the first sense of its meaning stands."""
    steps = np.zeros(len(wordnet), np.int32)
    places: dict[str, str] = {}
    for place, (word, *cells) in read_rows(folder):
        try:
            if places.setdefault(word, place) != place:
                raise WSDError(f"it is also at {places[word]}.")
            for group in _groups(word, " ".join(cells), wordnet):
                steps[group] = np.array(group) - min(group)
        except WSDError as error:
            report(f"{place}: {word}: {error}")
    return pack_arrays({"steps": steps}, compress=True)


def _groups(word: str, text: str, wordnet: WordNet) -> list[list[int]]:
    lemma, _, pos = word.rpartition(".")
    senses = wordnet.senses(lemma, pos) if pos in tuple(POS) else []
    if not senses:
        raise WSDError("there is no such word. Write it like bank.n or hot_dog.n.")
    indices = {sense.id: wordnet[sense.id].index for sense in senses}
    numbered = (sense for sense in senses if sense.source == PRINCETON)
    indices |= {str(number): indices[sense.id] for number, sense in enumerate(numbered, 1)}
    groups = [group.split("+") for group in text.split()]
    named = [name for group in groups for name in group]
    if unknown := [name for name in named if name not in indices]:
        raise WSDError(f"it has no sense {unknown[0]!r}.")
    if len({indices[name] for name in named}) < len(named):
        raise WSDError("a sense is named twice.")
    return [[indices[name] for name in group] for group in groups]
