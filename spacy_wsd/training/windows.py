"""A dataset in one encoder's pieces, cut into the windows that it reads."""

import numpy as np

from ..model.pieces import N_CASES, Pieces, PieceSplitter
from ..ragged import ranges
from .dataset import NO_ANSWER, Dataset


def bounds_of(sizes: np.ndarray) -> np.ndarray:
    return np.append(0, sizes.cumsum(dtype=np.int64))


class Windows:
    """Places are counted in pieces, from the start of the dataset."""

    def __init__(self, data: Dataset, splitter: PieceSplitter, size: int) -> None:
        self.data, self.splitter, self.size = data, splitter, size
        tokens = self._split()
        self.sentence_ends = tokens[1:][data.ends_sentence]

        sizes = np.diff(tokens)[data.target_tokens]
        self.target_pieces = ranges(tokens[data.target_tokens + 1], sizes)
        self.piece_bounds = bounds_of(sizes)[bounds_of(data.target_sizes)]
        places = bounds_of(data.target_sizes)
        self.target_starts = tokens[data.target_tokens[places[:-1]]]
        self.target_ends = tokens[data.target_tokens[places[1:] - 1] + 1]
        self.set_bounds = bounds_of(data.set_sizes)
        self.option_bounds = bounds_of(data.set_sizes[data.target_sets])
        self.labelled = (data.answers[:, 0] != NO_ANSWER) | (data.known_classes != NO_ANSWER)
        self.spans = self._cut(tokens)
        """The start, the end and the text of each window."""

    def _split(self) -> np.ndarray:
        """Set `ids` and `cases`, and give the bounds of the tokens."""
        data = self.data
        kinds = data.words * N_CASES + data.cases
        distinct = np.flatnonzero(np.bincount(kinds))
        words = [data.vocabulary[i] for i in (distinct // N_CASES).tolist()]
        split = self.splitter.split(words, (distinct % N_CASES).tolist())
        lengths, ends = np.zeros((2, distinct[-1] + 1), np.int64)
        lengths[distinct] = list(map(len, split))
        ends[distinct] = lengths[distinct].cumsum()
        sizes = lengths[kinds]
        self.ids = np.array([i for own in split for i in own], np.int32)[ranges(ends[kinds], sizes)]
        self.cases = data.cases.repeat(sizes)
        return bounds_of(sizes)

    def _cut(self, tokens: np.ndarray) -> np.ndarray:
        firsts = bounds_of(self.data.text_sizes)
        starts, ends = tokens[firsts[:-1]], tokens[firsts[1:]]
        whole = np.flatnonzero((ends > starts) & (ends - starts <= self.size))
        parts = []
        for text in np.flatnonzero(ends - starts > self.size).tolist():
            start, end = int(starts[text]), int(ends[text])
            own = tokens[firsts[text] : firsts[text + 1] + 1] - start
            sentences = self.sentences_in(start, end) - start
            pieces = Pieces(self.ids[start:end], self.cases[start:end], own, sentences)
            parts += [(start + a, start + b, text) for a, b in pieces.windows(self.size)]
        spans = np.stack([starts[whole], ends[whole], whole], 1)
        return np.concatenate([spans, np.array(parts, np.int64).reshape(-1, 3)])

    def sentences_in(self, start: int, end: int) -> np.ndarray:
        """Where sentences end, strictly between two places."""
        low, high = self.sentence_ends.searchsorted([start + 1, end])
        return self.sentence_ends[low:high]

    def of(self, source: str, *, labelled: bool = False) -> np.ndarray:
        """The spans of a source, or just those that have a label."""
        spans = self.spans[
            self.data.text_sources[self.spans[:, 2]] == self.data.sources.index(source)
        ]
        if not labelled:
            return spans
        low, high = self.target_starts[self.labelled].searchsorted(spans[:, :2]).T
        return spans[high > low]
