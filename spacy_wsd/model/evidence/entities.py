"""`entities`: 1 for "name", and for the senses that are names, where a tagger found an entity."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...targets import Target
from ..options import TargetOptions
from .names import name_options

NAMED = frozenset("PERSON PER ORG PRODUCT GPE LOC FAC EVENT WORK_OF_ART".split())
"""The kinds of entity that are names, as dates and amounts are not."""


def named_tokens(doc: Doc) -> set[int]:
    entities = (entity for entity in doc.ents if entity.label_ in NAMED)
    return {token.i for entity in entities for token in entity if not token.is_lower}


def evidence(named: set[int], targets: Sequence[Target], options: TargetOptions) -> np.ndarray:
    chosen = np.array([target.tokens[0] in named for target in targets])
    return name_options(chosen[options.owners], targets, options)
