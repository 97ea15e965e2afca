"""Topic signatures: the sense whose related words overlap most with the context wins."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import WSDError
from ..inventory import WordNet
from ..inventory.forms import form_of
from ..lazy import Lazy, LazyMap
from ..resources.relations import DEFAULT_MCR, read_relations, related_rows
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

    def __init__(
        self, wordnet: WordNet, pairs: np.ndarray, *, weighted: bool, both_ways: bool
    ) -> None:
        from scipy.sparse import csr_array, eye_array

        self.wordnet = wordnet
        n, self.width = wordnet.n_synsets, len(wordnet.forms)
        sources, targets = pairs.T
        links = csr_array((np.ones(len(sources), np.float32), (sources, targets)), (n, n))
        if both_ways:
            links = links + links.T
        related = (links + eye_array(n, dtype=np.float32)).astype(bool)
        members = csr_array((np.ones(len(wordnet), np.float32), wordnet.memberships()))
        self._matrix = matrix = related @ members
        if weighted:
            rarity = np.log(n / np.bincount(matrix.indices, minlength=self.width))
            matrix.data = (np.log1p(matrix.data) * rarity[matrix.indices]).astype(np.float32)
        else:
            matrix.data[:] = 1
        self._bounds = matrix.indptr.data
        self.of = lru_cache(1 << 14)(self._join)
        self.lemmas = lru_cache(1 << 14)(self._lemmas)

    def _join(self, candidates: Candidates) -> _Joined:
        matrix = self._matrix
        # A glossary's sense has no signature: it borrows one word, at no weight.
        lacking = [sense.in_glossary for sense in candidates]
        parts = [
            slice(1) if sense.in_glossary else slice(*self._bounds[sense.row : sense.row + 2])
            for sense in candidates
        ]
        words = np.concatenate([matrix.indices[part] for part in parts])
        weights = np.concatenate([matrix.data[part] for part in parts])
        firsts = np.cumsum([0, *(part.stop - (part.start or 0) for part in parts[:-1])])
        weights[firsts[lacking]] = 0
        # The target itself is in its context, and is no evidence.
        for number in {
            n for lemma in {s.lemma for s in candidates} for n in self.lemmas(form_of(lemma))
        }:
            weights[words == number] = 0
        return _Joined(words, weights, firsts)

    def _lemmas(self, word: str) -> tuple[int, ...]:
        """The numbers of the lemmas that a content word may be a form of."""
        bases = () if word in CLOSED_CLASS else self.wordnet.bases(word)
        return tuple(n for n in map(self.wordnet.form_number, bases) if n is not None)


class TopicSignature(Ranker):
    def __init__(
        self,
        *,
        relations: str = "xwn",
        weighted: bool = True,
        sense_order: bool = False,
        gloss_relations: str | None = None,
        mcr: str = DEFAULT_MCR,
        both_ways: bool = True,
    ) -> None:
        if relations not in ("xwn", "mcr"):
            raise WSDError(f"`relations` is 'xwn' or 'mcr', not {relations!r}.")
        self.weighted, self.sense_order, self.both_ways = weighted, sense_order, both_ways
        self._relations = Lazy(
            read_relations,
            Path(gloss_relations).absolute() if gloss_relations else None,
            Path(mcr).absolute() if relations == "mcr" else None,
        )
        self._signatures = LazyMap(self._build)

    def _build(self, wordnet: WordNet) -> Signatures:
        pairs = related_rows(self._relations.get(), wordnet)
        return Signatures(wordnet, pairs, weighted=self.weighted, both_ways=self.both_ways)

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        if not tasks:
            return []
        signatures = self._signatures.get(tasks[0].inventory.wordnet)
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
        lemmas = self._signatures.get(task.inventory.wordnet).lemmas
        sentences = [
            np.array([n for word in task.words[start:end] for n in lemmas(word)], int)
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
        signatures = self._signatures.get(task.inventory.wordnet)
        forms = signatures.wordnet.forms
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
        return self._relations.get()

    def load(self, files: Files) -> None:
        self._relations.set(files)
        self._signatures = LazyMap(self._build)
