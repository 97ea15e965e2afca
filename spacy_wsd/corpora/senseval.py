"""Lexical-sample tasks in Senseval's markup, which is not well-formed XML."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import WSDError
from ..inventory import Inventory
from ..inventory.keys import KeyResolver
from ..textfiles import read_fields, read_lines
from .documents import Word, build_doc

UNASSIGNABLE = "U"
"""The tasks' label for a use that fits no sense. As an id it follows its word: `bank.n.U`."""

_INSTANCE = re.compile(
    r"<instance\s+id=\"(([^\"]+?\.[nvar])\.[^\"]*)\"(.*?)</instance>", re.S | re.I
)
_ANSWER = re.compile(r"senseid=\"([^\"]*)\"", re.I)
_CONTEXT = re.compile(r"<context>(.*?)<head[^>]*>(.*?)</head>(.*)</context>", re.S | re.I)
_TAG = re.compile(r"</?\w[^>]*>")
_ENTRY = re.compile(
    r"<lexelt\s+item=\"([^\"]+)\"|<sense\s+id=\"([^\"]+)\"(.*?)\"\s*/>", re.S | re.I
)


class Instance(NamedTuple):
    id: str
    word: str
    before: str
    head: str
    after: str
    keys: list[str]


def read_instances(path: Path, key: Path | None = None) -> Iterator[Instance]:
    """From a file or a folder of them. A key file's answers take the place of inline ones."""
    keys = {fields[1]: fields[2:] for fields in read_fields(key) if fields[2:]} if key else {}
    for file in sorted(p for p in path.iterdir() if p.is_file()) if path.is_dir() else [path]:
        text = "".join(read_lines(file))
        found = _INSTANCE.findall(text)
        if len(found) != text.lower().count("<instance"):
            raise WSDError(f"{file}: an instance is not closed, or its id is not `lemma.pos.NAME`.")
        for name, word, body in found:
            if not (context := _CONTEXT.search(body)):
                raise WSDError(f"{file}: the instance {name} has no <context> with a <head>.")
            before, head, after = (html.unescape(_TAG.sub(" ", part)) for part in context.groups())
            answers = keys.get(name) or _ANSWER.findall(body)
            ids = [f"{word}.{a}" if a == UNASSIGNABLE else a for a in answers]
            yield Instance(name, word, before, head, after, ids)


def read_senseval(
    nlp: Language, path: Path, inventory: Inventory, key: Path | None = None
) -> Iterator[Doc]:
    """A `Doc` per instance. Its first head is the target."""
    resolve = KeyResolver(inventory, key or path)
    for instance in read_instances(path, key):
        head = Word(instance.head, resolve(instance.keys), instance.word, id=instance.id)
        words = [*map(Word, instance.before.split()), head, *map(Word, instance.after.split())]
        yield build_doc(nlp, [words], sentences_known=False)
    resolve.report()


def read_dictionary(path: Path) -> Iterator[dict[str, Any]]:
    """A task's dictionary as the rows of a glossary."""
    row: dict[str, Any] = {}
    for word, name, fields in _ENTRY.findall("".join(read_lines(path))):
        if word:
            lemma, _, pos = word.rpartition(".")
            row = {"lemma": lemma, "pos": pos}
            yield {"id": f"{word}.{UNASSIGNABLE}", **row, "definition": "none of the other senses"}
        else:
            gloss = html.unescape(fields.partition('gloss="')[2]).strip()
            gloss = gloss[1:-1] if gloss.startswith("(") and gloss.endswith(")") else gloss
            yield {"id": name, **row, "definition": gloss.partition('"')[0].strip(" ;.")}


def answer_lines(answers: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The official format, from instance ids and sense ids: word, instance and sense."""
    for instance, sense in answers:
        word = re.match(r".+?\.[nvar](?=\.)", instance)
        label = UNASSIGNABLE if sense.endswith(f".{UNASSIGNABLE}") else sense
        yield f"{word[0] if word else instance} {instance} {label}\n"
