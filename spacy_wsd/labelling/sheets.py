"""Sheets of uses, grouped by word, for a person or a language model to answer.

Beside each `NAME.txt` is `NAME.json`, which says what its numbers stand for. A sheet shows neither
the model's guess nor an old label.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import WSDError
from ..inventory import Sense
from ..storage import pack_json, write_file
from ..textfiles import read_lines
from .uses import Use

TEXTS = "texts.jsonl"
MOST_USES = 120
"""In one section, so that its senses stay in view."""

INSTRUCTIONS = """\
Say which sense each [[marked]] word has. Work as a careful lexicographer: judge by reading, and do
not favour the first sense out of habit. Write a line per section into {answers}: its heading, then
each use's number, a colon and the answer, as in

    build 1:2 2:1/3 3:n 4:f

An answer is the number of a sense, or two with a slash, the better first, if the context truly fits
both. The sense must have the part of speech that the word has there. Choose a multiword entry when
the word is part of it and it means that there. In any other compound the word has its own sense.
If no sense is right, answer

    n  a name, or part of one, that is not the very entity of a listed sense (a brand, a surname, a
       team, a title). Ordinary words in a descriptive name or a heading keep their senses.
    f  a function word (auxiliary, preposition, pronoun, determiner, conjunction), a stray letter,
       or part of an idiom or fixed expression that is not listed
    m  an ordinary word whose meaning is missing: no listed sense is even near
    u  unclear: a typing error, or too little context to tell

"""


class Section(NamedTuple):
    heading: str
    text: str
    key: dict[str, Any]


def write_sheets(
    folder: Path, uses: Iterable[Use], texts: dict[str, str], characters: int
) -> list[Path]:
    """`texts` are by their ids. Those that the sheets use are kept with them."""
    if folder.exists() and any(folder.iterdir()):
        raise WSDError(f"{folder} is not empty, and may hold answers. Choose a new folder.")
    sheets: list[list[Section]] = []
    room = 0
    for section in _sections(uses := list(uses)):
        if len(section.text) > room:
            sheets.append([])
            room = characters - len(INSTRUCTIONS) - 20
        sheets[-1].append(section)
        room -= len(section.text)
    paths = [folder / f"sheet-{number:03}.txt" for number in range(1, len(sheets) + 1)]
    for path, sections in zip(paths, sheets, strict=True):
        head = INSTRUCTIONS.format(answers=answers_path(path).name)
        write_file(path, "".join([head, *(section.text for section in sections)]).encode())
        write_file(path.with_suffix(".json"), pack_json({s.heading: s.key for s in sections}))
    used = sorted({use.text for use in uses})
    write_file(folder / TEXTS, (pack_json({"text": texts[name]}) + b"\n" for name in used))
    return paths


def answers_path(sheet: Path) -> Path:
    return sheet.with_suffix(".answers.txt")


def read_texts(folder: Path) -> list[str]:
    return [json.loads(line)["text"] for line in read_lines(folder / TEXTS)]


def _sections(uses: list[Use]) -> Iterator[Section]:
    by_word = defaultdict(list)
    for use in uses:
        by_word[use.word].append(use)
    for word, own in sorted(by_word.items()):
        # Uses of one form come together, and so each part lists fewer readings.
        own.sort(key=lambda use: (len(use.readings) > 1, use.readings[-1][0].id, use.text))
        for part, start in enumerate(range(0, len(own), MOST_USES), 1):
            heading = f"{word}~{part}" if part > 1 else word
            yield _section(heading, word, own[start : start + MOST_USES])


def _section(heading: str, word: str, uses: list[Use]) -> Section:
    listed = dict.fromkeys(sense for use in uses for entry in use.readings for sense in entry)
    senses = sorted(listed, key=lambda s: (s.word[:-2] != word, s.word[:-2], s.word[-1] != "n"))
    numbers = {sense: number for number, sense in enumerate(senses, 1)}
    lines = [f"## {heading}"]
    lines += [f"S{number} {_describe(sense)}" for sense, number in numbers.items()]
    lines += [f"{number}. {use.context}" for number, use in enumerate(uses, 1)]
    key = {
        "senses": [sense.id for sense in senses],
        "uses": [
            [use.text, use.start, use.end, [numbers[s] for entry in use.readings for s in entry]]
            for use in uses
        ],
    }
    return Section(heading, "\n".join(lines) + "\n", key)


def _describe(sense: Sense) -> str:
    name = f"{sense.lemma}.{sense.pos}" if sense.pos else sense.lemma
    synonyms = f" ({', '.join(sense.synonyms[:3])})" if sense.synonyms else ""
    # An example of the word itself says more than one of a synonym.
    stem = sense.lemma.lower()[:4]
    example = min(sense.examples, key=lambda text: stem not in text.lower(), default="")
    return f"{name}{synonyms} {sense.definition or sense.id}{f' | {example}' if example else ''}"
