"""Which spans of a `Doc` to disambiguate, with which candidates."""

from .finder import Finder
from .sentences import sentence_bounds, sentence_ends
from .target import Candidates, LabelledTask, Target, Task, Weights
from .words import words_of

__all__ = [
    "Candidates",
    "Finder",
    "LabelledTask",
    "Target",
    "Task",
    "Weights",
    "sentence_bounds",
    "sentence_ends",
    "words_of",
]
