"""What the `context` space is told after training: examples, and a glossary's definitions."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..features.classes import SCALE
from ..features.encoder import DIMENSIONS, Encoded, Model, definition_text, unit
from ..inventory import Sense
from ..inventory.glossary import english
from ..storage import Files, pack_json, pack_tables, unpack_tables
from ..targets import Lesson, Target, Task, words_of
from ..targets.words import CLOSED_CLASS

VECTORS, SNIPPETS = "taught.npz", "taught.json"


class Taught:
    def concerns(self, target: Target) -> bool:
        return False

    def explain(self, *a):
        return []

    def dump(self):
        return {}

    def load(self, files):
        pass
