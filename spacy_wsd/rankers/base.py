"""`Ranker`: the one question that every method answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import WSDError
from ..storage import Files
from ..targets import LabelledTask, Task, Weights

Terms = dict[str, dict[str, float]]
"""For each option of a target, the named terms that add up to the logarithm of its score."""


class Policy(NamedTuple):
    """How the pipe turns a ranker's weights into answers."""

    word: float = 0.35
    """The weight that a word's senses need in all, if the ranker judges spans."""
    phrase: float = 0.65
    glossary: float = 0.35
    meaning_first: bool = False
    meaning_curve: tuple[float, float] = (1.0, 0.0)
    """A slope and a bias for the log odds of a meaning's weight, which give its score."""


class Ranker(ABC):
    """Given words in context and their candidate senses, how much weight does each get?"""

    judges_spans = False
    """Whether the weight that it holds back means "no sense". It then chooses the spans too."""

    learns = False
    """Whether it implements `learn`."""

    needs_tags = False
    """Whether it reads what a tagger, lemmatizer or parser has set."""

    batch_tokens = 256
    """How much text to rank at once. What a small batch allocates dies before a full collection."""

    components: Sequence[str] = ()
    """The earlier components whose weights it needs in `Task.earlier`."""

    @property
    def policy(self) -> Policy:
        return Policy()

    @abstractmethod
    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        """Weights for each target of each task."""

    def explain(self, task: Task) -> list[str]:
        """Lines of evidence about the task's only target."""
        return []

    def terms(self, task: Task, index: int) -> Terms:
        """For one target among all those of its text, if its scores are made of terms."""
        return {}

    def learn(self, examples: Iterable[LabelledTask]) -> None:
        raise WSDError(f"{type(self).__name__} does not learn from examples.")

    def forget(self) -> None:  # noqa: B027
        """Forget all that `learn` was given."""

    def sources(self) -> dict[str, str | None]:
        """The settings that name files which `dump` holds, and which a user may override."""
        return {}

    def reopen(self) -> None:  # noqa: B027
        """Read the `sources` again, in place of what `load` took back."""

    def dump(self) -> Files:
        """Everything that it needs besides its settings."""
        return {}

    def load(self, files: Files) -> None:  # noqa: B027
        """Take back what `dump` gave."""
