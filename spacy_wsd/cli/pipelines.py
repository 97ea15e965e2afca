"""The pipeline that a command's options name."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config

from ..errors import WSDError
from ..pipeline.pipe import WSD
from ..pipeline.stored import Stored

DEFAULT = "wsd_knn"


class PipelineSpec(NamedTuple):
    name: str = DEFAULT
    """A factory, a config file, or a saved or installed pipeline."""
    inventory: str | None = None
    extend: bool = False
    threshold: float | None = None
    closed: bool = False
    modern: bool | None = None
    model: str | None = None

    def sources(self) -> list[str | None]:
        """The names that may be files or folders, which no output may replace."""
        return [self.name, self.inventory, self.model]

    def load(self) -> Language:
        nlp, factory = self._base()
        names = ("inventory", "extend", "closed", "modern", "model")
        given = {n: getattr(self, n) for n in names if getattr(self, n) != self._field_defaults[n]}
        settings = Language.get_factory_meta(factory).default_config or {} if factory else {}
        if unused := next((name for name in given if name not in settings), None):
            cause = "has no such setting" if factory else "has its own settings"
            option = "no-modern" if (unused, self.modern) == ("modern", False) else unused
            raise WSDError(f"{self.name} {cause}, so --{option} cannot apply.")
        if factory:
            nlp.add_pipe(factory, config=given)
        if self.threshold is not None:
            last_wsd(nlp).threshold = self.threshold
        return nlp

    def _base(self) -> tuple[Language, str | None]:
        if self.name.startswith("wsd_") and Language.has_factory(self.name):
            return spacy.blank("en"), self.name
        try:
            if self.name.endswith(".cfg"):
                nlp = load_model_from_config(load_config(Path(self.name)), auto_fill=True)
                for _, pipe in nlp.pipeline:
                    if isinstance(pipe, WSD):
                        settings = nlp.config.interpolate()["initialize"]["components"]
                        resolved = spacy.registry.resolve(settings).get(pipe.name, {})
                        pipe.initialize(list, **resolved)
            else:
                nlp = spacy.load(self.name)
        except OSError as error:
            raise WSDError(f"Cannot load the pipeline {self.name!r}: {error}") from None
        return nlp, None if any(isinstance(pipe, WSD) for _, pipe in nlp.pipeline) else DEFAULT


def last_wsd(nlp: Language, name: str | None = None) -> WSD:
    return [p for own, p in nlp.pipeline if isinstance(p, WSD) and name in (None, own)][-1]


def process(nlp: Language, docs: Iterable[Doc], *, tagged: bool) -> Iterator[Doc]:
    """Run the pipeline, less its tagger and the like on `Doc`s that are tagged already."""
    others = [name for name, pipe in nlp.pipeline if not isinstance(pipe, Stored)]
    return nlp.pipe(docs, disable=others if tagged else [], batch_size=128)
