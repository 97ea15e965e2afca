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
from ..textfiles import read_fields, read_text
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

    @property
    def passage(self) -> str:
        """The head, with up to 25 words on each side."""
        return " ".join([*self.before.split()[-25:], self.head, *self.after.split()[:25]])


def read_instances(path: Path, key: Path | None = None) -> Iterator[Instance]:
    """From a file or a folder of them. A key file's answers take the place of inline ones."""
    keys = {fields[1]: fields[2:] for fields in read_fields(key) if fields[2:]} if key else {}
    for file in sorted(filter(Path.is_file, path.glob("[!.]*"))) if path.is_dir() else [path]:
        text = read_text(file)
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


def read_dictionary(path: Path) -> list[dict[str, Any]]:
    """A task's dictionary as the rows of a glossary."""
    rows, words = [], []
    for word, name, fields in _ENTRY.findall(read_text(path)):
        if word:
            words.append(word)
        elif words:
            gloss = html.unescape(fields.partition('gloss="')[2]).strip()
            gloss = gloss[1:-1] if gloss.startswith("(") and gloss.endswith(")") else gloss
            rows.append((name, words[-1], gloss.partition('"')[0].strip(" ;.")))
    if not rows:
        raise WSDError(f"{path} has no <sense> within a <lexelt>.")
    rows += [(f"{word}.{UNASSIGNABLE}", word, "none of the other senses") for word in words]
    return [
        {"id": name, "lemma": word[:-2], "pos": word[-1], "definition": definition}
        for name, word, definition in rows
    ]


def answer_lines(answers: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The official formats: instance and sense, after the word in a lexical sample."""
    for instance, sense in answers:
        word = re.match(r".+?\.[nvar](?=\.)", instance)
        label = UNASSIGNABLE if sense.endswith(f".{UNASSIGNABLE}") else sense
        yield f"{word[0]} {instance} {label}\n" if word else f"{instance} {label}\n"
