"""The settings of a training run, read from a config such as `configs/train_default.cfg`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import srsly
from spacy.util import load_config

from ..errors import WSDError


@dataclass(frozen=True, kw_only=True)
class Recipe:
    start: str | None = None
    """The exported model to go on from: null for the bundled one, a name or a folder."""
    encoder: str | None = None
    """A public BERT or RoBERTa, or its folder, to take the place of that model's encoder."""
    layers: list[int] = field(default_factory=list)
    """The encoder's layers to keep, counted from 1. By default, all."""
    units: int | None = None
    """The most feed-forward units to keep in a layer. By default, all."""
    frozen_share: float = 0.0
    """The part of the layers, from the lowest, that stay as they are. It saves time on a CPU."""
    taps: list[list[int]] = field(default_factory=list)
    """With these the encoder is frozen, and new layers read the mean of each group of its own."""
    head_layers: int = 0
    head_width: int = 0
    window: int | None = None
    """In pieces. By default that of the model to go on from."""

    sentence_gap: float | None = None
    """By default that model's too. It is applied in use, and not in training."""

    own_dimensions: int | None = None
    """The width of a new sense table. By default the run goes on from the model's."""
    train_table: bool = True
    train_embeddings: bool = False
    residual_dropout: float = 0.0
    """How often a sense is known by its gloss alone, as those with no label always are."""

    passes: dict[str, float]
    """How many times each source of texts is read."""
    early: list[str] = field(default_factory=list)
    """The sources that fade out, so that the others have the last word."""
    batch_pieces: int
    encoder_rate: float
    head_rate: float
    row_epsilon: float = 1e-8
    """Adam's, for the table and the embeddings. A larger one lets a slight gradient move little."""
    dropout: float = 0.1
    masked_words: float = 0.04
    joined_texts: float = 0.0
    """The share of short texts that are read in one window with an unrelated neighbour."""
    paired_texts: float = 0.0
    """The share of one-word examples that are read beside another use of the same word."""

    kept_share: float = 0.0
    """The share of the starting weights in the result. After a short run, a mean is best."""

    label_weight: float = 1.0
    teacher_weight: float = 1.0
    teacher_temperature: float = 2.0
    episode_weight: float = 0.0
    seed: int = 0
    paths: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def read(path: Path, settings: Iterable[str] = ()) -> "Recipe":
        config = read_config(path, settings)
        try:
            return Recipe(**config["recipe"], paths=dict(config["paths"]))
        except (KeyError, TypeError) as error:
            raise WSDError(f"{path} is not a training recipe: {error}") from None

    def path(self, name: str) -> Path:
        return Path(self.paths[name])


def read_config(path: Path, settings: Iterable[str] = ()) -> dict[str, Any]:
    """Each setting, such as `recipe.seed=2`, overrides the file's."""
    pairs = (setting.partition("=") for setting in settings)
    overrides = {name: srsly.yaml_loads(value) for name, _, value in pairs}
    return load_config(path, overrides=overrides, interpolate=True)
