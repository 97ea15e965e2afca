"""Compiling the bundled inventory, or the parts of it whose sources have changed."""

from pathlib import Path

from ..storage import Files
from ..textfiles import read_fields
from .compile import compile_wordnet
from .meaning_files import compile_meanings
from .oewn import compile_oewn
from .sense_files import Report, compile_senses
from .wordnet import ARRAYS, LAYERS, MEANINGS, WordNet


def compile_bundle(
    bundled: Files, corpus: Path, report: Report, wordnet: Path | None, oewn: Path | None
) -> Files:
    """The senses and meanings of `corpus`, over the two wordnets: as given, or as `bundled`."""
    files = {name: bundled[name] for name in (ARRAYS, "LICENSE")}
    if wordnet:
        files = compile_wordnet(wordnet)
    name = LAYERS["oewn"]
    if oewn:
        listed = corpus / "restated.tsv"
        restated = {new: old for new, old in read_fields(listed)} if listed.exists() else {}
        files[name] = compile_oewn(oewn, WordNet.load(files), restated)
    elif files[ARRAYS] == bundled[ARRAYS] and name in bundled:
        # A layer fits only the arrays that it was compiled over.
        files[name] = bundled[name]
    files[LAYERS["spacy-wsd"]] = compile_senses(corpus / "senses", WordNet.load(files), report)
    files[MEANINGS] = compile_meanings(corpus / "meanings", WordNet.load(files), report)
    return files
