"""`wsd_features`: shows the features that the sparse spaces see."""

from collections.abc import Callable
from pathlib import Path

from spacy.tokens import Doc

from ..features.extractor import GROUPS, NO_ASSET, Extractor
from ..features.settings import FeatureSettings
from ..inventory import Inventory
from ..storage import Files
from ..targets import Finder, Task, words_of
from ..targets.marks import bare_texts
from ..targets.selection import select_by_rule
from . import records
from .stored import Stored


class FeaturesPipe(Stored):
    def __init__(
        self,
        name: str,
        inventory: Callable[[], Inventory],
        features: list[str] | None,
        sentences: int,
        domains: str,
        settings: FeatureSettings,
    ) -> None:
        """With no `features` it shows the four groups, less `domain` if that asset is not there."""
        self.name, self._features, self._settings = name, features, (sentences, domains, settings)
        self._inventory = inventory
        self._choose(has_domains=Path(domains).is_dir())

    def _choose(self, *, has_domains: bool) -> None:
        names = self._features or (GROUPS if has_domains else NO_ASSET)
        self.extractor = Extractor(names, *self._settings)

    def __call__(self, doc: Doc) -> Doc:
        finder, words = Finder.of(self._inventory()), words_of(doc)
        targets = select_by_rule(doc, bare_texts(doc), words, finder.find(doc, words))
        text = self.extractor.analyse(Task(doc, words, targets, finder.inventory))
        records.clear_features(doc)
        for target in targets:
            found = map(list, self.extractor.features(text, target))
            features = dict(zip(self.extractor.names, found, strict=True))
            for i in target.tokens:
                records.write_features(doc[i], features)
        return doc

    def dump(self) -> Files:
        return self.extractor.dump()

    def load(self, files: Files) -> None:
        self._choose(has_domains=bool(files))
        self.extractor.load(files)
