"""The steps of calibration, in order."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc

from ...inventory import load_wordnet
from ...model.artifact import SETTINGS, Model, load_model
from ...model.settings import Settings
from ...storage import read_stored, write_folder
from ...targets import Finder
from . import corrections, episodes, glossaries, senses, texts


def calibrate(
    model: Model, docs: Iterable[Doc], fit_on: Sequence[Path] = (), held_out: Sequence[Path] = ()
) -> tuple[Settings, dict[str, float]]:
    """New settings for a model, and figures measured with them.

    `docs` have gold spans in the bundled senses, and entities if their weight is to be fitted.
    Without glossaries to `fit_on`, the weights for glossaries stay as they are.
    """
    model, wordnet = copy(model), load_wordnet(modern=True)
    gold = texts.read(model, docs, Finder.of(wordnet))
    # The term for names is a price and not a probability, so the others are fitted without it.
    name_weight, model.settings = model.settings.name_weight, replace(model.settings, name_weight=0)
    # The evidence of discourse depends on the other weights, so they are fitted twice.
    for _ in range(2):
        model.settings = senses.fit_terms(model, gold)
    settings, figures = senses.fit_answers(model, gold)
    model.settings = replace(settings, name_weight=name_weight)

    words = corrections.uses_by_word(model, gold)
    model.settings = corrections.fit(model.settings, words)
    figures["right answers that one correction spoils"] = corrections.spoiled(model.settings, words)

    terms = {"fitted glossaries": fit_on, "held-out glossaries": held_out}
    sets = {
        name: [term for path in paths for term in episodes.read_terms(model, path)]
        for name, paths in terms.items()
    }
    if fitted := sets["fitted glossaries"]:
        sets["gold text as a glossary"] = natural = episodes.terms_of(model, gold)[
            : len(fitted) // 2
        ]
        model.settings = replace(model.settings, refuses=True)
        model.settings = glossaries.fit(model, fitted + natural, wordnet)
    for name, own in sets.items():
        measured = glossaries.measure(model, own, wordnet) if own else {}
        figures |= {f"{name}, {what}": value for what, value in measured.items()}
    return model.settings, {name: round(float(value), 4) for name, value in figures.items()}


def calibrate_folder(
    folder: Path,
    docs: Iterable[Doc],
    fit_on: Sequence[Path] = (),
    held_out: Sequence[Path] = (),
    *,
    base: str | None = None,
) -> dict[str, float]:
    """Rewrite a folder's `model.json`. The model `base` has the files that an overlay lacks."""
    files = read_stored(folder)
    model = Model((load_model(base).files if base else {}) | files)
    settings, figures = calibrate(model, docs, fit_on, held_out)
    write_folder(folder, files | {SETTINGS: settings.to_json()})
    return figures
