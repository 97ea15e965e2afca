"""The numbers behind the features that the paper leaves open."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import WSDError


class FeatureSettings(NamedTuple):
    bigram_count: int = 5
    """How often a word's examples must have a bigram for it to be salient."""
    bigrams: int = 100
    """The most salient bigrams of a word."""
    domain_window: int = 30
    """The words on either side that count for the domains. The Gaussian's σ is half of it."""
    domain_threshold: float = 0.015
    """The least share of a context's relevance that makes a domain a feature."""


def read_settings(given: Mapping[str, Any] | None) -> FeatureSettings:
    defaults = FeatureSettings()._asdict()
    for name, value in (given or {}).items():
        if name not in defaults:
            raise WSDError(f"`feature_settings` has {', '.join(defaults)}, and no {name!r}.")
        if not isinstance(value, int | type(defaults[name])) or value < 0:
            kind = "whole number" if isinstance(defaults[name], int) else "number"
            raise WSDError(f"`{name}` is a {kind} from 0, not {value!r}.")
    return FeatureSettings(**given or {})
