"""Training texts as flat arrays. They hold words and not pieces, so they serve every encoder."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, fields
from functools import cached_property
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import WSDError
from ..model.artifact import row_name
from ..model.options import NO_SENSE_ROWS, class_index
from ..storage import pack_json, pack_named, read_stored, view_named, write_folder
from ..targets import Target
from ..targets.words import text_key
from .sources import Sources
from .synsets import Synsets
from .texts import Text

NAMES = "names.json"
NO_ANSWER = -1

Options = tuple[tuple[int, int, int, int], ...]
"""Each option's row, its class, and numbers that the options of one lemma and one meaning share."""


@dataclass
class Dataset:
    vocabulary: list[str]
    sources: list[str]
    synsets: list[str]
    """The rows after WordNet 3.0's."""

    words: np.ndarray
    """This and the next two have a value per token."""
    cases: np.ndarray
    ends_sentence: np.ndarray

    text_sizes: np.ndarray
    """This and the next three, per text."""
    text_sources: np.ndarray
    text_keys: np.ndarray
    defines: np.ndarray

    target_tokens: np.ndarray
    """End to end, in the order of their first tokens. The next five have a value per target."""
    target_sizes: np.ndarray
    target_sets: np.ndarray
    answers: np.ndarray
    """The best and the second option, or `NO_ANSWER`."""
    weights: np.ndarray
    known_classes: np.ndarray

    set_sizes: np.ndarray
    options: np.ndarray
    """The `Options` of each set, end to end."""

    @cached_property
    def fingerprint(self) -> int:
        """Differs when a teacher's logits would no longer fit."""
        parts = (self.words, self.target_tokens, self.target_sets, self.answers, self.options)
        return zlib.crc32(np.array([zlib.crc32(part.tobytes()) for part in parts]).tobytes())

    def save(self, folder: Path) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        lists = {name: values.pop(name) for name in ("vocabulary", "sources", "synsets")}
        write_folder(folder, {NAMES: pack_json(lists), **pack_named(values)})

    @staticmethod
    def load(folder: Path) -> "Dataset":
        files = read_stored(folder)
        return Dataset(**json.loads(files[NAMES]) | view_named(files))


class Builder:
    """Collects texts, in one process."""

    def __init__(self, synsets: Synsets) -> None:
        self._synsets = synsets
        self._vocabulary: dict[str, int] = {}
        self._sources: dict[str, int] = {}
        self._sets: dict[tuple[int, bool], int] = {}
        self._options: list[Options] = []
        self._kept: list[object] = []
        self._columns: dict[str, list[Any]] = defaultdict(list)

    def add(self, source: str, texts: Iterable[Text]) -> "Builder":
        columns, vocabulary = self._columns, self._vocabulary
        number = self._sources.setdefault(source, len(self._sources))
        for text in texts:
            start = len(columns["words"])
            columns["words"] += [vocabulary.setdefault(w, len(vocabulary)) for w in text.words]
            columns["cases"] += text.cases.tolist()
            columns["ends"] += [start + end - 1 for end in text.ends if end]
            columns["text_sizes"].append(len(text.words))
            columns["text_sources"].append(number)
            columns["text_keys"].append(text_key(text.words))
            columns["defines"].append(self._synsets.row(text.defines) if text.defines else -1)
            for place, target in sorted(enumerate(text.targets), key=lambda pair: pair[1].tokens):
                right, weight = text.answers.get(place, ((), 0.0))
                tokens = [start + i for i in target.tokens if text.words[i]]
                if tokens:
                    columns["target_tokens"] += tokens
                    columns["target_sizes"].append(len(tokens))
                    columns["target_sets"].append(self._set(target))
                    columns["answers"] += [*right, NO_ANSWER, NO_ANSWER][:2]
                    columns["weights"].append(weight)
                    columns["known_classes"].append(text.classes.get(place, NO_ANSWER))
        return self

    def _set(self, target: Target) -> int:
        candidates, phrase = target.candidates, len(target.tokens) > 1
        if (key := (id(candidates), phrase)) not in self._sets:
            # An object that is kept keeps its id.
            self._kept.append(candidates)
            self._sets[key] = len(self._options)
            lemmas = list(dict.fromkeys(candidates.words))
            options = [
                (
                    self._synsets.row(sense),
                    class_index(sense.pos or "n", phrase=phrase),
                    lemmas.index(sense.word),
                    meaning,
                )
                for sense, meaning in zip(candidates, candidates.meanings.tolist(), strict=True)
            ]
            for name in ("parts",) if phrase else ("function", "name"):
                row = len(self._synsets) + NO_SENSE_ROWS[name]
                options.append((row, class_index(name, phrase=phrase), -1, -1))
            self._options.append(tuple(options))
        return self._sets[key]

    def build(self) -> Dataset:
        columns = self._columns
        kinds = {np.int8: "cases text_sources known_classes", np.int64: "text_keys"}
        kinds |= {np.int32: "words text_sizes defines target_tokens target_sizes target_sets"}
        arrays = {
            name: np.array(columns[name], kind)
            for kind, names in kinds.items()
            for name in names.split()
        }
        return Dataset(
            vocabulary=[*self._vocabulary],
            sources=[*self._sources],
            synsets=list(map(row_name, self._synsets.added())),
            ends_sentence=np.bincount(np.array(columns["ends"], int), None, len(columns["words"]))
            > 0,
            answers=np.array(columns["answers"], np.int16).reshape(-1, 2),
            weights=np.array(columns["weights"], np.float32),
            set_sizes=np.array(list(map(len, self._options)), np.int32),
            options=np.array([o for own in self._options for o in own], np.int32).reshape(-1, 4),
            **arrays,
        )


def join(parts: Sequence[Dataset]) -> Dataset:
    """Datasets of the same sources and synsets, end to end."""
    columns: dict[str, list[np.ndarray]] = defaultdict(list)
    words = tokens = sets = 0
    for part in parts:
        shifts = {"words": words, "target_tokens": tokens, "target_sets": sets}
        for name, value in vars(part).items():
            if isinstance(value, np.ndarray):
                columns[name].append(value + shifts[name] if name in shifts else value)
        words, tokens = words + len(part.vocabulary), tokens + len(part.words)
        sets += len(part.set_sizes)
    arrays = {name: np.concatenate(values) for name, values in columns.items()}
    vocabulary: dict[str, int] = {}
    numbers = [vocabulary.setdefault(w, len(vocabulary)) for p in parts for w in p.vocabulary]
    arrays["words"] = np.array(numbers, np.int32)[arrays["words"]]
    return Dataset([*vocabulary], parts[0].sources, parts[0].synsets, **arrays)


def prepare(paths: dict[str, Any], names: Sequence[str], processes: int) -> Dataset:
    """Read these `Sources`."""
    if unknown := [name for name in names if name[0] == "_" or not hasattr(Sources, name)]:
        raise WSDError(f"{unknown[0]!r} is not a source of training texts.")
    if processes == 1:
        return _prepare_part(paths, names, 0, 1)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        jobs = [pool.submit(_prepare_part, paths, names, i, processes) for i in range(processes)]
        return join([job.result() for job in jobs])


def _prepare_part(paths: dict[str, Any], names: Sequence[str], part: int, parts: int) -> Dataset:
    sources = Sources(paths, part, parts)
    builder = Builder(Synsets(sources.wordnet))
    for name in names:
        builder.add(name, getattr(sources, name)())
    return builder.build()
