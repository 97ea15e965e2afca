"""Annotated `Doc`s as the encoder's training texts: which option of which target is right."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from spacy.tokens import Doc, Span

from ..inventory import Sense
from ..inventory.forms import POS
from ..labelling.store import FUNCTION, MISSING, NAME, Answers
from ..model.options import NO_SENSE_ROWS, class_index
from ..model.pieces import cases_and_ends
from ..spans import CLASSES, GOLD
from ..targets import Candidates, Finder, Target, words_of
from ..targets.words import CLOSED_CLASS, PREPOSITIONS

GUESSED = 0.5
"""The weight of a label that follows from a rule, and that nobody read."""

PARTS = "parts"


class Text:
    """A `Doc`'s words and all its possible targets, some of them with labels."""

    def __init__(self, doc: Doc, finder: Finder) -> None:
        self.doc, self.inventory = doc, finder.inventory
        self.words = words_of(doc)
        self.cases, self.ends = cases_and_ends(doc, self.words)
        self.targets = finder.propose(doc, self.words)
        self.answers: dict[int, tuple[list[int], float]] = {}
        """By a target's place: its right options, as `TargetOptions` lists them, and a weight."""
        self.classes: dict[int, int] = {}
        """The classes of targets whose senses are not known."""
        self.defines: Sense | None = None

    def label(self, place: int, right: Sequence[Sense] | str, weight: float = 1.0) -> None:
        """With senses, the best first, or with one of `NO_SENSE_ROWS`."""
        concepts = [sense.concept for sense in self.targets[place].candidates]
        if isinstance(right, str):
            options = [len(concepts) + (right == NAME)]
        else:
            options = [concepts.index(sense.concept) for sense in right]
        self.answers[place] = options, weight

    def with_gold(self) -> "Text":
        """Labelled by its gold spans and, where the corpus has them, the classes of its words."""
        gold: dict[int, list[Sense]] = {}
        extents: dict[int, tuple[int, ...]] = {}
        for span in self.doc.spans[GOLD]:
            gold.setdefault(span.start, []).append(self.inventory[span.label_])
            extents[span.start] = tuple(range(span.start, span.end))
        units = {
            i: span for span in self.doc.spans.get(CLASSES, ()) for i in range(span.start, span.end)
        }
        pending = dict(gold)
        for place, target in enumerate(self.targets):
            first = target.tokens[0]
            right = _offered(target, gold.get(first, ()))
            # A split verb's gold span is the verb alone, so the target may be the longer one.
            if right and len(target.tokens) >= len(extents[first]) and first in pending:
                self.label(place, right)
                del pending[first]
            elif not right and (name := _class_of(target, self.words, units)):
                if name in NO_SENSE_ROWS:
                    self.label(place, name)
                else:
                    self.classes[place] = class_index(name, phrase=len(target.tokens) > 1)
        for first, senses in pending.items():
            candidates = Candidates(self.inventory.senses(senses[0].lemma, senses[0].pos))
            self.targets.append(Target(extents[first], candidates))
            self.label(len(self.targets) - 1, _offered(self.targets[-1], senses))
        return self

    def with_answers(self, answers: Answers, *, against_longer: bool = True) -> "Text":
        """Labelled by answers about single words, which also speak against the longer entries."""
        covering = defaultdict(list)
        for place, target in enumerate(self.targets) if answers else ():
            for i in target.tokens:
                covering[self.doc[i].idx].append(place)
        for (start, _), answer in answers.items():
            places = sorted(covering[start], key=lambda place: len(self.targets[place].tokens))
            if (size := self._answer(places, answer)) is not None and against_longer:
                for place in places:
                    if len(self.targets[place].tokens) > size:
                        self.label(place, PARTS)
        return self

    def _answer(self, places: list[int], answer: Sequence[str]) -> int | None:
        """Label the one of these targets that an answer is about, and give its length."""
        if answer[0] in (NAME, FUNCTION, MISSING):
            if places and len(self.targets[places[0]].tokens) == 1:
                # A meaning that the inventory lacks is, like a name, content with no sense here.
                kind = FUNCTION if answer[0] == FUNCTION else NAME
                self.label(places[0], kind, GUESSED if answer[0] == MISSING else 1.0)
            return 1
        senses = list(filter(None, map(self.inventory.get, answer)))
        fits = [place for place in places if _offered(self.targets[place], senses[:1])]
        if not fits:
            return None
        # A word and a longer entry may share a synset.
        place = min(fits, key=lambda place: senses[0] not in self.targets[place].candidates.senses)
        self.label(place, _offered(self.targets[place], senses))
        return len(self.targets[place].tokens)

    def with_synsets(self, evidence: Iterable[tuple[Collection[int | str], float]]) -> "Text":
        """Labelled by sets of concepts that the text is known or likely to use, with weights.

        A target takes the first set in which it has a candidate, if it has only one there.
        """
        taken: set[int] = set()
        ordered = sorted(enumerate(self.targets), key=lambda pair: -len(pair[1].tokens))
        for concepts, weight in evidence:
            for place, (tokens, candidates, _) in ordered:
                closed = len(tokens) == 1 and self.words[tokens[0]] in CLOSED_CLASS
                if not taken.isdisjoint(tokens) or (closed and weight < 1):
                    continue
                if right := [sense for sense in candidates if sense.concept in concepts]:
                    taken.update(tokens)
                    if len(right) == 1:
                        self.label(place, right, weight)
                        if weight == 1 and right[0].pos == "v":
                            self._rule_out_longer(tokens)
        return self

    def _rule_out_longer(self, verb: tuple[int, ...]) -> None:
        """A known use of `run` in `running for mayor` is evidence against the entry `run for`."""
        for place, target in enumerate(self.targets):
            if target.tokens[0] == verb[0] and len(target.tokens) > len(verb):
                self.label(place, PARTS, GUESSED)


def _offered(target: Target, senses: Iterable[Sense]) -> list[Sense]:
    return [s for s in senses if any(s.concept == own.concept for own in target.candidates)]


def _class_of(target: Target, words: list[str], units: dict[int, Span]) -> str | None:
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


def _is_not_person(sense: Sense) -> bool:
    return sense.supersense in ("noun.location", "noun.group", "noun.object")
