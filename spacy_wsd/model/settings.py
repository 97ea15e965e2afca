"""`model.json`: every number that shapes a model's answers."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from ..errors import FormatError

FORMAT = 2


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are where calibration starts. A stored model states every value."""

    encoder: str
    """The name of the pretrained encoder that it was made from."""
    heads: int
    hidden: int
    inventory: str = "wordnet-3.0"
    """Whose synsets the first rows of the sense table are, in its order."""
    window: int = 126
    """The most pieces that the encoder reads at once, besides a start and an end marker."""
    sentence_gap: float = 0.0
    """Taken from attention between the sentences of a one-window text, if the graph has a bias."""

    scale: float = 16.0
    """What training multiplied the cosines by."""
    temperature: float = 1.0
    class_weight: float = 1.5
    """In use a class counts for more than in training, or rare nouns are still taken for verbs."""
    discourse_weight: float = 1.0
    """The most that a sense's logit gains because other targets have that sense."""

    word_threshold: float = 0.35
    """The probability that a word's senses need in all, for it to get one."""
    phrase_threshold: float = 0.65
    """The same for a multiword entry. A false one costs each of its words its sense."""

    bag_decay: float = 12.0
    bag_weight: float = 18.0
    example_offset: float = 0.58
    example_steepness: float = 8.0
    example_mean_weight: float = 20.0
    glossary_bonus: float = 2.0

    def to_json(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode() + b"\n"

    @staticmethod
    def from_json(data: bytes) -> "Settings":
        values = json.loads(data)
        version = values.pop("format", 1)
        if version not in (1, FORMAT):
            raise FormatError(f"The model has format {version}. Upgrade spacy-wsd.")
        return Settings(**(_from_format_1(values) if version == 1 else values))


def _from_format_1(values: dict[str, Any]) -> dict[str, Any]:
    """Format 1 stated four values, and left the others to the code of release 0.2."""
    return {
        "inventory": "wordnet-3.0",
        "window": 126,
        "sentence_gap": 2.5,
        "scale": 16.0,
        "class_weight": 1.5,
        "discourse_weight": 1.0,
        "word_threshold": 0.35,
        "phrase_threshold": 0.65,
        **values,
    }
