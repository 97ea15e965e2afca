"""A tagged `Doc` as the plain lists that feature groups read."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ..errors import WSDError
from ..lazy import Lazy
from ..resources.domains import Domains
from ..targets import Target, Task
from .settings import FeatureSettings

CONTENT_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Analysis:
    """Its lists and positions skip white space, so line breaks do not change a feature."""

    def __init__(
        self, task: Task, sentences: int, domains: Lazy[Domains], settings: FeatureSettings
    ) -> None:
        self.task, self.doc, self.settings = task, task.doc, settings
        self._sentences, self._domains = sentences, domains
        self.tokens = [token for token in task.doc if task.words[token.i]]
        self.words = [word for word in task.words if word]
        self._positions = [0]
        for word in task.words:
            self._positions.append(self._positions[-1] + bool(word))
        self._bounds = [self._positions[i] for i in task.sentences]
        self._shared: dict[Any, Any] = {}

    @property
    def domains(self) -> Domains:
        return self._domains.get()

    @cached_property
    def lemmas(self) -> list[str]:
        self._require("LEMMA", "lemmas", "lemmatizer")
        return [token.lemma_.lower() for token in self.tokens]

    @cached_property
    def pos(self) -> list[str]:
        self._require("POS", "part-of-speech tags", "tagger")
        return [token.pos_ for token in self.tokens]

    @cached_property
    def tags(self) -> list[str]:
        """Fine tags where the `Doc` has them."""
        return [token.tag_ or pos for token, pos in zip(self.tokens, self.pos, strict=True)]

    def extent(self, target: Target) -> tuple[int, int]:
        """The positions of a target's first word and of the word after it."""
        return self._positions[target.tokens[0]], self._positions[target.tokens[-1]] + 1

    def sentence(self, target: Target, reach: int = 0) -> tuple[int, int]:
        """The positions of a target's sentence and of `reach` sentences on either side."""
        after = bisect_right(self._bounds, self._positions[target.tokens[0]])
        last = len(self._bounds) - 1
        return self._bounds[max(0, after - 1 - reach)], self._bounds[min(last, after + reach)]

    def context(self, target: Target) -> tuple[int, int]:
        return self.sentence(target, self._sentences)

    def shared(self, compute: Callable[..., Any], *arguments: Any) -> Any:
        """`compute(self, *arguments)`, once for all the targets that need it."""
        if (key := (compute, *arguments)) not in self._shared:
            self._shared[key] = compute(self, *arguments)
        return self._shared[key]

    def _require(self, attribute: str, what: str, component: str) -> None:
        if self.tokens and not self.doc.has_annotation(attribute):
            raise WSDError(
                f"These features need {what}, and the Doc has none. Put a {component} earlier in "
                "the pipeline: run `python -m spacy download en_core_web_sm`, and add the "
                'component to spacy.load("en_core_web_sm").'
            )
