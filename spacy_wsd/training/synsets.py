"""The rows of a sense table: WordNet's synsets, any glossary's senses, and then "no sense"."""

from collections.abc import Iterable

from ..inventory import Sense, WordNet, load_wordnet
from ..model.options import NO_SENSE_ROWS


class Synsets:
    def __init__(self, wordnet: WordNet, glossary: Iterable[Sense] = ()) -> None:
        self.wordnet, self.glossary = wordnet, list(glossary)
        self._rows = {s.concept: row for row, s in enumerate(self.glossary, wordnet.n_synsets)}

    def __len__(self) -> int:
        return self.wordnet.n_synsets + len(self.glossary) + len(NO_SENSE_ROWS)

    def row(self, sense: Sense) -> int:
        return sense.concept if isinstance(sense.concept, int) else self._rows[sense.concept]

    def added(self) -> list[Sense]:
        """A sense of each row after WordNet 3.0's."""
        rows = range(load_wordnet(modern=False).n_synsets, self.wordnet.n_synsets)
        return [*map(self.wordnet.first, rows), *self.glossary]
