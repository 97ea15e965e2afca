"""Word sense disambiguation for spaCy. `nlp.add_pipe("wsd_knn")` needs no import."""

from .display.html import render
from .errors import WSDError
from .inventory import Sense
from .pipeline import factories as _factories  # noqa: F401 (It registers the components.)
from .pipeline.expansion import expansions
from .pipeline.shortcut import disambiguate
from .pipeline.tables import to_records
from .rankers.base import Ranker
from .registry import wsd_features, wsd_rankers, wsd_spaces
from .spans import NO_SENSE

__all__ = [
    "NO_SENSE",
    "Ranker",
    "Sense",
    "WSDError",
    "disambiguate",
    "expansions",
    "render",
    "to_records",
    "wsd_features",
    "wsd_rankers",
    "wsd_spaces",
]
