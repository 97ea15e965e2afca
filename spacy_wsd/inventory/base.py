"""`Sense` and `Inventory`: what every source of senses offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from ..errors import WSDError
from ..storage import Files
from .forms import POS, form_of, regular_bases

_POS_NAMES = {"noun": "n", "propn": "n", "verb": "v", "adj": "a", "adjective": "a", "j": "a"}
_POS_NAMES |= {"s": "a", "adv": "r", "adverb": "r"} | {pos: pos for pos in POS}


def parse_pos(name: str) -> str:
    """One of `n v a r`, from that letter or a usual name such as `NOUN`."""
    if name.lower() not in _POS_NAMES:
        raise WSDError(f"{name!r} is not a part of speech. Use n, v, a or r.")
    return _POS_NAMES[name.lower()]


class Sense(ABC):
    """One meaning of one word. What its source does not give is `None` or empty."""

    __slots__ = ()

    id: str
    lemma: str
    pos: str | None
    row: int
    """The position of its WordNet synset in the sense table, or -1."""

    @property
    @abstractmethod
    def definition(self) -> str | None: ...

    @property
    @abstractmethod
    def examples(self) -> tuple[str, ...]: ...

    @property
    def word(self) -> str:
        """Its lemma and part of speech as a target's label gives them: `hot_dog.n`."""
        return f"{self.lemma.lower().replace(' ', '_')}.{self.pos or 'n'}"

    @property
    def synset(self) -> str:
        return self.id

    @property
    def offset(self) -> str | None:
        return None

    @property
    def ili(self) -> str | None:
        return None

    @property
    def supersense(self) -> str | None:
        return None

    @property
    def synonyms(self) -> tuple[str, ...]:
        return ()

    @property
    def hypernyms(self) -> tuple["Sense", ...]:
        return ()

    @property
    def count(self) -> int:
        """How often WordNet's authors met it in their tagged corpora."""
        return 0

    @property
    def is_name(self) -> bool:
        """Whether it is one entity, such as London, rather than a kind of thing."""
        return False

    def to_nltk(self) -> Any:
        raise WSDError(f"{self.id!r} is not a WordNet sense, so it has no NLTK synset.")

    @abstractmethod
    def to_record(self) -> str | dict[str, Any]:
        """Plain data from which the sense can be rebuilt without a pipeline."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sense) and self.to_record() == other.to_record()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Sense({self.id!r}, {self.definition!r})"


class Inventory(ABC):
    """A set of senses, found by id, by lemma or by inflected form."""

    @abstractmethod
    def get(self, name: str) -> Sense | None:
        """The sense with this id or, in WordNet, the first of this offset or synset name."""

    @abstractmethod
    def listed(self, form: str) -> tuple[Sense, ...]:
        """The senses listed under exactly this look-up form, in the inventory's order."""

    @abstractmethod
    def followers(self, form: str) -> set[str]:
        """The words that come next in the entries that start with these words."""

    @abstractmethod
    def irregular_bases(self, form: str) -> tuple[tuple[str, str], ...]: ...

    @abstractmethod
    def __iter__(self) -> Iterator[Sense]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Equal for inventories with the same senses."""

    @abstractmethod
    def dump(self) -> Files: ...

    def __getitem__(self, name: str) -> Sense:
        if (sense := self.get(name)) is None:
            raise KeyError(f"The inventory has no sense {name!r}.")
        return sense

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def senses(self, lemma: str, pos: str | None = None) -> list[Sense]:
        """The senses of a lemma, in the inventory's order."""
        letter = parse_pos(pos) if pos else None
        found = [s for s in self.listed(form_of(lemma)) if not letter or s.pos in (letter, None)]
        # "make-up" and "make up" share a look-up form, but are two lemmas.
        spelling = lemma.lower().replace("_", " ")
        return [sense for sense in found if sense.lemma.lower() == spelling] or found

    def bases(self, form: str) -> dict[str, str]:
        """The form and what it may be inflected from, each with the parts of speech allowed."""
        irregular = self.irregular_bases(form)
        found = {form: POS}
        for base, pos in (*irregular, *regular_bases(form)):
            # An exception from a form to itself says that it only looks inflected: "bed".
            if (form, pos) not in irregular or (base, pos) in irregular:
                found[base] = found.get(base, "") + pos
        return found

    def inflected(self, text: str) -> list[Sense]:
        """The senses of every lemma that `text` may be a form of."""
        return self.gather(self.readings(form_of(text)))

    def readings(self, form: str) -> dict[str, str]:
        """`bases` for a form of any number of words."""
        first, _, rest = form.partition(" ")
        stems = self.bases(first)
        for word in rest.split():
            stems = {
                f"{stem} {base}": "".join(pos for pos in allowed if pos in parts)
                for stem, allowed in stems.items()
                for base, parts in self.bases(word).items()
                if base in self.followers(stem)
            }
        return stems

    def gather(self, stems: dict[str, str]) -> list[Sense]:
        """The senses of these readings, once per synset."""
        found: dict[int | str, Sense] = {}
        for stem, allowed in stems.items():
            for sense in self.listed(stem):
                if sense.pos in allowed if sense.pos else allowed:
                    meaning = sense.id if sense.row < 0 else sense.row
                    if meaning not in found or sense.count > found[meaning].count:
                        found[meaning] = sense
        return list(found.values())
