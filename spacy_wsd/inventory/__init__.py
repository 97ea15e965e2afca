"""Which senses exist."""

from .base import Inventory, Sense
from .wordnet import WordNet, load_wordnet

__all__ = ["Inventory", "Sense", "WordNet", "load_wordnet"]
