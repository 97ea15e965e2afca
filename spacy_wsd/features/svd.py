"""SVD of a feature-by-document matrix, M = U Σ Vᵀ. A vector t is projected to tᵀ U Σ⁻¹.

OMT decomposes one word's examples. It keeps only V and Σ: as U = M V Σ⁻¹, the projection is
(tᵀ M) V Σ⁻², and the examples' own projections are the rows of V. SMA decomposes one matrix of
plain text, and keeps U Σ⁻¹.
"""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import MissingAssetError, WSDError
from ..inventory import load_wordnet
from ..storage import Files, pack_arrays, pack_lines, read_stored, unpack_arrays, unpack_lines
from ..targets.words import CLOSED_CLASS, plain_words

DEFAULT_SMA = "training/sma"
SMA_FILE = "sma.npz"
SMA_WORDS = 40_000

_EXACT_UP_TO = 1000


def decompose(documents: Any, p: int) -> tuple[np.ndarray, np.ndarray]:
    """V and Σ, from a sparse matrix with a row per document. `p` is cut to the rank."""
    if documents.shape[0] <= _EXACT_UP_TO:
        squares, v = np.linalg.eigh((documents @ documents.T).toarray().astype(float))
        v, sigma = v[:, ::-1], np.sqrt(squares[::-1].clip(min=0))
    else:
        from sklearn.utils.extmath import randomized_svd

        v, sigma, _ = randomized_svd(documents, min(p, *documents.shape), n_iter=2, random_state=0)
    p = min(p, int((sigma > 1e-4 * sigma[0]).sum()))
    return v[:, :p], sigma[:p]


def project(dots: np.ndarray, v: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    """Vectors' projections, from their dot products with the documents."""
    return dots @ v / sigma**2


@lru_cache(maxsize=1 << 17)
def topic_word(word: str) -> str:
    """The most frequent lemma of a content word, found without a tagger; else nothing."""
    if word in CLOSED_CLASS or not word.isalpha():
        return ""
    senses = load_wordnet().inflected(word)
    return max(senses, key=lambda sense: sense.count).lemma.lower() if senses else word


class SMA:
    def __init__(self, files: Files) -> None:
        self.files = files
        arrays = unpack_arrays(files[SMA_FILE])
        self._columns = {word: i for i, word in enumerate(unpack_lines(arrays["words"]))}
        self._projection = arrays["projection"].astype(np.float32)

    def __call__(self, words: Iterable[str]) -> np.ndarray:
        found = {self._columns.get(word, -1) for word in map(topic_word, words)} - {-1}
        return self._projection[sorted(found)].sum(0).astype(np.float16)


def fit_sma(paragraphs: Iterable[str], p: int) -> Files:
    """A paragraph is a document, and a word that it has weighs its inverse document frequency."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    counter = TfidfVectorizer(
        analyzer=lambda text: filter(None, map(topic_word, plain_words(text))),
        binary=True,
        min_df=2,
        max_features=SMA_WORDS,
        dtype=np.float32,
    )
    try:
        documents = counter.fit_transform(paragraphs)
    except ValueError as error:
        if isinstance(error, WSDError):
            raise
        raise WSDError("SMA needs more text: no content word is in two paragraphs.") from None
    v, sigma = decompose(documents, p)
    projection = documents.T @ v / sigma**2 * counter.idf_[:, None]
    scaled = (projection / np.abs(projection).max()).astype(np.float16)
    words = pack_lines(counter.get_feature_names_out())
    return {SMA_FILE: pack_arrays({"words": words, "projection": scaled})}


def load_sma(folder: Path) -> SMA:
    if not folder.is_dir():
        raise MissingAssetError(
            f"The space `sma` needs a decomposition of plain text, and {folder} is missing. Run "
            "`python -m spacy_wsd project fit-sma TEXT_FOLDER -o OUTPUT`, and set `sma` to OUTPUT."
        )
    return SMA(read_stored(folder))
