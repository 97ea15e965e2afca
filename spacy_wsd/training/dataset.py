"""The texts that a recipe trains on and is checked on."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

import spacy
from spacy.tokens import Doc
from tqdm import tqdm
from transformers import AutoTokenizer

from ..corpora.glosstag import read_glosstag
from ..corpora.raganato import read_raganato
from ..corpora.semcor import read_semcor
from ..corpora.text import read_paragraphs
from ..errors import WSDError
from ..inventory import load_wordnet
from ..model.pieces import PieceSplitter
from . import sources
from .distillation import complete, distilled
from .labels import Labeller, Text
from .recipe import Recipe


def piecer_of(encoder: str) -> PieceSplitter:
    tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return PieceSplitter(tokenizer.to_str().encode())


class Dataset:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.nlp = spacy.blank("en")
        self.labeller = Labeller(load_wordnet(), piecer_of(recipe.encoder))

    def training(self) -> dict[str, list[Text]]:
        """Each source's texts, in an order that depends only on the seed."""
        found = {name: self.read(name) for name, share in self.recipe.shares.items() if share}
        if answered := found.pop("distilled", None):
            found["distilled"] = complete(chain.from_iterable(found.values()), answered)
        return found

    def read(self, name: str) -> list[Text]:
        rng = random.Random(self.recipe.seed)
        texts = list(tqdm(self._source(name, rng), f"Reading {name}", unit="text"))
        rng.shuffle(texts)
        return texts

    def development(self) -> dict[str, list[Text]]:
        corpora = {
            "held-out SemCor": read_semcor(self.nlp, self.recipe.path("semcor"), "held_out"),
            "development": read_raganato(self.nlp, self.recipe.path("development")),
        }
        return {name: list(map(self.labeller.annotated, docs)) for name, docs in corpora.items()}

    @cached_property
    def semcor(self) -> list[Doc]:
        return list(read_semcor(self.nlp, self.recipe.path("semcor")))

    def _source(self, name: str, rng: random.Random) -> Iterable[Text]:
        nlp, labeller = self.nlp, self.labeller
        match name:
            case "semcor":
                return map(labeller.annotated, self.semcor)
            case "split_verbs":
                docs = self.semcor
                return (t for doc in docs for t in sources.split_verbs(nlp, labeller, doc, rng))
            case "examples":
                return sources.wordnet_examples(nlp, labeller, rng)
            case "written":
                return sources.written_examples(nlp, labeller, self.recipe.path("written"))
            case "definitions":
                tagged = read_glosstag(labeller.wordnet, self.recipe.path("glosstag"))
                return sources.wordnet_definitions(nlp, labeller, tagged, rng)
            case "stand_ins":
                return sources.stand_ins(nlp, labeller, self.paragraphs(), rng)
            case "distilled":
                return distilled(nlp, labeller, self.recipe.path("labels"))
        raise WSDError(f"[recipe.shares] names {name!r}, which is not a source of texts.")

    def paragraphs(self) -> Iterator[str]:
        """The plain text, or SemCor's when the recipe's folder does not exist."""
        if self.recipe.path("text").exists():
            return read_paragraphs(self.recipe.path("text"))
        return (sentence.text for doc in self.semcor for sentence in doc.sents)
