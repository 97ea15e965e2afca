"""The context encoder on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import parent_process
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..ragged import ranges
from ..storage import Files, view_named
from .pieces import Pieces, PieceSplitter
from .settings import Settings

GRAPH, TOKENIZER = "encoder.onnx", "tokenizer.json"


class Encoded(NamedTuple):
    """A text's outputs, a row per piece."""

    pieces: Pieces
    heads: np.ndarray
    """The query, then the logits of the classes."""
    hidden: np.ndarray | None
    """The last layer, if it was asked for."""

    def pool(self, values: np.ndarray, groups: Sequence[Sequence[int]]) -> np.ndarray:
        """The mean over the pieces of each group of tokens."""
        tokens = np.array([token for group in groups for token in group])
        starts, ends = self.pieces.bounds[tokens], self.pieces.bounds[tokens + 1]
        sizes = ends - starts
        counts = np.add.reduceat(sizes, np.cumsum([0, *map(len, groups[:-1])]))
        pieces = ranges(ends, sizes)
        # Adding one piece of every group at a time is several times faster than `reduceat`.
        firsts = counts.cumsum() - counts
        total = values[pieces[firsts]]
        for step in range(1, counts.max()):
            longer = np.flatnonzero(counts > step)
            total[longer] += values[pieces[firsts[longer] + step]]
        return total / counts[:, None].astype(np.float32)


class Encoder:
    """It runs one window a call, each on one thread.

    Its int8 ranges are taken per call, so a window's result depends on nothing but the window.
    A session with no threads of its own is also safe to inherit through `fork`.
    """

    def __init__(self, files: Files, settings: Settings) -> None:
        self.settings = settings
        self.splitter = PieceSplitter(files[TOKENIZER])
        self.arrays = view_named(files)
        self._session = open_session(files[GRAPH])

    def embed(self, ids: np.ndarray) -> np.ndarray:
        return self.arrays["embeddings"][ids] * self.arrays["embedding_scale"][ids, None]

    def encode(
        self, texts: Sequence[tuple[Doc, list[str]]], threads: int | None, *, hidden: bool = False
    ) -> list[Encoded]:
        widths = {"heads": self.settings.heads}
        if hidden:
            widths["hidden"] = self.settings.hidden
        results, jobs, size = [], [], self.settings.window
        for doc, words in texts:
            pieces = self.splitter(doc, words)
            outputs = [np.empty((len(pieces.ids), width), np.float32) for width in widths.values()]
            results.append(Encoded(pieces, outputs[0], outputs[1] if hidden else None))
            jobs += [(pieces, slice(*window), outputs) for window in pieces.windows(size)]

        def run(job: tuple[Pieces, slice, list[np.ndarray]]) -> None:
            pieces, window, outputs = job
            values = self._session.run(list(widths), self._inputs(pieces, window))
            for output, value in zip(outputs, values, strict=True):
                output[window] = value[0, 1:-1]

        if (workers := min(threads or default_threads(), len(jobs))) > 1:
            with ThreadPoolExecutor(workers) as pool:
                list(pool.map(run, jobs))
        else:
            list(map(run, jobs))
        return results

    def _inputs(self, pieces: Pieces, window: slice) -> dict[str, np.ndarray]:
        size = window.stop - window.start + 2
        ids, cases = np.zeros((2, 1, size), np.int32)
        ids[0, 0], ids[0, -1] = self.splitter.start, self.splitter.end
        ids[0, 1:-1], cases[0, 1:-1] = pieces.ids[window], pieces.cases[window]
        inputs = {"words": self.embed(ids), "cases": cases}
        if self.settings.sentence_gap:
            inputs["bias"] = bias = np.zeros((1, 1, size, size), np.float32)
            own = pieces.sentences.searchsorted(np.arange(window.start, window.stop), "right")
            bias[0, 0, 1:-1, 1:-1][own[:, None] != own] = -self.settings.sentence_gap
        return inputs


def open_session(graph: bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    # The optimiser would fuse Add and LayerNormalization into a kernel six times as slow.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_threads() -> int:
    """The cores that the process may use; one in a worker, whose siblings have the others."""
    return 1 if parent_process() else usable_cores()
