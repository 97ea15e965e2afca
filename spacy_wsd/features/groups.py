"""The local, bag and domain features of UBC-ALM, and the weights that stacking adds."""

from functools import cache
from itertools import pairwise

import numpy as np

from ..registry import wsd_features
from ..targets import Target
from .analysis import CONTENT_POS, Analysis

BAG_WINDOW = 4
BIGRAM = "bigram="

_PATTERNS = ((-1, 0), (0, 1), (-2, 0), (-1, 1), (0, 2))


@wsd_features("local")
def local(text: Analysis, target: Target) -> list[str]:
    """Bigrams and trigrams of forms, lemmas and tags around the target, and its neighbours."""
    start, end = text.extent(target)
    low, high = text.sentence(target)
    names = []
    for kind, values in (("form", text.words), ("lemma", text.lemmas), ("tag", text.tags)):
        before = ["<s>", "<s>", *values[max(low, start - 2) : start]][-2:]
        after = [*values[end : min(high, end + 2)], "</s>", "</s>"][:2]
        five = [*before, "_".join(values[start:end]), *after]
        names += [f"{kind}[{a}:{b}]={' '.join(five[a + 2 : b + 3])}" for a, b in _PATTERNS]
        if kind != "tag":
            names += (f"{kind}[-1]={before[1]}", f"{kind}[1]={after[0]}")
    return names


@wsd_features("bag")
def bag(text: Analysis, target: Target) -> list[str]:
    """Content lemmas of the context and of a small window, and the context's bigrams.

    A word's classifier keeps only the bigrams that are salient among its examples.
    """
    start, end = text.extent(target)
    low, high = text.context(target)
    content, bigrams = text.shared(_content), text.shared(_bigrams)
    near = (
        content[max(low, start - BAG_WINDOW) : start] + content[end : min(high, end + BAG_WINDOW)]
    )
    return [
        *filter(None, content[low:start] + content[end:high]),
        *(f"near_{name}" for name in near if name),
        *filter(None, bigrams[low : high - 1]),
    ]


def _content(text: Analysis) -> list[str]:
    pairs = zip(text.lemmas, text.pos, strict=True)
    return [f"lemma={lemma}" if pos in CONTENT_POS else "" for lemma, pos in pairs]


def _bigrams(text: Analysis) -> list[str]:
    return [f"{BIGRAM}{a} {b}" if (a + b).isalnum() else "" for a, b in pairwise(text.words)]


@wsd_features("domain")
def domain(text: Analysis, target: Target) -> list[str]:
    """The most relevant domain of the context, and all that pass a threshold."""
    start, end = text.extent(target)
    window, threshold = text.settings.domain_window, text.settings.domain_threshold
    low, high = max(0, start - window), min(len(text.words), start + window + 1)
    weights = _gaussian(window)[low - start + window : high - start + window].copy()
    weights[start - low : end - low] = 0
    relevance = weights @ text.shared(_word_domains)[low:high]
    if not (total := relevance.sum()):
        return []
    names = text.domains.names
    above = (relevance > threshold * total).nonzero()[0].tolist()
    return [f"top={names[relevance.argmax()]}", *(f"domain={names[i]}" for i in above)]


@cache
def _gaussian(window: int) -> np.ndarray:
    return np.exp(-0.5 * np.linspace(-2, 2, 2 * window + 1) ** 2).astype(np.float32)


def _word_domains(text: Analysis) -> np.ndarray:
    of_word, wordnet = text.domains.of_word, text.task.inventory.wordnet
    pairs = zip(text.lemmas, map(CONTENT_POS.get, text.pos), strict=True)
    return np.array([of_word(wordnet, lemma if pos else "", pos) for lemma, pos in pairs])


@wsd_features("earlier")
def earlier(text: Analysis, target: Target) -> dict[str, float]:
    """The weight that each earlier component gave to each sense."""
    place = text.shared(_places)[target.tokens]
    return {
        f"{component}={sense.id}": weight
        for component, weights in text.task.earlier.items()
        if (own := weights[place]) is not None
        for sense, weight in zip(target.candidates, own.tolist(), strict=True)
        if weight >= 0.01
    }


def _places(text: Analysis) -> dict[tuple[int, ...], int]:
    return {target.tokens: i for i, target in enumerate(text.task.targets)}
