"""Every word and multiword entry of an inventory that a text might be using."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..inventory import Inventory, Sense, load_wordnet
from ..inventory.forms import form_of
from ..spans import TARGETS
from .target import Candidates, Target
from .words import ARTICLES, CLOSED_CLASS, PARTICLES, POSSESSIVES, PREPOSITIONS

MAX_OBJECT = 4
"""The most tokens between a verb and its particle."""

_CACHE = 1 << 14
_LABEL = re.compile(r"(.+)\.([nvars])")
_NOTHING: frozenset[str] = frozenset()


class _Entry(NamedTuple):
    candidates: Candidates | None
    uncapitalised: Candidates | None
    """Without a glossary's abbreviations that spell an ordinary word, as `IT` does."""
    followers: frozenset[str]
    """The base forms that may come next in a longer entry."""
    openers: tuple[str, ...]
    """The base forms of the first word, to compare with another entry's followers."""
    particles: frozenset[str]


def _candidates(senses: list[Sense]) -> Candidates | None:
    return Candidates(senses) if senses else None


def _is_ordinary(form: str) -> bool:
    return form in CLOSED_CLASS or any(s.lemma.islower() for s in load_wordnet().inflected(form))


class Finder:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._entry = lru_cache(_CACHE)(self._look_up)
        self.lemma = lru_cache(_CACHE)(self._look_up_lemma)
        self._particle_verb = lru_cache(_CACHE)(self._look_up_particle_verb)

    def __reduce__(self) -> tuple[Any, ...]:
        return Finder.of, (self.inventory,)

    @staticmethod
    @lru_cache(maxsize=4)
    def of(inventory: Inventory) -> "Finder":
        """One for all the components on an inventory, so that each word is looked up once."""
        return Finder(inventory)

    def find(self, doc: Doc, words: list[str]) -> list[Target]:
        """The possible targets of a `Doc`, within the caller's spans if it has any."""
        if TARGETS in doc.spans:
            return self._given(doc, words, doc.spans[TARGETS])
        return self.propose(doc, words)

    def propose(self, doc: Doc, words: list[str], within: range | None = None) -> list[Target]:
        """All possible targets, by first token. Multiword entries overlap their parts."""
        within = range(len(words)) if within is None else within
        targets = []
        for i in within:
            if not words[i]:
                continue
            entry = self._entry(words[i])
            candidates = entry.candidates
            if candidates is not entry.uncapitalised and not doc[i].text[:2].isupper():
                candidates = entry.uncapitalised
            if candidates is not None:
                targets.append(Target((i,), candidates))
            if i + 1 < within.stop and (entry.followers or words[i + 1] == "-"):
                targets += self._phrases(doc, words, i, within.stop)
                if entry.particles:
                    targets += self._split_verbs(words, i, within.stop)
        return targets

    def _given(self, doc: Doc, words: list[str], spans: Iterable[Span]) -> list[Target]:
        targets: dict[tuple[int, ...], Target] = {}
        for span in spans:
            if not (tokens := tuple(i for i in range(span.start, span.end) if words[i])):
                continue
            if label := _LABEL.fullmatch(span.label_):
                if (candidates := self.lemma(*label.groups())) is not None:
                    targets[tokens] = Target(tokens, candidates, fixed=True)
                continue
            inside = self.propose(doc, words, range(span.start, span.end))
            for target in [t for t in inside if t.tokens == tokens] or inside:
                targets.setdefault(target.tokens, target)
        return sorted(targets.values(), key=lambda target: target.tokens)

    def _phrases(self, doc: Doc, words: list[str], start: int, stop: int) -> Iterator[Target]:
        text, tokens = words[start], [start]
        entry = self._entry(text)
        for i in range(start + 1, stop):
            if not words[i]:
                if doc[i].text.count("\n") > 1:
                    return
                continue
            if words[i] == "-" and tokens[-1] == i - 1 and words[i - 1] != "-":
                if doc[i - 1].whitespace_ or doc[i].whitespace_:
                    return
                tokens.append(i)
                continue
            tokens.append(i)
            if not entry.followers.isdisjoint(self._entry(words[i]).openers):
                text = f"{text} {words[i]}"
            elif words[i] in POSSESSIVES and "one" in entry.followers:
                text += " one's"
            elif words[tokens[-2]] == "-" and words[i].isalpha():
                text += words[i]  # "co-operate" is listed as "cooperate".
            else:
                return
            entry = self._entry(text)
            if entry.candidates is not None:
                # "New York-based" holds an entry, but "was well-written" does not hold "be well".
                cut_short = words[i + 1 : i + 2] == ["-"] and not doc[i].whitespace_
                if not (cut_short and all(sense.pos == "v" for sense in entry.candidates)):
                    yield Target(tuple(tokens), entry.candidates)
            elif not entry.followers:
                return

    def _split_verbs(self, words: list[str], verb: int, stop: int) -> Iterator[Target]:
        particles = self._entry(words[verb]).particles
        between = 0
        for i in range(verb + 1, stop):
            if not (word := words[i]):
                continue
            if between and word in particles:
                # In "put it on the table", the word has an object and so is no particle.
                if (
                    word in PREPOSITIONS
                    and next(filter(None, words[i + 1 : i + 3]), "") in ARTICLES
                ):
                    return
                if (candidates := self._particle_verb(f"{words[verb]} {word}")) is not None:
                    yield Target((verb, i), candidates)
                return
            between += 1
            if between > MAX_OBJECT or word in PREPOSITIONS or not word[-1].isalnum():
                return

    def _look_up(self, text: str) -> _Entry:
        inventory = self.inventory
        form = form_of(text)
        readings = inventory.readings(form)
        senses = inventory.gather(readings)
        followers = _NOTHING.union(*map(inventory.followers, readings)) or _NOTHING
        is_verb = any(sense.pos == "v" for sense in senses)
        candidates = uncapitalised = _candidates(senses)
        abbreviations = [s for s in senses if s.row < 0 and len(s.lemma) > 1 and s.lemma.isupper()]
        if abbreviations and _is_ordinary(form):
            uncapitalised = _candidates([s for s in senses if s not in abbreviations])
        return _Entry(
            candidates,
            uncapitalised,
            followers,
            tuple(inventory.bases(form.partition(" ")[0]) if " " in form else readings),
            (followers & PARTICLES if is_verb else None) or _NOTHING,
        )

    def _look_up_lemma(self, lemma: str, pos: str | None) -> Candidates | None:
        return _candidates(self.inventory.senses(lemma, pos))

    def _look_up_particle_verb(self, text: str) -> Candidates | None:
        return _candidates([s for s in self._entry(text).candidates or () if s.pos == "v"])
