"""Princeton's WordNet 3.0 database files, compiled into the arrays that `WordNet` reads."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..storage import Files, pack_arrays, pack_lines
from ..textfiles import read_fields, read_lines
from .forms import POS, form_of
from .wordnet import ARRAYS, KEY_POS, RELATIONS, pack_link

# In this order a synset's row is its interlingual index less one.
_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_QUOTED = re.compile(r'"([^"]*)"')
# Examples start at a quotation after a semicolon or colon, or at one that nothing introduces.
_EXAMPLES = re.compile(
    r"""(?: [;:][\s;]*(?:e\.g\.,?\s*)? | ,?\s+e\.g\.,?\s* | (?<=[).,])\s* ) "(?=[^\s;)])
        (?![^(]*\)(?!.*"))
      | \s(?<!phrase\s)(?<!expression\s)(?<!\bin\s)(?<!\bas\s)(?<!\bor\s) "(?=[^"]*"(?:;|$))
      | ;\s*(?=[^";]*"(?:;|$))""",
    re.VERBOSE,
)


class _Synset(NamedTuple):
    pos: str
    offset: int
    kind: str
    lexfile: int
    words: list[str]
    pointers: list[tuple[str, str, int]]
    word_pointers: list[tuple[Any, ...]]
    """Antonyms and derivations: a pointer, then the numbers of its two words."""
    gloss: str


class _Sense(NamedTuple):
    form: str
    pos: int
    lemma: str
    number: int
    key: str
    row: int
    frequency: int


def compile_wordnet(folder: Path) -> Files:
    synsets = [synset for pos in _FILES for synset in _read_synsets(folder, pos)]
    rows = {(synset.pos, synset.offset): row for row, synset in enumerate(synsets)}
    senses = sorted(_read_senses(folder, rows))
    position = {(sense.lemma, sense.row): i for i, sense in enumerate(senses)}
    members = [
        list(dict.fromkeys(position[word.lower(), row] for word in synset.words))
        for row, synset in enumerate(synsets)
    ]
    links = [
        list(
            dict.fromkeys(
                pack_link(RELATIONS[symbol], rows[pos, offset])
                for symbol, pos, offset in synset.pointers
            )
        )
        for synset in synsets
    ]
    sense_links: list[dict[int, None]] = [{} for _ in senses]
    for row, synset in enumerate(synsets):
        for symbol, pos, offset, source, target in synset.word_pointers:
            other = rows[pos, offset]
            index = position[synsets[other].words[target - 1].lower(), other]
            links_from = sense_links[position[synset.words[source - 1].lower(), row]]
            links_from[pack_link(RELATIONS[symbol], index)] = None
    forms, first_sense = np.unique([sense.form for sense in senses], return_index=True)
    spellings = [
        next(word for word in synsets[sense.row].words if word.lower() == sense.lemma)
        for sense in senses
    ]
    arrays = {
        "forms": pack_lines(forms),
        "form_size": np.diff(first_sense, append=len(senses)).astype(np.uint8),
        "keys": pack_lines(
            f"{spelling}%{sense.key.partition('%')[2]}"
            for spelling, sense in zip(spellings, senses, strict=True)
        ),
        "sense_row": np.array([sense.row for sense in senses], np.int32),
        "sense_count": np.array([sense.frequency for sense in senses], np.uint16),
        "offset_step": np.diff([synset.offset for synset in synsets], prepend=0).astype(np.int32),
        "pos": np.array([POS.index(synset.pos) for synset in synsets], np.uint8),
        "lexfile": np.array([synset.lexfile for synset in synsets], np.uint8),
        "number": _synset_numbers(synsets, senses),
        "glosses": pack_lines(_gloss(synset.gloss) for synset in synsets),
        "members": np.array([i for group in members for i in group], np.int32),
        "member_size": np.array([len(group) for group in members], np.uint8),
        "links": np.array([link for group in links for link in group], np.int32),
        "sense_links": np.array([link for group in sense_links for link in group], np.int32),
        "sense_link_size": np.array([len(group) for group in sense_links], np.uint8),
        "link_size": np.array([len(group) for group in links], np.uint16),
        "supersenses": pack_lines(fields[1] for fields in read_fields(folder / "lexnames")),
        "exceptions": pack_lines(
            f"{form_of(form)}\t{form_of(base)}\t{pos}"
            for pos in POS
            for form, *bases in read_fields(folder / f"{_FILES[pos]}.exc")
            for base in bases
        ),
    }
    return {
        ARRAYS: pack_arrays(arrays, compress=True),
        "LICENSE": (folder / "LICENSE").read_bytes(),
    }


def _read_synsets(folder: Path, pos: str) -> Iterator[_Synset]:
    for line in read_lines(folder / f"data.{_FILES[pos]}"):
        if not line[:1].isdigit():
            continue
        head, _, gloss = line.strip().partition("|")
        offset, lexfile, kind, size, *rest = head.split()
        end = 2 * int(size, 16)
        words = [re.sub(r"\(\w+\)$", "", word) for word in rest[:end:2]]
        fields = rest[end + 1 : end + 1 + 4 * int(rest[end])]
        pointers = [
            (fields[i], fields[i + 2].replace("s", "a"), int(fields[i + 1]))
            for i in range(0, len(fields), 4)
        ]
        between_words = [
            (*pointer, *bytes.fromhex(ends))
            for pointer, ends in zip(pointers, fields[3::4], strict=True)
            if ends != "0000" and pointer[0] in "!+"
        ]
        yield _Synset(pos, int(offset), kind, int(lexfile), words, pointers, between_words, gloss)


def _read_senses(folder: Path, rows: dict[tuple[str, int], int]) -> Iterator[_Sense]:
    for key, offset, number, count in read_fields(folder / "index.sense"):
        lemma, _, tail = key.partition("%")
        pos = KEY_POS[tail[0]]
        row = rows[pos, int(offset)]
        yield _Sense(form_of(lemma), POS.index(pos), lemma, int(number), key, row, int(count))


def _synset_numbers(synsets: list[_Synset], senses: list[_Sense]) -> np.ndarray:
    """The `01` of `bank.n.01`. NLTK counts a lemma's satellites apart from its adjectives."""
    ordered = defaultdict(list)
    for sense in senses:
        ordered[sense.lemma, POS[sense.pos]].append(sense.row)
        if synsets[sense.row].kind == "s":
            ordered[sense.lemma, "s"].append(sense.row)
    numbers = [
        ordered[synset.words[0].lower(), synset.kind].index(row) + 1
        for row, synset in enumerate(synsets)
    ]
    return np.array(numbers, np.uint8)


def _gloss(text: str) -> str:
    """The definition and the examples, with tabs between, and without the examples' authors."""
    text = text.strip()
    start = match.start() if (match := _EXAMPLES.search(text)) else len(text)
    definition, rest = text[:start], text[start:]
    if rest.count('"') % 2:
        examples = [part.strip('":, ') for part in rest.split(";") if '"' in part]
    else:
        examples = _QUOTED.findall(rest)
    if definition.count('"') % 2:
        definition = definition.replace('"', "")
    definition = re.sub(r"(;\s*)+(?=;)|; as in$", "", definition).strip(";:, ")
    return "\t".join([definition, *filter(None, examples)])
