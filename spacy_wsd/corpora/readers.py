"""The corpus readers that a config can name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..inventory import Inventory, load_wordnet
from ..inventory.glossary import Glossary
from ..inventory.glossary_file import read_glossary
from .raganato import read_raganato
from .semcor import read_semcor
from .senseval import read_senseval

Corpus = Callable[[Language], Iterable[Example]]


def _examples(
    read: Callable[..., Iterable[Doc]], nlp: Language, **settings: Any
) -> Iterator[Example]:
    return (Example(nlp.make_doc(doc.text), doc) for doc in read(nlp, **settings))


def _inventory(path: str | None) -> Inventory:
    return Glossary(sense for _, sense in read_glossary(Path(path))) if path else load_wordnet()


@registry.readers("spacy_wsd.SemCor.v1")
def semcor(path: str, part: str = "train") -> Corpus:
    return partial(_examples, read_semcor, folder=Path(path), part=part)


@registry.readers("spacy_wsd.Raganato.v1")
def raganato(path: str) -> Corpus:
    return partial(_examples, read_raganato, path=Path(path))


@registry.readers("spacy_wsd.Senseval.v1")
def senseval(path: str, key: str | None = None, inventory: str | None = None) -> Corpus:
    def read(nlp: Language) -> Iterator[Doc]:
        return read_senseval(nlp, Path(path), _inventory(inventory), Path(key) if key else None)

    return partial(_examples, read)
