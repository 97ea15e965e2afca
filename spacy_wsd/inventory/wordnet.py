"""WordNet 3.0 and the layers of newer senses over it, read from their compiled arrays."""

import io
import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, cast
from weakref import WeakValueDictionary

import numpy as np

from ..errors import WSDError
from ..storage import DATA, Files, read_stored, unpack_arrays, unpack_lines
from .base import NO_WORDS, Inventory, Sense
from .english import bases_of
from .forms import POS, form_of
from .hierarchy import ancestors, wu_palmer
from .tables import Groups, Lines

PRINCETON = "wordnet-3.0"
ARRAYS = "wordnet.npz"
LAYERS = {"oewn": "oewn.npz", "spacy-wsd": "senses.npz"}
"""The file of each source of newer senses, in the order in which they are laid over 3.0."""
MEANINGS = "meanings.npz"
KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"} | {pos: pos for pos in POS}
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

_LOADED: WeakValueDictionary[tuple[Any, ...], "WordNet"] = WeakValueDictionary()
"""One object serves a saved pipeline and the bundle when their bytes are the same."""
_KINDS = list(RELATIONS.values())
_KIND_BITS = 5
_KIND_MASK = (1 << _KIND_BITS) - 1
_ILI = re.compile(r"i([1-9]\d{0,8})")
_OFFSET = re.compile(r"(\d{1,8})-([nvars])")
_SATELLITE = re.compile(r"[35](:\d+:\d+:[^:(]+)(?:\(\w+\))?:(\d+)")
_SYNSET_NAME = re.compile(r"(.+)\.([nvars])\.(\d{1,3})")


def pack_link(kind: str, target: int) -> int:
    """One number for a relation and the synset or sense that it points to."""
    return target << _KIND_BITS | _KINDS.index(kind)


def _targets(links: Sequence[int], kinds: tuple[str, ...]) -> list[int]:
    return [n >> _KIND_BITS for n in links if not kinds or _KINDS[n & _KIND_MASK] in kinds]


@lru_cache(maxsize=1)
def _strings(data: bytes) -> tuple[tuple[str, ...], Lines, Lines]:
    """The forms, keys and glosses of 3.0: most of its memory, shared with or without layers."""
    arrays = np.load(io.BytesIO(data))
    # A tuple of strings is one that the garbage collector need not walk.
    return tuple(unpack_lines(arrays["forms"])), Lines(arrays["keys"]), Lines(arrays["glosses"])


class WordNet(Inventory):
    """A synset is a row, from 0 to `n_synsets`, and a sense is an index, from 0 to `len`.

    The first `n_princeton` rows are 3.0's, in the order of the interlingual index.
    """

    def __init__(self, files: Files) -> None:
        self._files = files
        arrays = np.load(io.BytesIO(files[ARRAYS]))
        self.forms, self._keys, self._glosses = _strings(files[ARRAYS])
        self.pos = arrays["pos"]
        self.lexfile = arrays["lexfile"]
        self.n_synsets = self.n_princeton = len(self.pos)
        self.offsets = np.cumsum(arrays["offset_step"])
        self.supersenses = unpack_lines(arrays["supersenses"])
        # Memory views give Python integers several times faster than arrays do.
        self._sense_row = arrays["sense_row"].data
        self._sense_count = arrays["sense_count"].data
        self._number = arrays["number"].data
        self._form_senses = Groups(np.arange(len(self), dtype=np.int32), arrays["form_size"])
        self._members = Groups(arrays["members"], arrays["member_size"])
        self._links = Groups(arrays["links"], arrays["link_size"])
        self._exceptions: dict[str, tuple[tuple[str, str], ...]] = {}
        self._add_exceptions(arrays["exceptions"])
        self._sources, self._source_ends = [PRINCETON], [len(self)]
        for source, name in LAYERS.items():
            if name in files:
                self._add_layer(source, unpack_arrays(files[name]))
        self._entry = lru_cache(1 << 14)(self._look_up)

    def _add_exceptions(self, lines: np.ndarray) -> None:
        for line in unpack_lines(lines):
            form, base, pos = line.split("\t")
            self._exceptions[form] = (*self._exceptions.get(form, ()), (base, pos))

    def _add_layer(self, source: str, layer: dict[str, np.ndarray]) -> None:
        rows, places = layer["sense_row"], layer["form_place"]
        indices = len(self) + np.arange(len(rows))
        at_end = np.full(len(layer["pos"]), self.n_synsets)
        forms = np.array(self.forms, object)
        self.forms = tuple(np.insert(forms, places, unpack_lines(layer["forms"])).tolist())
        form_senses = np.stack([layer["sense_form"], indices], 1)
        self._form_senses = self._form_senses.extended(places, form_senses)
        self._members = self._members.extended(at_end, np.stack([rows, indices], 1))
        self._links = self._links.extended(at_end, layer["links"])
        self._keys = self._keys.extended(layer["keys"])
        self._glosses = self._glosses.extended(layer["glosses"])
        self._sense_row = np.append(self._sense_row, rows).data
        self._sense_count = np.pad(self._sense_count, (0, len(rows))).data
        self.pos = np.append(self.pos, layer["pos"])
        self.lexfile = np.append(self.lexfile, layer["lexfile"])
        self.n_synsets = len(self.pos)
        self._add_exceptions(layer["exceptions"])
        self._sources.append(source)
        self._source_ends.append(len(self))

    @cached_property
    def _sense_links(self) -> Groups:
        arrays = np.load(io.BytesIO(self._files[ARRAYS]))
        links = Groups(arrays["sense_links"], arrays["sense_link_size"])
        for source, start in zip(self._sources[1:], self._source_ends, strict=False):
            layer = unpack_arrays(self._files[LAYERS[source]])
            links = links.extended(np.full(len(layer["sense_row"]), start), layer["sense_links"])
        return links

    @cached_property
    def _meaning_steps(self) -> Sequence[int]:
        if MEANINGS not in self._files:
            return bytes(len(self))
        return unpack_arrays(self._files[MEANINGS])["steps"].data

    @staticmethod
    def load(files: Files) -> "WordNet":
        if "links" not in np.load(io.BytesIO(files[ARRAYS])):
            # Format 1 held the same senses in the same rows, with less to say about them.
            return load_wordnet(modern=False)
        key = tuple(sorted(files.items()))
        if (wordnet := _LOADED.get(key)) is None:
            wordnet = _LOADED[key] = WordNet(dict(files))
        return wordnet

    def dump(self) -> Files:
        return dict(self._files)

    def __reduce__(self) -> tuple[Any, ...]:
        return WordNet.load, (self._files,)

    @property
    def wordnet(self) -> "WordNet":
        return self

    @property
    def modern(self) -> bool:
        """Whether it has newer senses than 3.0's."""
        return len(self._sources) > 1

    @cached_property
    def fingerprint(self) -> str:
        layers = b"".join(self._files.get(name, b"") for name in LAYERS.values())
        return f"{PRINCETON}+{zlib.crc32(layers):08x}" if layers else PRINCETON

    def __len__(self) -> int:
        return len(self._sense_row)

    def __iter__(self) -> Iterator["WordNetSense"]:
        return (WordNetSense(self, i) for i in range(len(self)))

    def listed(self, form: str) -> tuple["WordNetSense", ...]:
        return self._entry(form)[0]

    def followers(self, form: str) -> frozenset[str]:
        return self._entry(form)[1]

    def _look_up(self, form: str) -> tuple[tuple["WordNetSense", ...], frozenset[str]]:
        """One search serves both, as the entries that go on from a form come right after it."""
        forms, prefix = self.forms, form + " "
        senses: tuple[WordNetSense, ...] = ()
        if (i := bisect_left(forms, form)) < len(forms) and forms[i] == form:
            senses = tuple([WordNetSense(self, index) for index in self._form_senses[i]])
            i += 1
        found = self._irregular_followers.get(form, [])
        if i < len(forms) and forms[i].startswith(prefix):
            # "!" is the character after the space.
            entries, skip = forms[i : bisect_left(forms, form + "!", i)], len(prefix)
            found = found + [entry[skip:].partition(" ")[0] for entry in entries]
        return senses, frozenset(found) if found else NO_WORDS

    def lists(self, form: str) -> bool:
        forms = self.forms
        return (i := bisect_left(forms, form)) < len(forms) and forms[i] == form

    def is_common_word(self, form: str) -> bool:
        return any(sense.lemma.islower() for sense in self.inflected(form))

    def form_number(self, form: str) -> int | None:
        """The place of a look-up form in `forms`."""
        i = bisect_left(self.forms, form)
        return i if i < len(self.forms) and self.forms[i] == form else None

    def memberships(self) -> tuple[np.ndarray, np.ndarray]:
        """For every sense, its synset's row and its form's number."""
        numbers, indices = self._form_senses.pairs()
        return np.asarray(self._sense_row)[indices], numbers

    @cached_property
    def _irregular_followers(self) -> dict[str, list[str]]:
        """`followers` in the irregular forms of several words, such as "amici curiae"."""
        found: dict[str, list[str]] = {}
        for words in (form.split() for form in self._exceptions if " " in form):
            for i in range(1, len(words)):
                found.setdefault(" ".join(words[:i]), []).append(words[i])
        return found

    def bases(self, form: str) -> dict[str, str]:
        return bases_of(form, self._exceptions.get(form, ()))

    def irregular_forms(self, base: str, pos: str) -> list[str]:
        return self._irregular_forms.get((base, pos), [])

    @cached_property
    def _irregular_forms(self) -> dict[tuple[str, str], list[str]]:
        forms: dict[tuple[str, str], list[str]] = {}
        for form, bases in self._exceptions.items():
            for base in bases:
                forms.setdefault(base, []).append(form)
        return forms

    def __getitem__(self, name: str) -> "WordNetSense":
        return cast(WordNetSense, super().__getitem__(name))

    def get(self, name: str) -> "WordNetSense | None":
        name = name.strip().lower()
        if "%" in name:
            return self._by_key(name)
        if match := _ILI.fullmatch(name):
            return self.first(int(match[1]) - 1) if int(match[1]) <= self.n_princeton else None
        if match := _OFFSET.fullmatch(name):
            row = self.row_of(int(match[1]), match[2].replace("s", "a"))
            return None if row is None else self.first(row)
        if match := _SYNSET_NAME.fullmatch(name):
            lemma, kind, number = match[1], match[2], int(match[3])
            prefix = f"{lemma}%5" if kind == "s" else f"{lemma}%"
            senses = [
                sense
                for sense in self.listed(form_of(lemma))
                if sense.id.startswith(prefix)
                and sense.pos == kind.replace("s", "a")
                and sense.source == PRINCETON
            ]
            return senses[number - 1] if 0 < number <= len(senses) else None
        return None

    def _by_key(self, key: str) -> "WordNetSense | None":
        lemma, _, tail = key.replace(" ", "_").partition("%")
        for sense in self.listed(lemma if lemma.isalnum() else form_of(lemma)):
            if sense.id == key:
                return sense
        # Tools differ on a satellite's key: some write %3, some keep the marker "(a)" of its
        # head, and some leave the head's number unpadded.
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
        blocks = {pos: self.pos[: self.n_princeton] == i for i, pos in enumerate(POS)}
        return {p: (int(b.argmax()), int(b.argmax() + b.sum())) for p, b in blocks.items()}

    def members(self, row: int) -> list["WordNetSense"]:
        """The senses of a synset's words."""
        return [WordNetSense(self, index) for index in self._members[row]]

    def lemmas(self, row: int) -> list[str]:
        """The words of a synset, with `_` for a space. It is quicker than `members`."""
        return [self._keys[index].partition("%")[0] for index in self._members[row]]

    def first(self, row: int) -> "WordNetSense":
        """The sense of a synset's first word."""
        return WordNetSense(self, self._members[row][0])

    def synset_name(self, row: int) -> str:
        """As in NLTK. A newer synset goes by the id of its first sense."""
        first = self.first(row)
        if row >= self.n_princeton:
            return first.id
        lemma, _, tail = first.id.partition("%")
        return f"{lemma}.{'s' if tail[0] == '5' else first.pos}.{self._number[row]:02}"

    def gloss(self, row: int) -> list[str]:
        """A synset's definition, then its examples."""
        return self._glosses[row].split("\t")

    def related(self, row: int, *kinds: str) -> list[int]:
        """The synsets that a synset points to by these `RELATIONS`, or by any."""
        return _targets(self._links[row], kinds)

    def parents(self, row: int) -> list[int]:
        return self.related(row, *HYPERNYMS)

    def princeton_row(self, row: int) -> int | None:
        """The synset itself if 3.0 has it, or else the nearest of 3.0's above or beside it."""

        def nearer(row: int) -> list[int]:
            if row < self.n_princeton:
                return []
            return self.parents(row) or self.related(row, "similar", "pertainym", "derivation")

        return next((other for other in ancestors(row, nearer) if other < self.n_princeton), None)

    def links(self, *kinds: str) -> tuple[np.ndarray, np.ndarray]:
        """`related` for all synsets at once, as source rows and target rows."""
        sources, links = self._links.pairs()
        keep = np.isin(links & _KIND_MASK, [_KINDS.index(kind) for kind in kinds or _KINDS])
        return sources[keep], links[keep] >> _KIND_BITS


class WordNetSense(Sense):
    __slots__ = ("_wordnet", "concept", "id", "index", "lemma", "pos", "row")

    pos: str

    def __init__(self, wordnet: WordNet, index: int) -> None:
        self._wordnet = wordnet
        self.index = index
        key = wordnet._keys[index]
        spelling, _, tail = key.partition("%")
        self.id = key.lower()
        self.lemma = spelling.replace("_", " ")
        self.pos = KEY_POS[tail[0]]
        self.row = self.concept = wordnet._sense_row[index]

    @property
    def source(self) -> str:
        return self._wordnet._sources[bisect_right(self._wordnet._source_ends, self.index)]

    @property
    def synset(self) -> str:
        return self._wordnet.synset_name(self.row)

    @property
    def meaning(self) -> str:
        step = self._wordnet._meaning_steps[self.index]
        return self._wordnet._keys[self.index - step].lower() if step else self.id

    @property
    def offset(self) -> str | None:
        if self.row >= self._wordnet.n_princeton:
            return None
        return f"{self._wordnet.offsets[self.row]:08}-{self.pos}"

    @property
    def ili(self) -> str | None:
        return f"i{self.row + 1}" if self.row < self._wordnet.n_princeton else None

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
        return self._synsets(*HYPERNYMS)

    @property
    def hyponyms(self) -> tuple[Sense, ...]:
        return self._synsets(*HYPONYMS)

    @property
    def meronyms(self) -> tuple[Sense, ...]:
        return self._synsets("part_meronym", "member_meronym", "substance_meronym")

    @property
    def holonyms(self) -> tuple[Sense, ...]:
        return self._synsets("part_holonym", "member_holonym", "substance_holonym")

    @property
    def antonyms(self) -> tuple[Sense, ...]:
        return self._senses("antonym")

    @property
    def derivations(self) -> tuple[Sense, ...]:
        return self._senses("derivation")

    def _synsets(self, *kinds: str) -> tuple[Sense, ...]:
        rows = dict.fromkeys(self._wordnet.related(self.row, *kinds))
        return tuple(map(self._wordnet.first, rows))

    def _senses(self, *kinds: str) -> tuple[Sense, ...]:
        indices = _targets(self._wordnet._sense_links[self.index], kinds)
        return tuple(WordNetSense(self._wordnet, index) for index in indices)

    def is_a(self, other: Sense | str) -> bool:
        found = self._own(other)
        return found is not None and found.row in ancestors(self.row, self._wordnet.parents)

    def similarity(self, other: Sense | str) -> float:
        if (found := self._own(other)) is None:
            # Only the other's inventory may have both.
            known = isinstance(other, WordNetSense) and other._own(self)
            return known.similarity(other) if known else 0.0
        wordnet, nouns = self._wordnet, self.pos == found.pos == "n"
        return wu_palmer(
            self.row, found.row, wordnet.parents, wordnet.synset_name, add_root=not nouns
        )

    def _own(self, other: Sense | str) -> "WordNetSense | None":
        """Another sense as this one's inventory has it."""
        if isinstance(other, str):
            return self._wordnet[other]
        return self._wordnet.get(other.synset) if isinstance(other, WordNetSense) else None

    @property
    def count(self) -> int:
        return self._wordnet._sense_count[self.index]

    @property
    def is_name(self) -> bool:
        return bool(self._wordnet.related(self.row, "instance_hypernym"))

    def to_nltk(self) -> Any:
        """The synset from NLTK's own WordNet, which `python -m nltk.downloader wordnet` gets."""
        from nltk.corpus import wordnet

        if (row := self._wordnet.princeton_row(self.row)) is None:
            raise WSDError(f"{self.id!r} is related to no synset of WordNet 3.0, which NLTK has.")
        pos, offset = POS[self._wordnet.pos[row]], int(self._wordnet.offsets[row])
        return wordnet.synset_from_pos_and_offset(pos, offset)

    def to_record(self) -> str:
        return self.id

    def __reduce__(self) -> tuple[Any, ...]:
        return wordnet_sense, (self.id,)


@cache
def _bundled_files() -> Files:
    return read_stored(DATA / "wordnet")


@cache
def load_wordnet(modern: bool = False) -> WordNet:
    """The bundled WordNet 3.0, with the newer senses if `modern`."""
    newer = () if modern else LAYERS.values()
    return WordNet.load({n: data for n, data in _bundled_files().items() if n not in newer})


@lru_cache(maxsize=1 << 14)
def wordnet_sense(key: str) -> Sense:
    wordnet = load_wordnet(modern=True)
    return wordnet._by_key(key) or wordnet[key]
