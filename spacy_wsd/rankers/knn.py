"""`wsd_knn`: the pooled votes of any combination of spaces, `context` among them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..errors import WSDError
from ..features.analysis import Analysis
from ..features.extractor import GROUPS
from ..features.settings import read_settings
from ..features.spaces import CONTEXT
from ..features.svd import DEFAULT_SMA
from ..resources.domains import DEFAULT_FOLDER
from ..storage import Files, nest, unnest
from ..targets import LabelledTask, Target, Task, Weights
from .base import Policy, Ranker, Terms
from .baselines import FirstSense
from .context import Context
from .neighbours import Neighbours
from .pooling import pool, tally


class KNN(Ranker):
    learns = True
    batch_tokens = 8192

    def __init__(
        self,
        *,
        spaces: Sequence[str] = (CONTEXT,),
        k: int = 5,
        features: Sequence[str] = GROUPS,
        scales: dict[str, float] | None = None,
        sentences: int = 1,
        context_weight: float = 20.0,
        backoff: Ranker | None = None,
        model: str | None = None,
        threads: int | None = None,
        domains: str = DEFAULT_FOLDER,
        sma: str = DEFAULT_SMA,
        feature_settings: dict[str, Any] | None = None,
    ) -> None:
        if not spaces or k < 1 or (threads is not None and threads < 1):
            raise WSDError("`spaces` must name a space, and `k` and `threads` must be at least 1.")
        self.spaces = list(dict.fromkeys(spaces))
        self.context_weight = context_weight
        self.backoff = backoff or FirstSense()
        self.components = self.backoff.components
        self.context = Context(model=model, threads=threads) if CONTEXT in spaces else None
        self.neighbours = None
        if others := [name for name in self.spaces if name != CONTEXT]:
            self.neighbours = Neighbours(
                others,
                k=k,
                features=features,
                scales=scales or {},
                sentences=sentences,
                domains=domains,
                sma=sma,
                settings=read_settings(feature_settings),
            )
        self.judges_spans, self.needs_tags = bool(self.context), bool(others)

    @property
    def policy(self) -> Policy:
        return self.context.policy if self.context else Policy()

    def combination(self, word: str) -> list[str]:
        assert self.neighbours
        plan = self.neighbours.plan
        return plan.by_word.get(word) or plan.combination or self.spaces

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        results = (self.context or self.backoff).rank(tasks)
        if not (neighbours := self.neighbours):
            return results
        by_word = defaultdict(list)
        for task, weights in zip(tasks, results, strict=True):
            text = neighbours.extractor.analyse(task)
            if task.targets:
                # Whatever the features lack shows at once, and not only for a word with examples.
                neighbours.describe([(text, task.targets[0])])
            for i, target in enumerate(task.targets):
                if len(target.candidates) > 1:
                    by_word[self._word(text, target, weights[i])].append((text, target, weights, i))
        for word, items in by_word.items():
            classifier, spaces = neighbours.classifiers.get(word), self.combination(word)
            if not classifier or not (views := neighbours.views(spaces)):
                continue
            found = neighbours.search(classifier, [item[:2] for item in items], views)
            for (_, target, weights, i), (order, shares) in zip(items, found, strict=True):
                totals = tally(order.ravel(), shares.ravel(), classifier.answers)
                by_sense = dict(zip(classifier.senses, totals.tolist(), strict=True))
                votes = np.array([by_sense.get(sense.id, 0.0) for sense in target.candidates])
                weights[i] = self._pool(votes, weights[i], CONTEXT in spaces)
        return results

    def _pool(self, votes: np.ndarray, prior: Weights, with_context: bool) -> Weights:
        """`prior` is from `context`, which alone knows of "no sense"; or else the back-off."""
        if not votes.any():
            return prior
        if prior is None:
            return votes / votes.sum()
        assert self.neighbours
        weight = self.neighbours.plan.context_weight or self.context_weight
        votes = pool(votes, prior, weight if with_context else 1e-6)
        return votes * ((prior.sum() if self.context else 1) / votes.sum())

    def _word(self, text: Analysis, target: Target, prior: Weights) -> str:
        """Whose classifier to ask, where a form may be of several lemmas or parts of speech."""
        words = target.candidates.words
        if len(set(words)) == 1:
            return words[0]
        tagged = f"{text.doc[target.tokens[0]].lemma_.lower()}.{text.task.tagged_pos(target)}"
        if tagged in words and not self.context:
            return tagged
        return words[0 if prior is None else int(prior.argmax())]

    def learn(self, examples: Iterable[LabelledTask]) -> None:
        if self.context and self.neighbours:
            examples = list(examples)
        # Whatever can fail comes before anything is kept.
        found = self.neighbours.collect(examples) if self.neighbours else {}
        if self.context:
            self.context.learn(examples)
        if self.neighbours:
            self.neighbours.add(found)

    def forget(self) -> None:
        if self.context:
            self.context.forget()
        if self.neighbours:
            self.neighbours.classifiers.clear()

    def sources(self) -> dict[str, str | None]:
        return self.context.sources() if self.context else {}

    def reopen(self) -> None:
        if self.context:
            self.context.reopen()

    def terms(self, task: Task, index: int) -> Terms:
        # With neighbours the score is a vote, in which the model's terms are only one voice.
        return self.context.terms(task, index) if self.context and not self.neighbours else {}

    def explain(self, task: Task) -> list[str]:
        lines = self.context.explain(task) if self.context else []
        if not (neighbours := self.neighbours):
            return lines
        [target], text = task.targets, neighbours.extractor.analyse(task)
        [[prior]] = (self.context or self.backoff).rank([task])
        word = self._word(text, target, prior)
        classifier, views = (
            neighbours.classifiers.get(word),
            neighbours.views(self.combination(word)),
        )
        if not classifier or not views:
            return [
                *lines,
                f"{word} has no examples",
                *(() if lines else self.backoff.explain(task)),
            ]
        [(order, shares)] = neighbours.search(classifier, [(text, target)], views)
        return lines + [
            f"{view.name}: {share:.2f} for {', '.join(classifier.gold[i])}: "
            f"{classifier.snippets[i]}"
            for view, examples, weights in zip(views, order, shares, strict=True)
            for i, share in zip(examples, weights, strict=True)
            if share
        ]

    def _parts(self) -> dict[str, Ranker | Neighbours]:
        parts = {CONTEXT: self.context, "neighbours": self.neighbours, "backoff": self.backoff}
        return {name: part for name, part in parts.items() if part}

    def dump(self) -> Files:
        return {
            path: data
            for name, part in self._parts().items()
            for path, data in nest(name, part.dump()).items()
        }

    def load(self, files: Files) -> None:
        for name, part in self._parts().items():
            own = unnest(name, files)
            # Neighbours that were saved without their examples start afresh.
            if part is not self.neighbours or "examples.json" in own or not own:
                part.load(own)
