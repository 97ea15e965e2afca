"""Windows, varied and packed into batches with no padding to speak of."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch

from ..errors import WSDError
from ..model.pieces import LOWER, TITLE, UPPER
from ..ragged import ranges
from .dataset import NO_ANSWER
from .recipe import Recipe
from .windows import Windows, bounds_of

SINGLE_SENTENCES = 0.2
"""The share of windows that fall apart into their sentences."""

RECASED = {LOWER: 0.08, UPPER: 0.01, TITLE: 0.015}
SECOND_ANSWER = 0.4
"""The share of a label with two senses that the second gets."""

ABBREVIATED = 0.4
"""The share of masked words that become letters, as an unknown abbreviation is."""

Window = list[tuple[int, int, int]]
"""The start, the end and the text of each of its parts."""


class Batch(NamedTuple):
    ids: torch.Tensor
    """This and the next three are grids, whose rows hold several windows each."""
    cases: torch.Tensor
    positions: torch.Tensor
    windows: torch.Tensor

    pieces: torch.Tensor
    """The places in the grid of the targets' pieces, and then of the definitions'."""
    piece_owners: torch.Tensor
    piece_shares: torch.Tensor

    weights: torch.Tensor
    """Per target, of its label."""
    known_classes: torch.Tensor
    taught: torch.Tensor
    """Whether a teacher has scored it."""
    likeliest: torch.Tensor
    """The option that its label names, or else its teacher."""
    masked: torch.Tensor
    """The masked targets whose likeliest option is a sense."""

    owners: torch.Tensor
    """Per option, its target. The next seven have a value per option too."""
    places: torch.Tensor
    """In `rows`."""
    classes: torch.Tensor
    lemmas: torch.Tensor
    meanings: torch.Tensor
    gold: torch.Tensor
    teacher: torch.Tensor
    numbers: torch.Tensor
    """Among all the options of the dataset."""

    rows: torch.Tensor
    """The distinct rows of the sense table that the batch needs."""
    defined: torch.Tensor
    """Per definition, its place in `rows`."""

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))


class Collator:
    def __init__(self, windows: Windows, teacher: np.ndarray | None, *, labelled: bool) -> None:
        """`teacher` has a logit per option of the dataset. `labelled` leaves out other targets."""
        self.windows, self.teacher, self.labelled = windows, teacher, labelled
        letters = "abcdefghijklmnopqrstuvwxyz"
        self._letters = [own[0] for own in windows.splitter.split(letters, [UPPER] * 26) if own]

    def __call__(
        self, chosen: Sequence[Window], rng: np.random.Generator | None = None, masked: float = 0.0
    ) -> Batch:
        """With `rng`, some words are masked and some windows change their letter case."""
        windows, data = self.windows, self.windows.data
        parts = np.array([part for window in chosen for part in window])
        grid, shifts = self._lay_out(chosen, parts, rng)

        low, high = windows.target_starts.searchsorted(parts[:, :2]).T
        targets, homes = ranges(high, high - low), np.arange(len(parts)).repeat(high - low)
        kept = windows.target_ends[targets] <= parts[homes, 1]
        kept &= windows.target_ends[targets] > windows.target_starts[targets]
        if self.labelled:
            kept &= windows.labelled[targets]
        targets, homes = targets[kept], homes[kept]
        lengths = windows.piece_bounds[targets + 1] - windows.piece_bounds[targets]
        pieces = windows.target_pieces[ranges(windows.piece_bounds[targets + 1], lengths)]
        pieces += shifts[homes].repeat(lengths)

        sets = data.target_sets[targets]
        sizes = data.set_sizes[sets]
        firsts, owners = bounds_of(sizes)[:-1], np.arange(len(targets)).repeat(sizes)
        rows, classes, lemmas, meanings = data.options[
            ranges(windows.set_bounds[sets + 1], sizes)
        ].T
        numbers = ranges(windows.option_bounds[targets + 1], sizes)
        best, second = data.answers[targets].T
        gold = np.zeros(len(rows), np.float32)
        gold[(firsts + best)[best >= 0]] = 1 - SECOND_ANSWER * (second >= 0)[best >= 0]
        gold[(firsts + second)[second >= 0]] += SECOND_ANSWER
        teacher = np.full(len(rows), np.nan) if self.teacher is None else self.teacher[numbers]
        taught, teacher = ~np.isnan(teacher[firsts]), np.nan_to_num(teacher.astype(np.float32))
        # A teacher's logits are shifted so that the highest is 0.
        likeliest, tops = firsts.copy(), np.flatnonzero(teacher == 0)
        likeliest[owners[tops]] = tops
        likeliest = np.where(best >= 0, firsts + best, likeliest)

        hidden = np.zeros(len(targets), bool)
        if rng is not None:
            hidden = (rng.random(len(targets)) < masked) & (data.target_sizes[targets] == 1)
            self._mask(grid, pieces, lengths, hidden, rng)
        hidden &= (lemmas[likeliest] >= 0) & (taught | (best >= 0))

        defining = np.flatnonzero(data.defines[parts[:, 2]] >= 0)
        spans = parts[defining, 1] - parts[defining, 0]
        pieces = np.append(pieces, ranges(parts[defining, 1] + shifts[defining], spans))
        lengths = np.append(lengths, spans)
        needed = np.append(rows, data.defines[parts[defining, 2]])
        distinct, places = np.unique(needed, return_inverse=True)
        known = np.where(best >= 0, classes[likeliest], data.known_classes[targets])
        arrays = [
            *grid.reshape(4, -1, windows.size + 2),
            *(pieces, np.arange(len(lengths)).repeat(lengths), (1 / lengths).repeat(lengths)),
            *(data.weights[targets], known, taught, likeliest, np.flatnonzero(hidden)),
            *(owners, places[: len(rows)], classes, lemmas, meanings, gold, teacher, numbers),
            *(distinct, places[len(rows) :]),
        ]
        kinds = {"f": torch.float, "b": torch.bool}
        return Batch(*(torch.tensor(a, dtype=kinds.get(a.dtype.kind, torch.long)) for a in arrays))

    def _lay_out(
        self, chosen: Sequence[Window], parts: np.ndarray, rng: np.random.Generator | None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The four grids, flat, and how far each part is from its place in the dataset."""
        windows = self.windows
        counts, lengths = np.array(list(map(len, chosen))), parts[:, 1] - parts[:, 0]
        before = bounds_of(lengths)
        firsts = before[bounds_of(counts)]
        sizes = np.diff(firsts) + 2
        starts, n_rows = pack(sizes.tolist(), windows.size + 2)
        ids, cases, positions, members = grid = np.zeros((4, n_rows * (windows.size + 2)), np.int64)
        filled = ranges(starts + sizes, sizes)
        positions[filled] = filled - starts.repeat(sizes)
        members[filled] = np.arange(1, len(sizes) + 1).repeat(sizes)
        ids[starts], ids[starts + sizes - 1] = windows.splitter.start, windows.splitter.end
        shifts = (starts + 1 - firsts[:-1]).repeat(counts) + before[:-1] - parts[:, 0]
        sources = ranges(parts[:, 1], lengths)
        own = windows.cases[sources]
        if rng is not None and not windows.splitter.spells_case:
            odds = [*RECASED.values(), 1 - sum(RECASED.values())]
            recased = rng.choice([*RECASED, NO_ANSWER], len(parts), p=odds).repeat(lengths)
            own = np.where(recased == NO_ANSWER, own, recased)
        places = sources + shifts.repeat(lengths)
        ids[places], cases[places] = windows.ids[sources], own
        return grid, shifts

    def _mask(
        self,
        grid: np.ndarray,
        pieces: np.ndarray,
        lengths: np.ndarray,
        hidden: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        grid[0, pieces[hidden.repeat(lengths)]] = self.windows.splitter.mask
        lettered = pieces[(hidden & (rng.random(len(hidden)) < ABBREVIATED)).repeat(lengths)]
        grid[0, lettered], grid[1, lettered] = rng.choice(self._letters, len(lettered)), UPPER


def pack(sizes: list[int], row: int) -> tuple[np.ndarray, int]:
    """Where each window starts, and the rows. Longest first, each takes the fullest row it fits."""
    starts, n_rows = np.zeros(len(sizes), np.int64), 0
    by_room: list[list[int]] = [[] for _ in range(row + 1)]
    for i in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
        room = next((room for room in range(sizes[i], row) if by_room[room]), row)
        starts[i] = start = by_room[room].pop() if room < row else n_rows * row
        n_rows += room == row
        by_room[room - sizes[i]].append(start + sizes[i])
    return starts, n_rows


class Schedule(torch.utils.data.Dataset[Batch]):
    """A run's batches. Each depends only on its step, so a resumed run goes on as it would have."""

    def __init__(self, collate: Collator, recipe: Recipe) -> None:
        self._collate, self._recipe, windows = collate, recipe, collate.windows
        rng = np.random.default_rng(recipe.seed)
        spans, times = [], []
        for source, passes in recipe.passes.items():
            if passes and source not in windows.data.sources:
                raise WSDError(f"[recipe.passes] names {source!r}, which the dataset lacks.")
            if passes and len(own := windows.of(source, labelled=collate.labelled)):
                order = np.concatenate([rng.permutation(len(own)) for _ in range(int(passes) + 1)])
                spans.append(own[order[: round(passes * len(own))]])
                done = (np.arange(len(spans[-1])) + 0.5) / max(len(spans[-1]), 1)
                times.append(1 - np.sqrt(1 - done) if source in recipe.early else done)
        if not sum(map(len, spans)):
            raise WSDError("[recipe.passes] leaves no text to train on.")
        self._spans = np.concatenate(spans)[np.concatenate(times).argsort(kind="stable")]
        self._bounds = batch_bounds(self._spans, recipe.batch_pieces)
        self._namesakes = namesakes(windows, self._spans) if recipe.paired_texts else {}

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, step: int) -> Batch:
        recipe, windows = self._recipe, self._collate.windows
        rng = np.random.default_rng([recipe.seed, step])
        parts = []
        pairs: list[Window] = []
        for start, end, text in self._spans[self._bounds[step] : self._bounds[step + 1]].tolist():
            if (others := self._namesakes.get(text)) and rng.random() < recipe.paired_texts:
                pairs.append([(start, end, text), others[rng.integers(len(others))]])
                continue
            whole = rng.random() >= SINGLE_SENTENCES or windows.data.defines[text] >= 0
            ends = [] if whole else windows.sentences_in(start, end).tolist()
            parts += [(*span, text) for span in pairwise(sorted({start, *ends, end}))]
        chosen: list[Window] = []
        room = 0
        for start, end, text in (parts[i] for i in rng.permutation(len(parts))):
            alone = windows.data.defines[text] >= 0
            if alone or end - start > room or rng.random() >= recipe.joined_texts:
                chosen.append([])
                room = windows.size
            chosen[-1].append((start, end, text))
            closed = len(windows.sentences_in(end - 1, end + 1)) and not alone
            room = room - (end - start) if closed else 0
        return self._collate(chosen + pairs, rng, recipe.masked_words)


def namesakes(windows: Windows, spans: np.ndarray) -> dict[int, Window]:
    """For each short text with one label, all such texts whose label is on the same word."""
    data = windows.data
    spans = windows.spans[np.isin(windows.spans[:, 0], spans[:, 0])]
    answered = np.flatnonzero((data.answers[:, 0] != NO_ANSWER) & (data.target_sizes == 1))
    places = bounds_of(data.target_sizes)[answered]
    tokens = data.target_tokens[places]
    words = data.words[tokens]
    low, high = windows.target_starts[answered].searchsorted(spans[:, :2]).T
    short = (spans[:, 1] - spans[:, 0] <= windows.size // 2) & (data.defines[spans[:, 2]] < 0)
    alone = np.bincount(windows.spans[:, 2])[spans[:, 2]] == 1
    kept = short & alone & (high - low == 1) & np.isin(spans[:, 1], windows.sentence_ends)
    by_word: dict[int, Window] = defaultdict(list)
    for (start, end, text), word in zip(
        spans[kept].tolist(), words[low[kept]].tolist(), strict=True
    ):
        by_word[word].append((start, end, text))
    return {text: own for own in by_word.values() if len(own) > 1 for _, _, text in own}


class InOrder(torch.utils.data.Dataset[Batch]):
    """Windows as they are, to be scored."""

    def __init__(self, collate: Collator, spans: np.ndarray, pieces: int) -> None:
        self._collate, self._spans, self._bounds = collate, spans, batch_bounds(spans, pieces)

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, step: int) -> Batch:
        spans = self._spans[self._bounds[step] : self._bounds[step + 1]].tolist()
        return self._collate([[tuple(span)] for span in spans])


def batch_bounds(spans: np.ndarray, pieces: int) -> list[int]:
    numbers = bounds_of(spans[:, 1] - spans[:, 0] + 2)[:-1] // pieces
    return [*np.flatnonzero(np.diff(numbers, prepend=-1)).tolist(), len(spans)]
