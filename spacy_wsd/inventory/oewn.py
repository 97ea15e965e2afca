"""What Open English WordNet has and WordNet 3.0 lacks, from its YAML files, as a layer."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import MissingAssetError
from .forms import form_of
from .layers import Layer
from .wordnet import WordNet, WordNetSense

SAME_DEFINITION = 0.5
"""The share of common words from which two definitions of a word are of one concept."""
SAME_IF_SUSPECT = 0.2

_SYNSET_LINKS = {
    "hypernym": "hypernym",
    "similar": "similar",
    "domain_topic": "topic",
    "mero_member": "member_meronym",
    "mero_part": "part_meronym",
    "mero_substance": "substance_meronym",
}
_SENSE_LINKS = ("antonym", "derivation", "pertainym")
_FILLERS = frozenset("a an the of or and to in for with that which is as by on from".split())

Record = dict[str, Any]


def compile_oewn(folder: Path, wordnet: WordNet, restated: dict[str, str]) -> bytes:
    """`restated` names, by the id that a sense would get, the sense of 3.0 that it restates."""
    synsets = {
        name: synset | {"supersense": path.stem}
        for path, content in _read(folder, "*.*.yaml")
        for name, synset in content.items()
    }
    senses = {
        (lemma, sense["synset"]): sense | {"forms": entry.get("form", [])}
        for _, content in _read(folder, "entries-*.yaml")
        for lemma, entries in content.items()
        for entry in entries.values()
        for sense in entry["sense"]
    }
    return _Comparison(synsets, senses, wordnet, restated).layer().pack()


def _read(folder: Path, pattern: str) -> Iterator[tuple[Path, Record]]:
    import yaml

    if not (paths := sorted(folder.rglob(pattern))):
        raise MissingAssetError(f"{folder} holds no file named {pattern}.")
    for path in paths:
        # This loader leaves words such as "no" and "null" as strings.
        yield path, yaml.load(path.read_bytes(), yaml.CBaseLoader)


def _overlap(first: str, second: str) -> float:
    a, b = ({w[:5] for w in re.findall(r"\w+", t.lower())} - _FILLERS for t in (first, second))
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def _pos(name: str) -> str:
    return name[-1].replace("s", "a")


def _tag(name: str) -> str:
    return f"oewn-{name[:-2]}"


class _Comparison:
    def __init__(
        self,
        synsets: dict[str, Record],
        senses: dict[tuple[str, str], Record],
        wordnet: WordNet,
        restated: dict[str, str],
    ) -> None:
        self.restated = restated
        self.synsets, self.senses, self.wordnet = synsets, senses, wordnet
        by_ili = {name: wordnet.get(synset.get("ili", "")) for name, synset in synsets.items()}
        self.rows = {name: sense.row for name, sense in by_ili.items() if sense}
        self.matched = dict(self.rows)
        self.kept = {(form_of(lemma), self.rows.get(name)) for lemma, name in senses}

    def layer(self) -> Layer:
        layer = Layer(self.wordnet)
        new = []
        for name, synset in self.synsets.items():
            if name in self.rows:
                continue
            twins = [twin for lemma in synset["members"] if (twin := self._twin(lemma, name))]
            if 2 * len(twins) >= len(synset["members"]):
                self.rows[name] = twins[0].row
                continue
            examples = [e if isinstance(e, str) else e["text"] for e in synset.get("example", [])]
            gloss = [synset["definition"][0].removesuffix("."), *examples]
            self.rows[name] = layer.add_synset(_pos(name), synset["supersense"], gloss)
            new.append(name)
        for name in new:
            for field, kind in _SYNSET_LINKS.items():
                for other in self.synsets[name].get(field, []):
                    layer.link(self.rows[name], kind, self.rows[other])
        self._add_senses(layer)
        return layer

    def _add_senses(self, layer: Layer) -> None:
        added: dict[str, tuple[int, int]] = {}
        for (lemma, name), sense in self._in_synset_order():
            row = self.rows[name]
            if not layer.has(lemma, row) and not self._twin(lemma, name):
                added[sense["id"]] = (
                    layer.add_sense(lemma, _pos(name), _tag(name), row),
                    row,
                )
                for form in sense["forms"]:
                    layer.add_inflection(form, lemma, _pos(name))
        for sense in (sense for sense in self.senses.values() if sense["id"] in added):
            index, row = added[sense["id"]]
            for kind in _SENSE_LINKS:
                for key in sense.get(kind, []):
                    old = self.wordnet.get(key)
                    if other := added.get(key) or (old and (old.index, old.row)):
                        layer.link(index, kind, other[0], senses=True)
                        if row >= self.wordnet.n_synsets:
                            layer.link(row, kind, other[1])

    def _in_synset_order(self) -> Iterator[tuple[tuple[str, str], Record]]:
        for name, synset in self.synsets.items():
            for lemma in synset["members"]:
                yield (lemma, name), self.senses[lemma, name]

    def _twin(self, lemma: str, name: str) -> WordNetSense | None:
        """The sense of 3.0 that this one is, after a move, a split or a new wording."""
        own = f"{lemma.lower().replace(' ', '_')}%{_pos(name)}:{_tag(name)}"
        if listed := self.wordnet.get(self.restated.get(own) or self.senses[lemma, name]["id"]):
            return listed
        near = self._neighbours(name)
        for sense in self.wordnet.listed(form_of(lemma)):
            if sense.pos == _pos(name) and not sense.is_name and self._alike(sense, name, near):
                return sense
        return None

    def _alike(self, sense: WordNetSense, name: str, near: set[int]) -> bool:
        synset = self.synsets[name]
        dropped = (form_of(sense.lemma), sense.row) not in self.kept
        # The synsets that came from the Polish wordnet often restate one that was there.
        imported = synset.get("source", "").startswith("plWordNet")
        if sense.row in near or (
            (dropped or imported) and sense.supersense == synset["supersense"]
        ):
            return True
        sisters = not near.isdisjoint(self.wordnet.related(sense.row, "hypernym", "similar"))
        least = SAME_IF_SUSPECT if sisters or dropped or imported else SAME_DEFINITION
        return _overlap(synset["definition"][0], sense.definition) >= least

    def _neighbours(self, name: str) -> set[int]:
        """The synsets of 3.0 that are directly above, below or beside this one."""
        if name in self.matched:
            kinds = ("hypernym", "hyponym", "similar", "verb_group")
            return set(self.wordnet.related(self.matched[name], *kinds))
        others = self.synsets[name].get("hypernym", []) + self.synsets[name].get("similar", [])
        return {self.matched[other] for other in others if other in self.matched}
