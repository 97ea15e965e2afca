"""The registries through which configs name rankers, feature groups and spaces."""

from typing import Any

import catalogue
from spacy.util import registry

from .errors import WSDError

wsd_rankers = catalogue.create("spacy", "wsd_rankers", entry_points=True)
wsd_features = catalogue.create("spacy", "wsd_features", entry_points=True)
wsd_spaces = catalogue.create("spacy", "wsd_spaces", entry_points=True)

# spaCy resolves `@wsd_rankers` in a config by this attribute.
for _registry in (wsd_rankers, wsd_features, wsd_spaces):
    setattr(registry, _registry.namespace[-1], _registry)


def look_up(source: catalogue.Registry, name: str) -> Any:
    if name not in source:
        known = ", ".join(sorted(source.get_all()))
        raise WSDError(
            f"{name!r} is not in the registry {source.namespace[-1]}, which has {known}."
        )
    return source.get(name)
