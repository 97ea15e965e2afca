"""The project's own senses, from the files in `corpus/senses`, as a layer."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import WSDError
from ..textfiles import read_lines
from .layers import Layer
from .wordnet import WordNet

Report = Callable[[str], None]
"""Told of each bad row, which is then left out."""

_ID = re.compile(r"([^%\s]+)%([nvar]):([a-z0-9_-]+)")
_SUPERSENSE = {"n": "noun.", "v": "verb.", "a": "adj.", "r": "adv."}


class _Row(NamedTuple):
    id: str
    lemma: str
    link: str
    supersense: str
    inflections: str
    definition: str
    example: str


def read_rows(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """The place and the cells of each line of a folder's `.tsv` files."""
    if not folder.is_dir():
        raise WSDError(f"There is no folder {folder}.")
    for path in sorted(folder.glob("[!.]*.tsv")):
        for number, line in enumerate(read_lines(path), 1):
            if line.strip():
                yield f"{path}:{number}", [cell.strip() for cell in line.split("\t")]


def compile_senses(folder: Path, wordnet: WordNet, report: Report) -> bytes:
    compiler = _Compiler(wordnet)
    waiting = list(read_rows(folder))
    # A row may link to a later one, so those that fail are tried again while others succeed.
    while True:
        failed = []
        for place, cells in waiting:
            try:
                compiler.add(cells)
            except WSDError as error:
                failed.append((place, cells, error))
        if len(failed) == len(waiting):
            break
        waiting = [(place, cells) for place, cells, _ in failed]
    for place, cells, problem in failed:
        report(f"{place}: {cells[0]}: {problem}")
    return compiler.layer.pack()


class _Compiler:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.layer = Layer(wordnet)
        self.added: dict[str, tuple[int, str]] = {}

    def add(self, cells: list[str]) -> None:
        if len(cells) != len(_Row._fields):
            raise WSDError(f"it has {len(cells)} cells, not these: {', '.join(_Row._fields)}.")
        row = _Row(*cells)
        pos, tag = self._parse_id(row)
        synset = self._target(row.link, pos)
        if row.link.startswith("@"):
            synset = self._add_synset(row, pos, synset)
        elif self.layer.has(row.lemma, synset):
            raise WSDError(f"{row.lemma!r} is in the synset {row.link[1:]} already.")
        self.layer.add_sense(row.lemma, pos, tag, synset)
        self.added[row.id] = synset, pos
        for form in row.inflections.split():
            # "logged" alone, for "log in", is a form of the word that it resembles.
            words = re.split("[ _]", row.lemma)
            if len(words) > 1 and "_" not in form:
                base = next((w for w in words if w[0] == form[0]), words[0 if pos == "v" else -1])
                self.layer.add_inflection(form, base, pos)
            else:
                self.layer.add_inflection(form, row.lemma, pos)

    def _parse_id(self, row: _Row) -> tuple[str, str]:
        word = row.lemma.lower().replace(" ", "_")
        if not (match := _ID.fullmatch(row.id)) or match[1] != word:
            raise WSDError(f"its id must be like {word}%n:meaning, with n, v, a or r.")
        if row.id in self.added or row.id in self.wordnet:
            raise WSDError("another sense has this id.")
        return match[2], match[3]

    def _target(self, link: str, pos: str) -> int:
        if not link.startswith(("@", "=")):
            raise WSDError(f"its link, {link!r}, must start with @ or =.")
        sense = self.wordnet.get(link[1:])
        if not (found := (sense.row, sense.pos) if sense else self.added.get(link[1:])):
            raise WSDError(f"there is no synset or sense {link[1:]!r}.")
        if found[1] != pos:
            raise WSDError(f"{link[1:]} has another part of speech.")
        return found[0]

    def _add_synset(self, row: _Row, pos: str, parent: int) -> int:
        known = row.supersense in self.wordnet.supersenses
        if not known or not row.supersense.startswith(_SUPERSENSE[pos]):
            raise WSDError(f"{row.supersense!r} is no supersense of its part of speech.")
        if not row.definition:
            raise WSDError("it has no definition.")
        gloss = [row.definition, row.example] if row.example else [row.definition]
        synset = self.layer.add_synset(pos, row.supersense, gloss)
        self.layer.link(synset, "hypernym" if pos in "nv" else "similar", parent)
        return synset
