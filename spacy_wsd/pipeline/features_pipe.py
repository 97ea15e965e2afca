"""`wsd_features`: shows the features that the sparse spaces see."""

from spacy.tokens import Doc

from ..features.extractor import Extractor
from ..inventory import load_wordnet
from ..lazy import Lazy
from ..storage import Files
from ..targets import Finder, Task, words_of
from ..targets.selection import select_by_rule
from . import records
from .stored import Stored


def _finder() -> Finder:
    return Finder(load_wordnet())


class FeaturesPipe(Stored):
    def __init__(self, name: str, extractor: Extractor) -> None:
        self.name, self.extractor = name, extractor
        self._finder = Lazy(_finder)

    def __call__(self, doc: Doc) -> Doc:
        finder, words = self._finder.get(), words_of(doc)
        targets = select_by_rule(doc, words, finder.find(doc, words))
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
        self.extractor.load(files)
