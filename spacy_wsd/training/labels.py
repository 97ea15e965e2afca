"""Annotated `Doc`s as the encoder's training texts: which option of which target is right."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..inventory import Sense, WordNet
from ..inventory.forms import POS
from ..model.options import NO_SENSE_ROWS, TargetOptions, class_index
from ..model.pieces import Pieces, PieceSplitter
from ..spans import CLASSES, GOLD
from ..targets import Candidates, Finder, Target, words_of
from ..targets.words import CLOSED_CLASS, PREPOSITIONS

GUESSED = 0.5
"""The weight of a label that follows from a rule and that no person checked."""


class Choice(NamedTuple):
    """A target's options, as `TargetOptions` lists them, with the right answer."""

    tokens: tuple[int, ...]
    rows: np.ndarray
    classes: np.ndarray
    gold: np.ndarray
    """A distribution over the options."""
    same_lemma: np.ndarray
    """The options that remain when the right lemma and part of speech are given."""
    weight: float = 1.0
    temperature: float = 1.0
    """Above 1 for a teacher's distribution, so that its runners-up teach too."""


@dataclass
class Text:
    string: str
    pieces: Pieces
    choices: list[Choice] = field(default_factory=list)
    classes: list[tuple[tuple[int, ...], int]] = field(default_factory=list)
    """Tokens with their known class, whether or not their sense is known."""
    defines: int = -1
    """The synset of which the text is the definition."""


class Labeller:
    def __init__(self, wordnet: WordNet, piecer: PieceSplitter) -> None:
        self.wordnet = wordnet
        self.piecer = piecer
        self.finder = Finder(wordnet)
        self._known: dict[tuple[object, ...], Choice] = {}
        self._options: dict[tuple[object, ...], tuple[np.ndarray, np.ndarray]] = {}

    def start(self, doc: Doc) -> tuple[Text, list[str], list[Target]]:
        """A text with no labels yet, its words and its possible targets."""
        words = words_of(doc)
        return Text(doc.text, self.piecer(doc, words)), words, self.finder.propose(doc, words)

    def options(self, target: Target) -> tuple[np.ndarray, np.ndarray]:
        key = target.candidates.records, len(target.tokens) > 1
        if key not in self._options:
            self._options[key] = TargetOptions.of([target])[:2]
        return self._options[key]

    def add(self, text: Text, target: Target, right: Iterable[Sense] | str, weight: float) -> None:
        """Label a target with its senses, or with one of `NO_SENSE_ROWS`."""
        answer = right if isinstance(right, str) else tuple(sense.id for sense in right)
        phrase = len(target.tokens) > 1
        key = (target.candidates.records, phrase, answer)
        if key not in self._known:
            rows, classes = self.options(target)
            if isinstance(answer, str):
                gold, lemma = rows == NO_SENSE_ROWS[answer], np.zeros(len(rows), bool)
            else:
                senses = [self.wordnet[key] for key in answer]
                gold, lemma = np.isin(rows, [s.row for s in senses]), self.lemma(rows, senses[0])
            spread = (gold / gold.sum()).astype(np.float32)
            self._known[key] = Choice((), rows, classes, spread, lemma)
        choice = self._known[key]._replace(tokens=target.tokens, weight=weight)
        text.choices.append(choice)
        text.classes.append((target.tokens, int(choice.classes[choice.gold.argmax()])))

    def lemma(self, rows: np.ndarray, sense: Sense) -> np.ndarray:
        """Which rows belong to a sense's lemma and part of speech."""
        own = {other.row for other in self.wordnet.senses(sense.lemma, sense.pos)}
        return np.array([row in own for row in rows.tolist()])

    def annotated(self, doc: Doc) -> Text:
        """From gold spans and, where the corpus has them, the classes of its words."""
        text, words, targets = self.start(doc)
        gold: dict[int, list[Sense]] = {}
        extents: dict[int, tuple[int, ...]] = {}
        for span in doc.spans[GOLD]:
            gold.setdefault(span.start, []).append(self.wordnet[span.label_])
            extents[span.start] = tuple(range(span.start, span.end))
        units = {
            i: span for span in doc.spans.get(CLASSES, ()) for i in range(span.start, span.end)
        }
        pending = dict(gold)
        for target in targets:
            first = target.tokens[0]
            rows = target.candidates.rows
            right = [sense for sense in gold.get(first, ()) if sense.row in rows]
            # A split verb's gold span is the verb alone, so the target may be the longer one.
            if right and len(target.tokens) >= len(extents[first]) and first in pending:
                self.add(text, target, right, 1.0)
                del pending[first]
            elif not right and (name := self._class_of(target, words, units)):
                if name in NO_SENSE_ROWS:
                    self.add(text, target, name, 1.0)
                else:
                    index = class_index(name, phrase=len(target.tokens) > 1)
                    text.classes.append((target.tokens, index))
        for first, senses in pending.items():
            candidates = Candidates(self.wordnet.senses(senses[0].lemma, senses[0].pos))
            self.add(text, Target(extents[first], candidates), senses, 1.0)
        return text

    def _class_of(self, target: Target, words: list[str], units: dict[int, Span]) -> str | None:
        """What the corpus's own words say about a target that has no gold sense."""
        first, last = target.tokens[0], target.tokens[-1]
        if (unit := units.get(first)) is None or (end := units.get(last)) is None:
            return None
        label, phrase = unit.label_, len(target.tokens) > 1
        whole = (unit.start, unit.end) == (first, last + 1)
        if last - first >= len(target.tokens):
            # SemCor seldom joins a split verb, so only a plain preposition counts against one.
            after = words[last + 1] if last + 1 < len(words) else ""
            preposition = end.label_ == "function" and after.isalnum() and after not in PREPOSITIONS
            return "parts" if preposition or label != "v" else None
        if last >= unit.end:
            return "parts"
        if label == "name":
            # Annotators also marked as names some entities that WordNet has. Only where a
            # person's single name meets WordNet's is it safe to say that they are not the same.
            listed = [s for s in target.candidates if s.lemma[0].isupper()]
            if listed and (whole or phrase) and (phrase or any(map(_is_not_person, listed))):
                return None
            return "parts" if phrase else "name"
        if label == "other":
            idiom = len(unit) > 1 and words[unit.end - 1] == "to"
            if phrase or not (idiom or words[first] in CLOSED_CLASS):
                return None
            return "function"
        if label == "function":
            return "parts" if phrase else "function"
        return label if whole and label in POS else None

    def distant(self, doc: Doc, evidence: Iterable[tuple[Collection[int], float]]) -> Text:
        """From sets of synsets that the text is known or likely to use, each with a weight.

        A target takes the first set in which it has a candidate, if it has only one there.
        """
        text, words, targets = self.start(doc)
        taken: set[int] = set()
        targets.sort(key=lambda target: -len(target.tokens))
        for rows, weight in evidence:
            for target in targets:
                closed = len(target.tokens) == 1 and words[target.tokens[0]] in CLOSED_CLASS
                if not taken.isdisjoint(target.tokens) or (closed and weight < 1):
                    continue
                if right := [sense for sense in target.candidates if sense.row in rows]:
                    taken.update(target.tokens)
                    if len(right) == 1:
                        self.add(text, target, right, weight)
                        if weight == 1 and right[0].pos == "v":
                            self._rule_out_longer(text, target, targets)
        return text

    def _rule_out_longer(self, text: Text, verb: Target, targets: list[Target]) -> None:
        """A known use of `run` in `running for mayor` is evidence against the entry `run for`."""
        for target in targets:
            if target.tokens[0] == verb.tokens[0] and len(target.tokens) > len(verb.tokens):
                self.add(text, target, "parts", GUESSED)


def _is_not_person(sense: Sense) -> bool:
    return sense.supersense in ("noun.location", "noun.group", "noun.object")
