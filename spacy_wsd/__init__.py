"""Word sense disambiguation for spaCy. `nlp.add_pipe("wsd_knn")` needs no import."""

from .display.html import render
from .errors import WSDError
from .inventory import Sense
from .pipeline import factories as _factories  # noqa: F401 (It registers the components.)
from .pipeline.expansion import expansions
from .rankers.base import Ranker
from .registry import wsd_features, wsd_rankers, wsd_spaces

__all__ = [
    "Ranker",
    "Sense",
    "WSDError",
    "expansions",
    "render",
    "wsd_features",
    "wsd_rankers",
    "wsd_spaces",
]
