"""`model.json`: every number that shapes a model's answers."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..errors import FormatError

FORMAT = 2

GLOSSARY_WEIGHTS = {
    "example cosine": 9.0,
    "example words": 6.0,
    "example rival": -5.0,
    "example restates": 1.0,
    "example mismatch": -5.0,
    "example scarcity": 0.0,
    "example bias": -2.0,
    "definition cosine": 9.0,
    "definition words": 5.0,
    "definition rival": -5.0,
    "definition restates": 2.0,
    "definition mismatch": -4.0,
    "definition bias": -0.5,
    "several senses": 2.0,
    "abbreviated": -1.0,
    "multiword": 2.0,
    "unknown word": 2.0,
}
"""Those of `evidence/glossary.py`, about as they are fitted for the encoder of format 1."""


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
    """Taken from attention between the sentences of a window, if the graph has a bias."""

    scale: float = 16.0
    """What training multiplied the cosines by."""
    temperature: float = 1.0
    class_weight: float = 1.5
    """In use a class counts for more than in training, or rare nouns are still taken for verbs."""
    parts_weight: float = 0.0
    given_weight: float = 0.0
    name_threshold: float = 1.0
    """The probability of "name" above which it gains `name_weight`. Neither is fitted."""
    name_weight: float = 3.0
    entity_weight: float = 2.0
    discourse_weight: float = 1.0
    glossary_weights: dict[str, float] = field(default_factory=lambda: dict(GLOSSARY_WEIGHTS))
    abbreviation_logit: float = 6.0
    """Of the sense that a text's own definition of an abbreviation names."""

    bag_decay: float = 12.0
    """The distance in pieces over which a word's part in a use's bag falls by a factor of e."""
    bag_reach: int = 40
    use_shares: Sequence[float] = (1.0, 1.5, 0.5)
    """In the similarity of two uses: their hidden states, their bags and their queries."""
    example_offset: float = 0.7
    """The similarity at which an example doubles the odds of its sense."""
    example_steepness: float = 8.0
    example_floor: float = 0.02
    """An example lifts a sense that is less likely than this as if it were this likely."""

    word_threshold: float = 0.35
    """The probability that a word's senses need in all, for it to get one."""
    phrase_threshold: float = 0.65
    """The same for a multiword entry. A false one costs each of its words its sense."""
    glossary_threshold: float = 0.6
    refuses: bool = True
    """Whether it can tell that a glossary's term is used in none of its listed senses."""
    meaning_first: bool = False
    """Whether the answer is the best sense of the best meaning, rather than the best of all."""
    meaning_slope: float = 1.0
    meaning_bias: float = 0.0
    """With the slope: from the log odds of a meaning's senses in all to those of its score."""

    @property
    def weights(self) -> dict[str, float]:
        """What each kind of evidence is multiplied by, to give its term of a logit."""
        return {
            "senses": self.scale / self.temperature,
            "classes": self.class_weight / self.temperature,
            "parts": self.parts_weight,
            "lemma given": self.given_weight,
            "names": self.name_weight,
            "entities": self.entity_weight,
            "discourse": self.discourse_weight,
            **self.glossary_weights,
        }

    def to_json(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode() + b"\n"

    @staticmethod
    def from_json(data: bytes) -> "Settings":
        values = json.loads(data)
        version = values.pop("format", 1)
        if version not in (1, FORMAT):
            raise FormatError(f"The model has format {version}. Upgrade spacy-wsd.")
        try:
            return Settings(**(_from_format_1(values) if version == 1 else values))
        except TypeError as error:
            raise FormatError(f"The model's model.json does not fit: {error}.") from None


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
        "bag_decay": 12.0,
        "bag_reach": 40,
        "use_shares": (1.0, 1.5, 0.5),
        "example_offset": 0.58,
        "example_steepness": 8.0,
        "glossary_weights": dict(GLOSSARY_WEIGHTS),
        "glossary_threshold": 0.35,
        "refuses": False,
        **values,
    }
