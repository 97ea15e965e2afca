"""The settings of a training run, read from a config such as `configs/train_encoder.cfg`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import srsly
from spacy.util import load_config

from ..errors import WSDError


@dataclass(frozen=True, kw_only=True)
class Recipe:
    encoder: str
    frozen_layers: int
    gloss_encoder: str
    gloss_prefix: str
    epochs: int
    batch_rows: int
    encoder_rate: float
    head_rate: float
    seed: int
    shares: dict[str, float]
    """The part of each source of texts that an epoch sees."""
    widths: list[list[int]] = field(default_factory=list)
    """The attention heads and feed-forward units that each layer keeps. By default, all."""
    paths: dict[str, Any]

    @staticmethod
    def read(path: Path, settings: Iterable[str] = ()) -> "Recipe":
        """Each setting, such as `recipe.epochs=2`, overrides the file's."""
        pairs = (setting.partition("=") for setting in settings)
        overrides = {name: srsly.yaml_loads(value) for name, _, value in pairs}
        config = load_config(path, overrides=overrides, interpolate=True)
        try:
            return Recipe(**config["recipe"], paths=dict(config["paths"]))
        except (KeyError, TypeError) as error:
            raise WSDError(f"{path} is not a training recipe: {error}") from None

    def path(self, name: str) -> Path:
        return Path(self.paths[name])
