"""Training texts cut into windows, varied, and packed into batches with no padding to speak of."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch

from ..model.pieces import LOWER, TITLE, UPPER, WINDOW, PieceSplitter
from .labels import Choice, Text

ROW = WINDOW + 2
SINGLE_SENTENCES = 0.3
MASKED_WORDS = 0.06
RECASED = {LOWER: 0.06, UPPER: 0.03, TITLE: 0.01}


class Window(NamedTuple):
    text: Text
    start: int
    end: int
    choices: list[Choice]
    classes: list[tuple[tuple[int, ...], int]]


class Batch(NamedTuple):
    """Each row holds several windows. A `*_pool` is a sparse matrix that averages pieces."""

    ids: torch.Tensor
    cases: torch.Tensor
    positions: torch.Tensor
    windows: torch.Tensor
    choice_pool: torch.Tensor
    weights: torch.Tensor
    temperatures: torch.Tensor
    masked: torch.Tensor
    owners: torch.Tensor
    """The choice of each option. This and the next four have one value per option."""
    rows: torch.Tensor
    option_classes: torch.Tensor
    gold: torch.Tensor
    same_lemma: torch.Tensor
    class_pool: torch.Tensor
    classes: torch.Tensor
    definition_pool: torch.Tensor
    defined: torch.Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))

    def attention_bias(self, dtype: torch.dtype) -> torch.Tensor:
        """Windows that share a row do not see each other."""
        return (self.windows[:, None, :, None] != self.windows[:, None, None, :]).to(dtype) * -1e4


def cut(texts: Iterable[Text], rng: np.random.Generator | None = None) -> list[Window]:
    """The windows of texts. With `rng`, a long text is cut at other places each time."""
    windows = []
    for text in texts:
        if len(text.pieces.ids) <= WINDOW:
            windows.append(Window(text, 0, len(text.pieces.ids), text.choices, text.classes))
            continue
        first = None if rng is None else int(rng.integers(WINDOW // 4, WINDOW))
        parts = [
            Window(text, *bounds, [], [])
            for window in text.pieces.windows(first)
            for bounds in pairwise(_edges(text, *window, rng))
        ]
        ends = [part.end for part in parts]
        home = np.searchsorted(ends, text.pieces.bounds, "right").clip(max=len(parts) - 1).tolist()
        for choice in text.choices:
            if home[choice.tokens[0]] == home[choice.tokens[-1]]:
                parts[home[choice.tokens[0]]].choices.append(choice)
        for tokens, index in text.classes:
            if home[tokens[0]] == home[tokens[-1]]:
                parts[home[tokens[0]]].classes.append((tokens, index))
        windows += parts
    return windows


def _edges(text: Text, start: int, end: int, rng: np.random.Generator | None) -> list[int]:
    """Some windows fall apart into sentences.

    Other short texts label no function word or name, and would teach that short texts have none.
    """
    if rng is None or rng.random() >= SINGLE_SENTENCES:
        return [start, end]
    return [start, *(edge for edge in text.pieces.sentences if start < edge < end), end]


def pack(windows: Iterable[Window]) -> list[list[Window]]:
    """Rows of windows: each window goes, longest first, into the fullest row that has room."""
    rows: list[list[Window]] = []
    by_room: list[list[list[Window]]] = [[] for _ in range(ROW + 1)]
    for window in sorted(windows, key=lambda window: window.start - window.end):
        size = window.end - window.start + 2
        room = next((room for room in range(size, ROW) if by_room[room]), ROW)
        if room == ROW:
            rows.append([])
        row = rows[-1] if room == ROW else by_room[room].pop()
        row.append(window)
        by_room[room - size].append(row)
    return rows


def collate(
    rows: Sequence[list[Window]], piecer: PieceSplitter, rng: np.random.Generator | None = None
) -> Batch:
    """With `rng`, some words are masked and some windows change their letter case."""
    ids, cases, positions, members = np.zeros((4, len(rows) * ROW), np.int64)
    choices: list[Choice] = []
    choice_pieces: list[list[int]] = []
    class_pieces: list[list[int]] = []
    definition_pieces: list[list[int]] = []
    classes, defined = [], []
    for number, row in enumerate(rows):
        at = number * ROW
        for member, window in enumerate(row, 1):
            pieces, size = window.text.pieces, window.end - window.start
            body = slice(at + 1, at + 1 + size)
            ids[at], ids[body.stop] = piecer.start, piecer.end
            ids[body] = pieces.ids[window.start : window.end]
            cases[body] = pieces.cases[window.start : window.end]
            positions[at : body.stop + 1] = np.arange(size + 2)
            members[at : body.stop + 1] = member
            bounds = pieces.bounds + (body.start - window.start)
            if rng is not None:
                _vary(
                    ids, cases, bounds[(bounds >= body.start) & (bounds <= body.stop)], piecer, rng
                )
            edges = bounds.tolist()
            choices += window.choices
            choice_pieces += [_pieces(edges, choice.tokens) for choice in window.choices]
            class_pieces += [_pieces(edges, tokens) for tokens, _ in window.classes]
            classes += [index for _, index in window.classes]
            if window.text.defines >= 0 and window.start == 0:
                definition_pieces.append(list(range(body.start, body.stop)))
                defined.append(window.text.defines)
            at = body.stop + 1

    def joined(field: str, dtype: torch.dtype) -> torch.Tensor:
        arrays = [getattr(choice, field) for choice in choices]
        return torch.tensor(np.concatenate(arrays or [[]]), dtype=dtype)

    sizes = torch.tensor([len(choice.rows) for choice in choices], dtype=torch.long)
    grid = [torch.from_numpy(a).view(len(rows), ROW) for a in (ids, cases, positions, members)]
    return Batch(
        ids=grid[0],
        cases=grid[1],
        positions=grid[2],
        windows=grid[3],
        choice_pool=_pool(choice_pieces, len(ids)),
        weights=torch.tensor([choice.weight for choice in choices]),
        temperatures=torch.tensor([choice.temperature for choice in choices]),
        masked=torch.from_numpy((ids == piecer.mask)[[p[0] for p in choice_pieces]]),
        owners=torch.repeat_interleave(sizes),
        rows=joined("rows", torch.long),
        option_classes=joined("classes", torch.long),
        gold=joined("gold", torch.float),
        same_lemma=joined("same_lemma", torch.bool),
        class_pool=_pool(class_pieces, len(ids)),
        classes=torch.tensor(classes, dtype=torch.long),
        definition_pool=_pool(definition_pieces, len(ids)),
        defined=torch.tensor(defined, dtype=torch.long),
    )


def _vary(
    ids: np.ndarray,
    cases: np.ndarray,
    bounds: np.ndarray,
    piecer: PieceSplitter,
    rng: np.random.Generator,
) -> None:
    draw = rng.random()
    for case, share in RECASED.items():
        if 0 <= draw < share:
            cases[bounds[0] : bounds[-1]] = case
        draw -= share
    for word in np.flatnonzero(rng.random(len(bounds) - 1) < MASKED_WORDS):
        ids[bounds[word] : bounds[word + 1]] = piecer.mask


def _pieces(edges: list[int], tokens: tuple[int, ...]) -> list[int]:
    return [piece for token in tokens for piece in range(edges[token], edges[token + 1])]


def _pool(groups: list[list[int]], width: int) -> torch.Tensor:
    sizes = torch.tensor([len(group) for group in groups], dtype=torch.long)
    columns = torch.tensor([piece for group in groups for piece in group], dtype=torch.long)
    owners = torch.repeat_interleave(sizes)
    return torch.sparse_coo_tensor(
        torch.stack([owners, columns]),
        1 / sizes[owners],
        (len(groups), width),
        check_invariants=False,
    )
