"""`Sense` and `Inventory`: what every source of senses offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from ..errors import WSDError
from ..storage import Files
from .forms import POS, form_of

if TYPE_CHECKING:
    from .wordnet import WordNet

GLOSSARY = "glossary"
NO_WORDS: frozenset[str] = frozenset()

_POS_NAMES = {"noun": "n", "propn": "n", "verb": "v", "adj": "a", "adjective": "a", "j": "a"}
_POS_NAMES |= {"s": "a", "adv": "r", "adverb": "r"} | {pos: pos for pos in POS}


def parse_pos(name: str) -> str:
    """One of `n v a r`, from that letter or a usual name such as `NOUN`."""
    if name.lower() not in _POS_NAMES:
        raise WSDError(f"{name!r} is not a part of speech. Use n, v, a or r.")
    return _POS_NAMES[name.lower()]


class Sense(ABC):
    """One sense of one word. What its source does not give is `None` or empty."""

    __slots__ = ()

    id: str
    lemma: str
    pos: str | None
    row: int
    """The position of its synset in its WordNet, or -1 for a glossary's."""
    concept: int | str
    """Equal for the senses of one synset within an inventory, and quicker than `synset`."""
    in_glossary: ClassVar[bool] = False

    @property
    @abstractmethod
    def source(self) -> str:
        """`wordnet-3.0`, `oewn`, `spacy-wsd` or `glossary`."""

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
    def meaning(self) -> str:
        """Shared by the senses of a word that a learner's dictionary would list as one."""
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
    def hyponyms(self) -> tuple["Sense", ...]:
        return ()

    @property
    def meronyms(self) -> tuple["Sense", ...]:
        return ()

    @property
    def holonyms(self) -> tuple["Sense", ...]:
        return ()

    @property
    def antonyms(self) -> tuple["Sense", ...]:
        return ()

    @property
    def derivations(self) -> tuple["Sense", ...]:
        return ()

    def is_a(self, other: "Sense | str") -> bool:
        """Whether it is in the synset of `other`, a sense or its name, or anywhere below it."""
        return other in (self, self.id)

    def similarity(self, other: "Sense | str") -> float:
        """Wu-Palmer similarity, up to 1. A sense outside the hierarchy is like itself alone."""
        return float(self.is_a(other))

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

    def to_dict(self) -> dict[str, Any]:
        """Its attributes as plain JSON data."""
        names = "id lemma pos definition synset meaning offset ili supersense source".split()
        return {name: getattr(self, name) for name in names} | {
            "examples": list(self.examples),
            "synonyms": list(self.synonyms),
            "hypernyms": [parent.synset for parent in self.hypernyms],
        }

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
        """The sense with this id or, in WordNet, the first of this offset, ILI or synset name."""

    @abstractmethod
    def listed(self, form: str) -> tuple[Sense, ...]:
        """The senses listed under exactly this look-up form, in the inventory's order."""

    @abstractmethod
    def lists(self, form: str) -> bool:
        """Whether `listed` has anything, found out quickly."""

    @abstractmethod
    def is_common_word(self, form: str) -> bool:
        """Whether the language has this form as a word in lower case."""

    @abstractmethod
    def followers(self, form: str) -> frozenset[str]:
        """The words that come next in the entries that start with these words."""

    @abstractmethod
    def bases(self, form: str) -> dict[str, str]:
        """The form and what it may be inflected from, each with the parts of speech allowed."""

    @abstractmethod
    def __iter__(self) -> Iterator[Sense]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def wordnet(self) -> "WordNet":
        """What knows the words of the language, their inflections and their relations."""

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

    def senses_of_meaning(self, sense: Sense) -> list[Sense]:
        """The senses of its word that share its meaning, itself among them."""
        return [s for s in self.listed(form_of(sense.lemma)) if s.meaning == sense.meaning]

    def inflected(self, text: str) -> list[Sense]:
        """The senses of every lemma that `text` may be a form of."""
        return self.gather(self.readings(form_of(text)))

    def readings(self, form: str) -> dict[str, str]:
        """`bases` for a form of any number of words."""
        first, _, rest = form.partition(" ")
        stems = self.bases(first)
        if not rest:
            return stems
        for word in rest.split():
            stems = {
                f"{stem} {base}": "".join(pos for pos in allowed if pos in parts)
                for stem, allowed in stems.items()
                for base, parts in self.bases(word).items()
                if base in self.followers(stem)
            }
        for base, parts in self.bases(form).items():
            if base != form:
                stems[base] = stems.get(base, "") + parts
        return stems

    def gather(self, stems: dict[str, str]) -> list[Sense]:
        """The senses of these readings, once per synset."""
        found: dict[int | str, Sense] = {}
        for stem, allowed in stems.items():
            for sense in self.listed(stem):
                if sense.pos in allowed if sense.pos else allowed:
                    rival = found.setdefault(sense.concept, sense)
                    if rival is not sense and sense.count > rival.count:
                        found[sense.concept] = sense
        return list(found.values())
