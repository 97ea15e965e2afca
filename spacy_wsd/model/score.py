"""An option's logit as a sum of named terms. Ranking, `explain` and calibration all use it."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..inventory.base import Sense
from ..targets import Target, Task
from ..targets.words import CLOSED_CLASS
from .artifact import DIMENSIONS, Model
from .encoder import Encoded
from .evidence import (
    abbreviations,
    classes,
    discourse,
    entities,
    examples,
    given,
    glossary,
    names,
    parts,
    senses,
)
from .examples import ExampleStore
from .options import NO_SENSE_ROWS, TargetOptions
from .unlisted import widen
from .uses import Parts, use_vectors
from .vectors import unit

CHUNK = 512
"""Targets scored at once, which bounds the memory for a long text."""

RULED_OUT = -1000.0

_EVERY = slice(None)


class Scores:
    """The options of some targets, end to end, with the evidence for each so far."""

    def __init__(self, targets: Sequence[Target], weights: dict[str, float]) -> None:
        self.targets = targets
        """With their unlisted senses."""
        self.options = TargetOptions.of(targets)
        self.evidence: dict[str, np.ndarray] = {}
        self.logits = np.zeros(len(self.options.rows))
        self._weights = weights

    def add(self, name: str, values: np.ndarray | float, where: slice | int = _EVERY) -> None:
        if name not in self.evidence:
            self.evidence[name] = np.zeros(len(self.logits))
        self.evidence[name][where] += values
        self.logits[where] += self._weights.get(name, 0.0) * values

    def terms(self, place: int) -> dict[str, float]:
        """What each kind of evidence adds to one option's logit."""
        terms = {n: self._weights.get(n, 0.0) * own[place] for n, own in self.evidence.items()}
        return {name: float(value) for name, value in terms.items() if value}

    def probabilities(self) -> np.ndarray:
        return self.options.softmax(self.logits)


_UNWEIGHTED = dict.fromkeys(("none of these", "abbreviation", "examples", "ruled out"), 1.0)


class Scorer:
    """Scores one encoded text."""

    def __init__(self, model: Model, store: ExampleStore, task: Task, encoded: Encoded) -> None:
        self.model, self.store, self.task, self.encoded = model, store, task, encoded
        self._named = entities.named_tokens(task.doc)
        self._settled: dict[tuple[Sense, ...], np.ndarray] = {}

    def chunks(self) -> Iterator[Scores]:
        for start in range(0, len(self.task.targets), CHUNK):
            yield self._score(self.task.targets[start : start + CHUNK])

    def _score(self, listed: Sequence[Target]) -> Scores:
        model, encoded = self.model, self.encoded
        targets = [widen(self.task, target) for target in listed]
        scores = Scores(targets, model.settings.weights | _UNWEIGHTED)
        options = scores.options
        heads = encoded.pool(encoded.heads, [target.tokens for target in targets])
        vectors = senses.vectors(model, targets, options)
        in_table = np.ones(len(options.rows), bool)
        terms = [i for i, target in enumerate(targets) if target.candidates.custom]
        for i in terms:
            for at, sense in enumerate(targets[i].candidates, options.starts[i]):
                if sense.in_glossary:
                    # It has a row only if the model was adapted to it.
                    in_table[at] = model.row(sense) is not None
                    vectors[at] = model.vector(sense) if in_table[at] else 0

        def add(name: str, values: np.ndarray) -> None:
            scores.add(name, values * in_table)

        def table_logits() -> np.ndarray:
            return np.where(in_table, scores.logits, RULED_OUT)

        add("senses", cosines := senses.evidence(unit(heads[:, :DIMENSIONS]), vectors, options))
        add("parts", parts.evidence(options))
        if any(target.fixed for target in targets):
            add("lemma given", given.evidence(cosines, targets, options))
        add("classes", classes.evidence(heads[:, DIMENSIONS:], options))
        if self._named:
            add("entities", entities.evidence(self._named, targets, options))
        so_far = options.softmax(table_logits())
        likely = so_far > model.settings.name_threshold
        add("names", names.evidence(self.task.doc, likely, targets, options))
        add("discourse", discourse.evidence(so_far, options))
        if encoded.hidden is None:
            return scores

        taught = [i for i, target in enumerate(listed) if is_taught(self.store, target)]
        groups = [targets[i].tokens for i in taught]
        uses = use_vectors(model, encoded, self.task.words, groups) if taught else ()
        slices = options.slices()
        for i, use in zip(taught, uses, strict=True):
            own = slices[i]
            if targets[i].candidates.custom:
                self._add_glossary(scores, targets[i], own, use, vectors[own], in_table[own])
                self._rule_out_none(scores, listed[i], own)
            self._add_examples(scores, listed[i], own, use)
        return scores

    def _add_glossary(
        self,
        scores: Scores,
        target: Target,
        own: slice,
        use: np.ndarray,
        vectors: np.ndarray,
        in_table: np.ndarray,
    ) -> None:
        """The table's options, all together, are "none of these", which has the logit 0."""
        model, candidates = self.model, target.candidates.senses
        logits = scores.logits[own][in_table]
        total = np.logaddexp.reduce(logits)
        if logits.size:
            scores.add("none of these", -total * in_table, own)
        *places, counter = np.flatnonzero(~in_table).tolist()
        n_listed = sum(sense.in_glossary for sense in candidates) - 1
        any_sense = len(candidates) > len(places) + 1
        rivals = glossary.Rivals(vectors[in_table], np.exp(logits - total), any_sense)
        views = Parts.of(model, use)
        for place in (*places, counter):
            sense, at = candidates[place], own.start + place
            known = self.store.vectors(sense.id, self.task.ignore)
            if place == counter and known is None:
                scores.add("ruled out", RULED_OUT, at)
                continue
            found = glossary.of_sense(model, sense, known, views, rivals)
            for name, value in (found | glossary.of_term(sense.lemma, n_listed, rivals)).items():
                scores.add(name, value, at)
        # A glossary's senses come first among the candidates.
        listed = slice(own.start, own.start + n_listed)
        self._add_abbreviation(scores, target, candidates[:n_listed], listed)

    def _add_abbreviation(
        self, scores: Scores, target: Target, listed: tuple[Sense, ...], where: slice
    ) -> None:
        logits, lemma = scores.logits[where], listed[0].lemma
        if len(target.tokens) == 1 and (
            phrase := abbreviations.long_form(self.task.words, target.tokens[0], lemma)
        ):
            certain = self.model.settings.abbreviation_logit
            self._settled[listed] = abbreviations.settle(phrase, listed, logits, certain)
        if listed in self._settled:
            scores.add("abbreviation", self._settled[listed] - logits, where)

    def _rule_out_none(self, scores: Scores, target: Target, own: slice) -> None:
        """Where a term must get one of its senses. Even then "can" may be a function word."""
        task, first = self.task, target.tokens[0]
        # A sense with no definition and no example gives nothing to refuse a use by.
        blind = any(
            s.in_glossary
            and not (s.definition or s.id in self.store.by_label)
            and self.model.row(s) is None
            for s in target.candidates
        ) and all(place >= 0 for place, _ in self.store.labels(target.candidates))
        if task.closed or target.fixed or blind or not self.model.settings.refuses:
            out = np.arange(own.stop - own.start) >= len(target.candidates)
            if task.words[first] in CLOSED_CLASS and not task.doc[first].is_upper:
                out &= scores.options.rows[own] != NO_SENSE_ROWS["function"]
            scores.add("ruled out", RULED_OUT * out, own)

    def _add_examples(self, scores: Scores, target: Target, own: slice, use: np.ndarray) -> None:
        settings, logits = self.model.settings, scores.logits[own]
        kernels = np.zeros(len(logits))
        for place, label in self.store.labels(target.candidates):
            vectors = self.store.vectors(label, self.task.ignore)
            # The last option is one for "no sense", unless the lemma is given.
            if vectors is not None and not (place < 0 and target.fixed):
                similarities = np.einsum("ij,j->i", vectors, use)
                kernels[place] += examples.kernel(settings, similarities).sum()
        probabilities = np.exp(logits - np.logaddexp.reduce(logits))
        scores.add("examples", examples.term(settings, kernels, probabilities), own)


def is_taught(store: ExampleStore, target: Target) -> bool:
    """Whether a glossary or examples bear on a target, so that it needs the hidden states."""
    return target.candidates.custom or bool(store.labels(target.candidates))
