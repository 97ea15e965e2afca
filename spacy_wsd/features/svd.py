"""SVD of a feature-by-document matrix, M = U Σ Vᵀ. A vector t is projected to tᵀ U Σ⁻¹.

OMT decomposes one word's examples. It keeps only V and Σ: as U = M V Σ⁻¹, the projection is
(tᵀ M) V Σ⁻², and the examples' own projections are the rows of V. SMA decomposes one matrix of
plain text, and keeps U Σ⁻¹.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import MissingAssetError, WSDError
from ..inventory import WordNet
from ..storage import Files, pack_arrays, pack_lines, read_stored, unpack_arrays, unpack_lines
from ..targets.words import CLOSED_CLASS, plain_words

DEFAULT_SMA = "training/sma"
SMA_FILE = "sma.npz"
SMA_WORDS = 40_000

_EXACT_UP_TO = 1000


def decompose(documents: Any, p: int, *, converge: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """V and Σ, from a sparse matrix with a row per document. `p` is cut to the rank.

    Unless it must `converge`, a large matrix gets a quick randomised approximation.
    """
    if documents.shape[0] <= _EXACT_UP_TO:
        squares, v = np.linalg.eigh((documents @ documents.T).toarray().astype(float))
        v, sigma = v[:, ::-1], np.sqrt(squares[::-1].clip(min=0))
    elif converge and p < min(documents.shape):
        from scipy.sparse.linalg import svds

        v, sigma, _ = svds(documents, p, tol=1e-3, v0=np.ones(min(documents.shape)))
        v, sigma = v[:, ::-1], sigma[::-1]
    else:
        from sklearn.utils.extmath import randomized_svd

        v, sigma, _ = randomized_svd(documents, min(p, *documents.shape), n_iter=2, random_state=0)
    p = min(p, int((sigma > 1e-4 * sigma[0]).sum()))
    return v[:, :p], sigma[:p]


def project(dots: np.ndarray, v: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    """Vectors' projections, from their dot products with the documents."""
    return dots @ v / sigma**2


@lru_cache(maxsize=1 << 15)
def topic_word(wordnet: WordNet, word: str) -> str:
    """The most frequent lemma of a content word, found without a tagger; else nothing."""
    if word in CLOSED_CLASS or not word.isalpha():
        return ""
    senses = wordnet.inflected(word)
    return max(senses, key=lambda sense: sense.count).lemma.lower() if senses else word


class SMA:
    def __init__(self, files: Files) -> None:
        arrays = unpack_arrays(files[SMA_FILE])
        self._columns = {word: i for i, word in enumerate(unpack_lines(arrays["words"]))}
        self._projection = arrays["projection"]

    @property
    def files(self) -> Files:
        return _pack_sma(self._columns, self._projection)

    def __call__(self, wordnet: WordNet, words: Iterable[str]) -> np.ndarray:
        found = {self._columns.get(topic_word(wordnet, word), -1) for word in words} - {-1}
        return self._projection[sorted(found)].astype(np.float32).sum(0).astype(np.float16)


def fit_sma(
    wordnet: WordNet, paragraphs: Iterable[str], p: int, most_words: int = SMA_WORDS
) -> Files:
    """A paragraph is a document, and a word that it has weighs its inverse document frequency."""
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

    counter = CountVectorizer(
        analyzer=lambda text: filter(None, map(topic_word, repeat(wordnet), plain_words(text))),
        binary=True,
        min_df=2,
    )
    try:
        counts = counter.fit_transform(paragraphs)
    except ValueError as error:
        if isinstance(error, WSDError):
            raise
        raise WSDError("SMA needs more text: no content word is in two paragraphs.") from None
    # Not `max_features`: which of equally frequent words it keeps depends on the processor.
    kept = np.sort(np.argsort(-counts.getnnz(0), kind="stable")[:most_words])
    weighting = TfidfTransformer()
    documents = weighting.fit_transform(counts[:, kept])
    v, sigma = decompose(documents, p, converge=True)
    projection = documents.T @ v / sigma**2 * weighting.idf_[:, None]
    scaled = (projection / np.abs(projection).max()).astype(np.float16)
    return _pack_sma(counter.get_feature_names_out()[kept], scaled)


def _pack_sma(words: Iterable[str], projection: np.ndarray) -> Files:
    return {SMA_FILE: pack_arrays({"words": pack_lines(words), "projection": projection})}


def load_sma(folder: Path) -> SMA:
    if not folder.is_dir():
        raise MissingAssetError(
            f"The space `sma` needs a decomposition of plain text, and {folder} is missing. Run "
            "`python -m spacy_wsd project fit-sma TEXT_FOLDER -o OUTPUT`, and set `sma` to OUTPUT."
        )
    return SMA(read_stored(folder))
