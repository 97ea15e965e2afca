"""WordNet 3.0, read from its compiled arrays."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from ..storage import DATA, Files, read_stored, unpack_arrays, unpack_lines
from .base import Inventory, Sense
from .forms import POS, form_of

ARRAYS = "wordnet.npz"
KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
RELATIONS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "#p": "part_holonym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "%p": "part_meronym",
    "=": "attribute",
    "+": "derivation",
    ";c": "topic",
    "-c": "topic_member",
    ";r": "region",
    "-r": "region_member",
    ";u": "usage",
    "-u": "usage_member",
    "!": "antonym",
    "*": "entailment",
    ">": "cause",
    "^": "also_see",
    "$": "verb_group",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
HYPERNYMS = ("hypernym", "instance_hypernym")
HYPONYMS = ("hyponym", "instance_hyponym")

_KINDS = list(RELATIONS.values())
_OFFSET = re.compile(r"(\d{1,8})-([nvars])")
_SATELLITE = re.compile(r"[35](:\d+:\d+:[^:(]+)(?:\(\w+\))?:(\d+)")
_SYNSET_NAME = re.compile(r"(.+)\.([nvars])\.(\d{1,3})")


class _Lines:
    """Strings that stay packed until they are asked for."""

    def __init__(self, array: np.ndarray) -> None:
        self._data = array.data
        self._bounds = np.append([-1], np.flatnonzero(array == ord("\n"))).astype(np.int32).data

    def __getitem__(self, i: int) -> str:
        return str(self._data[self._bounds[i] + 1 : self._bounds[i + 1]], "utf-8")


def _bounds(sizes: np.ndarray) -> np.ndarray:
    return np.append([0], np.cumsum(sizes, dtype=np.int32)).astype(np.int32)


class WordNet(Inventory):
    """A synset is a row, from 0 to `n_synsets`, in the order of the interlingual index."""

    def __init__(self, data: bytes, licence: bytes) -> None:
        self._files = {ARRAYS: data, "LICENSE": licence}
        arrays = unpack_arrays(data)
        self.n_synsets = len(arrays["pos"])
        self.pos = arrays["pos"]
        self.lexfile = arrays["lexfile"]
        self.offsets = np.cumsum(arrays["offset_step"])
        self.supersenses = unpack_lines(arrays["supersenses"])
        # A tuple of strings is one that the garbage collector need not walk.
        self.forms = tuple(unpack_lines(arrays["forms"]))
        self._keys = _Lines(arrays["keys"])
        self._glosses = _Lines(arrays["glosses"])
        # Memory views give Python integers several times faster than arrays do.
        self._form_bounds = _bounds(arrays["form_size"]).data
        self._sense_row = arrays["sense_row"].data
        self._sense_count = arrays["sense_count"].data
        self._number = arrays["number"].data
        self._members = arrays["members"].data
        self._member_bounds = _bounds(arrays["member_size"]).data
        self._link_kind = arrays["link_kind"].data
        self._link_row = arrays["link_row"].data
        self._link_bounds = _bounds(arrays["link_size"]).data
        self._listed = lru_cache(1 << 14)(self._list)
        self._exceptions: dict[str, tuple[tuple[str, str], ...]] = {}
        for line in unpack_lines(arrays["exceptions"]):
            form, base, pos = line.split("\t")
            self._exceptions[form] = (*self._exceptions.get(form, ()), (base, pos))

    @staticmethod
    def load(files: Files) -> "WordNet":
        return _parse(files[ARRAYS], files["LICENSE"])

    def dump(self) -> Files:
        return dict(self._files)

    def __reduce__(self) -> tuple[Any, ...]:
        return WordNet.load, (self._files,)

    @property
    def fingerprint(self) -> str:
        return "wordnet-3.0"

    def __len__(self) -> int:
        return len(self._sense_row)

    def __iter__(self) -> Iterator["WordNetSense"]:
        return (WordNetSense(self, i) for i in range(len(self)))

    def listed(self, form: str) -> tuple["WordNetSense", ...]:
        return self._listed(form)

    def _list(self, form: str) -> tuple["WordNetSense", ...]:
        if (i := self.form_number(form)) is None:
            return ()
        start, end = self._form_bounds[i : i + 2]
        return tuple([WordNetSense(self, index) for index in range(start, end)])

    def form_number(self, form: str) -> int | None:
        """The place of a look-up form in `forms`."""
        i = bisect_left(self.forms, form)
        return i if i < len(self.forms) and self.forms[i] == form else None

    def memberships(self) -> tuple[np.ndarray, np.ndarray]:
        """For every sense, its synset's row and its form's number."""
        numbers = np.repeat(np.arange(len(self.forms)), np.diff(self._form_bounds))
        return np.asarray(self._sense_row), numbers

    def followers(self, form: str) -> set[str]:
        prefix, forms = form + " ", self.forms
        start = bisect_left(forms, prefix)
        if start == len(forms) or not forms[start].startswith(prefix):
            return set()
        # "!" is the character after the space.
        entries = forms[start : bisect_left(forms, form + "!", start)]
        return {entry[len(prefix) :].partition(" ")[0] for entry in entries}

    def irregular_bases(self, form: str) -> tuple[tuple[str, str], ...]:
        return self._exceptions.get(form, ())

    def irregular_forms(self, base: str, pos: str) -> list[str]:
        return self._irregular_forms.get((base, pos), [])

    @cached_property
    def _irregular_forms(self) -> dict[tuple[str, str], list[str]]:
        forms: dict[tuple[str, str], list[str]] = {}
        for form, bases in self._exceptions.items():
            for base in bases:
                forms.setdefault(base, []).append(form)
        return forms

    def get(self, name: str) -> "WordNetSense | None":
        name = name.strip().lower()
        if "%" in name:
            return self._by_key(name)
        if match := _OFFSET.fullmatch(name):
            row = self.row_of(int(match[1]), match[2].replace("s", "a"))
            return None if row is None else self.members(row)[0]
        if match := _SYNSET_NAME.fullmatch(name):
            lemma, kind, number = match[1], match[2], int(match[3])
            prefix = f"{lemma}%5" if kind == "s" else f"{lemma}%"
            senses = [
                sense
                for sense in self.listed(form_of(lemma))
                if sense.id.startswith(prefix) and sense.pos == kind.replace("s", "a")
            ]
            return senses[number - 1] if 0 < number <= len(senses) else None
        return None

    def _by_key(self, key: str) -> "WordNetSense | None":
        # Tools differ on a satellite's key: some write %3, some keep the marker "(a)" of its
        # head, and some leave the head's number unpadded.
        lemma, _, tail = key.replace(" ", "_").partition("%")
        if satellite := _SATELLITE.fullmatch(tail):
            tail = f"5{satellite[1]}:{satellite[2].zfill(2)}"
        key = f"{lemma}%{tail}"
        return next((sense for sense in self.listed(form_of(lemma)) if sense.id == key), None)

    def row_of(self, offset: int, pos: str) -> int | None:
        start, end = self._pos_bounds[pos]
        row = start + int(np.searchsorted(self.offsets[start:end], offset))
        return row if row < end and self.offsets[row] == offset else None

    @cached_property
    def _pos_bounds(self) -> dict[str, tuple[int, int]]:
        blocks = {pos: self.pos == i for i, pos in enumerate(POS)}
        return {p: (int(b.argmax()), int(b.argmax() + b.sum())) for p, b in blocks.items()}

    def members(self, row: int) -> list["WordNetSense"]:
        """The senses of a synset's words."""
        start, end = self._member_bounds[row : row + 2]
        return [WordNetSense(self, index) for index in self._members[start:end]]

    def gloss(self, row: int) -> list[str]:
        """A synset's definition, then its examples."""
        return self._glosses[row].split("\t")

    def related(self, row: int, *kinds: str) -> list[int]:
        """The synsets that a synset points to by these `RELATIONS`, or by any."""
        start, end = self._link_bounds[row : row + 2]
        links = zip(self._link_kind[start:end], self._link_row[start:end], strict=True)
        return [other for kind, other in links if not kinds or _KINDS[kind] in kinds]

    def links(self, *kinds: str) -> tuple[np.ndarray, np.ndarray]:
        """`related` for all synsets at once, as source rows and target rows."""
        sources = np.repeat(np.arange(self.n_synsets), np.diff(self._link_bounds))
        keep = np.isin(self._link_kind, [_KINDS.index(kind) for kind in kinds or _KINDS])
        return sources[keep], np.asarray(self._link_row)[keep]


class WordNetSense(Sense):
    __slots__ = ("_index", "_wordnet", "id", "lemma", "pos", "row")

    pos: str

    def __init__(self, wordnet: WordNet, index: int) -> None:
        self._wordnet = wordnet
        self._index = index
        key = wordnet._keys[index]
        spelling, _, tail = key.partition("%")
        self.id = key.lower()
        self.lemma = spelling.replace("_", " ")
        self.pos = KEY_POS[tail[0]]
        self.row = wordnet._sense_row[index]

    @property
    def synset(self) -> str:
        lemma, _, tail = self._wordnet.members(self.row)[0].id.partition("%")
        kind = "s" if tail[0] == "5" else self.pos
        return f"{lemma}.{kind}.{self._wordnet._number[self.row]:02}"

    @property
    def offset(self) -> str:
        return f"{self._wordnet.offsets[self.row]:08}-{self.pos}"

    @property
    def ili(self) -> str:
        return f"i{self.row + 1}"

    @property
    def definition(self) -> str:
        return self._wordnet.gloss(self.row)[0]

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(self._wordnet.gloss(self.row)[1:])

    @property
    def supersense(self) -> str:
        return self._wordnet.supersenses[self._wordnet.lexfile[self.row]]

    @property
    def synonyms(self) -> tuple[str, ...]:
        return tuple(s.lemma for s in self._wordnet.members(self.row) if s.id != self.id)

    @property
    def hypernyms(self) -> tuple[Sense, ...]:
        rows = self._wordnet.related(self.row, *HYPERNYMS)
        return tuple(self._wordnet.members(row)[0] for row in rows)

    @property
    def count(self) -> int:
        return self._wordnet._sense_count[self._index]

    @property
    def is_name(self) -> bool:
        return bool(self._wordnet.related(self.row, "instance_hypernym"))

    def to_nltk(self) -> Any:
        """The synset from NLTK's own WordNet, which `python -m nltk.downloader wordnet` gets."""
        from nltk.corpus import wordnet

        return wordnet.synset_from_pos_and_offset(self.pos, int(self.offset[:8]))

    def to_record(self) -> str:
        return self.id

    def __reduce__(self) -> tuple[Any, ...]:
        return wordnet_sense, (self.id,)


@lru_cache(maxsize=2)
def _parse(data: bytes, licence: bytes) -> WordNet:
    """One object serves a saved pipeline and the bundle when their bytes are the same."""
    return WordNet(data, licence)


@cache
def load_wordnet() -> WordNet:
    """The bundled WordNet."""
    return WordNet.load(read_stored(DATA / "wordnet"))


@lru_cache(maxsize=1 << 14)
def wordnet_sense(key: str) -> Sense:
    return load_wordnet()[key]
