"""`Ranker`: the one question that every method answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from ..errors import WSDError
from ..storage import Files
from ..targets import LabelledTask, Task, Weights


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

    @abstractmethod
    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        """Weights for each target of each task."""

    def explain(self, task: Task) -> list[str]:
        """Lines of evidence about the task's only target."""
        return []

    def learn(self, examples: Iterable[LabelledTask]) -> None:
        raise WSDError(f"{type(self).__name__} does not learn from examples.")

    def dump(self) -> Files:
        """Everything that it needs besides its settings."""
        return {}

    def load(self, files: Files) -> None:  # noqa: B027
        """Take back what `dump` gave."""
