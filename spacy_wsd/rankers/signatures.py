"""Topic signatures: the sense whose related words overlap most with the context wins."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import WSDError
from ..inventory import load_wordnet
from ..inventory.forms import form_of
from ..lazy import Lazy
from ..resources.relations import DEFAULT_MCR, read_relations, unpack_pairs
from ..storage import Files
from ..targets import Candidates, Target, Task, Weights
from ..targets.words import CLOSED_CLASS
from .base import Ranker
from .weighing import weigh

REACH = (1.0, 0.4, 0.25, 0.2, 0.2, 0.2, 0.2, 0.2)
"""In a weighted overlap, what a word counts for in the target's sentence, the next, and so on."""

PLAIN_REACH = (1.0, 1.0)


class _Joined(NamedTuple):
    """The signatures of a target's candidates, end to end."""

    words: np.ndarray
    weights: np.ndarray
    starts: np.ndarray


class Signatures:
    """A sparse matrix from each synset to the words of itself and of its related synsets."""

    def __init__(self, files: Files, weighted: bool) -> None:
        from scipy.sparse import csr_array, eye_array

        self.files, self._weighted = files, weighted
        wordnet = load_wordnet()
        n, self.width = wordnet.n_synsets, len(wordnet.forms)
        sources, targets = unpack_pairs(files).T
        links = csr_array((np.ones(len(sources), np.float32), (sources, targets)), (n, n))
        related = (links + links.T + eye_array(n, dtype=np.float32)).astype(bool)
        members = csr_array((np.ones(len(wordnet), np.float32), wordnet.memberships()))
        self._matrix = matrix = related @ members
        if weighted:
            rarity = np.log(n / np.bincount(matrix.indices, minlength=self.width))
            matrix.data = (np.log1p(matrix.data) * rarity[matrix.indices]).astype(np.float32)
        else:
            matrix.data[:] = 1
        self._bounds = matrix.indptr.data
        self.of = lru_cache(1 << 14)(self._join)

    def __reduce__(self) -> tuple[Any, ...]:
        return Signatures, (self.files, self._weighted)

    def _join(self, candidates: Candidates) -> _Joined:
        matrix = self._matrix
        # A synset that 3.0 lacks has no signature: it borrows one word, at no weight.
        lacking = (candidates.rows < 0) | (candidates.rows >= matrix.shape[0])
        rows = np.where(lacking, -1, candidates.rows).tolist()
        parts = [slice(*self._bounds[row : row + 2]) if row >= 0 else slice(1) for row in rows]
        words = np.concatenate([matrix.indices[part] for part in parts])
        weights = np.concatenate([matrix.data[part] for part in parts])
        firsts = np.cumsum([0, *(part.stop - (part.start or 0) for part in parts[:-1])])
        weights[firsts[lacking]] = 0
        # The target itself is in its context, and is no evidence.
        for number in {
            n for lemma in {s.lemma for s in candidates} for n in _lemmas(form_of(lemma))
        }:
            weights[words == number] = 0
        return _Joined(words, weights, firsts)


@lru_cache(maxsize=1 << 14)
def _lemmas(word: str) -> tuple[int, ...]:
    """The numbers of the lemmas that a content word may be a form of."""
    if word in CLOSED_CLASS:
        return ()
    wordnet = load_wordnet()
    return tuple(n for n in map(wordnet.form_number, wordnet.bases(word)) if n is not None)


def _read(glosses: Path | None, mcr: Path | None, weighted: bool) -> Signatures:
    return Signatures(read_relations(glosses, mcr), weighted)


class TopicSignature(Ranker):
    def __init__(
        self,
        *,
        relations: str = "xwn",
        weighted: bool = True,
        sense_order: bool = False,
        gloss_relations: str | None = None,
        mcr: str = DEFAULT_MCR,
    ) -> None:
        if relations not in ("xwn", "mcr"):
            raise WSDError(f"`relations` is 'xwn' or 'mcr', not {relations!r}.")
        self.weighted, self.sense_order = weighted, sense_order
        self._signatures = Lazy(
            _read,
            Path(gloss_relations).absolute() if gloss_relations else None,
            Path(mcr).absolute() if relations == "mcr" else None,
            weighted,
        )

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        signatures = self._signatures.get()
        context = np.zeros(signatures.width, np.float32)
        results = []
        for task in tasks:
            overlaps = []
            for target in self._in_context(task, context):
                words, weights, starts = signatures.of(target.candidates)
                overlaps.append(np.add.reduceat(context.take(words, mode="clip") * weights, starts))
            scores = np.concatenate(overlaps or [np.zeros(0)])
            results.append(weigh(task, scores, self.sense_order))
        return results

    def _in_context(self, task: Task, context: np.ndarray) -> Iterator[Target]:
        """Each target, while `context` holds the weight of each word around it."""
        bounds, reach = task.sentences, REACH if self.weighted else PLAIN_REACH
        sentences = [
            np.array([n for word in task.words[start:end] for n in _lemmas(word)], int)
            for start, end in pairwise(bounds)
        ]
        for here, targets in groupby(task.targets, lambda t: bisect_right(bounds, t.tokens[0]) - 1):
            around = range(max(0, here - len(reach) + 1), min(len(sentences), here + len(reach)))
            for other in sorted(around, key=lambda other: -abs(other - here)):
                context[sentences[other]] = reach[abs(other - here)]
            yield from targets
            for other in around:
                context[sentences[other]] = 0

    def explain(self, task: Task) -> list[str]:
        signatures, forms = self._signatures.get(), load_wordnet().forms
        context = np.zeros(signatures.width, np.float32)
        lines = []
        for target in self._in_context(task, context):
            words, weights, starts = signatures.of(target.candidates)
            parts = (np.split(array, starts[1:]) for array in (words, context[words] * weights))
            for sense, own, shares in zip(target.candidates, *parts, strict=True):
                if shared := [forms[own[i]] for i in np.argsort(-shares)[:8] if shares[i]]:
                    lines.append(f"{sense.id} overlaps by {shares.sum():.1f}: {', '.join(shared)}")
        return lines or ["No signature overlaps with the context."]

    def dump(self) -> Files:
        return self._signatures.get().files

    def load(self, files: Files) -> None:
        self._signatures = Lazy(Signatures, files, self.weighted)
