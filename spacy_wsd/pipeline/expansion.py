"""Query expansion: the synonyms that a search for a word's meaning can safely add."""

from collections import Counter
from functools import lru_cache

from spacy.tokens import Token

from ..inventory import Inventory, Sense, load_wordnet
from ..inventory.forms import form_of
from ..targets.words import CLOSED_CLASS
from . import attributes

SURE = 0.7
"""The least `meaning_score` of a word that is expanded."""
USUAL = 0.6
"""The least share of a synonym's own uses that have this meaning."""


def expansions(token: Token, *, threshold: float = SURE) -> list[str]:
    """The synonyms that usually mean what this word means here, best first; none in doubt."""
    sense = attributes.sense(token)
    if sense is None or (attributes.meaning_score(token) or 0.0) < threshold:
        return []
    typed = form_of(" ".join(own.text for own in attributes.sense_tokens(token)))
    return [word for word in _usual_synonyms(sense) if form_of(word) != typed]


@lru_cache(maxsize=1 << 12)
def _usual_synonyms(sense: Sense) -> tuple[str, ...]:
    """A search ignores case, so a symbol such as `In` or `He` would match every text."""
    wordnet = load_wordnet(modern=True)
    words = [w for w in sense.synonyms if len(w) > 1 and form_of(w) not in CLOSED_CLASS]
    uses = {word: _uses(word, sense, wordnet) for word in words}
    usual = [word for word, (own, total) in uses.items() if own and own >= USUAL * total]
    # A word finds more the commoner it is in this meaning, and errs less the larger its share.
    return tuple(sorted(usual, key=lambda word: -(uses[word][0] ** 2) / uses[word][1]))


def _uses(word: str, sense: Sense, wordnet: Inventory) -> tuple[float, float]:
    """How often a word has the sense's meaning, and any meaning, in any part of speech.

    These are WordNet's tag counts. Most of them are zero, so the k-th meaning of a part of
    speech gets 1/k² of a use besides, and half that in another part of speech than the sense's.
    """
    # Only the synsets of this word's meaning count: the synonym's own meaning may be far wider.
    wanted = {own.synset for own in wordnet.senses_of_meaning(sense)} | {sense.synset}
    ranks: Counter[str | None] = Counter()
    met: set[str] = set()
    fitting = total = 0.0
    for own in wordnet.inflected(word):
        uses = float(own.count)
        if own.meaning not in met:
            met.add(own.meaning)
            ranks[own.pos] += 1
            uses += (1 if own.pos == sense.pos else 0.5) / ranks[own.pos] ** 2
        fitting, total = fitting + uses * (own.synset in wanted), total + uses
    return fitting, total
