"""Spelling: from a word as it was typed to the form that it is listed under."""

import re
import unicodedata

POS = "nvar"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚ʼ`´′", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑−", "-")
)
_INVISIBLE = {"Mn", "Cf", "Cc"}
_UNUSUAL = re.compile(r"[^ -~]")
_JOINTS = re.compile(r"[\s-]+|(?<=\w)(?='s\b)|(?<=s)(?='(?:\s|$))")


def fold(text: str) -> str:
    """Lower case, without accents, ligatures, typographic quotes or invisible characters."""
    if text.isascii() and text.isalnum():
        return text.lower()
    text = unicodedata.normalize("NFKD", " ".join(text.split()).translate(_TYPOGRAPHY))
    return _UNUSUAL.sub(_visible, text).replace("''", '"').strip().lower()


def _visible(match: re.Match[str]) -> str:
    return "" if unicodedata.category(match[0]) in _INVISIBLE else match[0]


def form_of(text: str) -> str:
    """The look-up form: folded words with one space between, so `Hot-dog` meets `hot_dog`."""
    folded = fold(text.replace("_", " "))
    return folded if folded.isalnum() else " ".join(filter(None, _JOINTS.split(folded)))
