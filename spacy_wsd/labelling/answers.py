"""Checking the answers to sheets, and turning the good ones into labels."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import MissingAssetError
from ..textfiles import read_text
from .sheets import answers_path
from .store import NO_SENSE_ANSWERS, Labels

_ANSWER = re.compile(r"(\d+)\s*:\s*([^\s,;]+)")


def sheets_in(paths: Iterable[Path]) -> list[Path]:
    """Each sheet that is named, or is in a folder that is named."""
    found = []
    for path in paths:
        keys = sorted(path.glob("sheet-*.json")) if path.is_dir() else [path.with_suffix(".json")]
        if not keys or not keys[0].is_file():
            raise MissingAssetError(f"{path} is not a sheet, or a folder that `sheets` wrote.")
        found += [key.with_suffix(".txt") for key in keys]
    return found


def check_answers(sheets: Iterable[Path]) -> tuple[Labels, list[str]]:
    """The labels of the good answers, and a line on each that is bad or missing."""
    labels: Labels = defaultdict(dict)
    problems = []
    for sheet in sheets:
        if not (path := answers_path(sheet)).exists():
            problems.append(f"{path} is missing.")
            continue
        key = json.loads(sheet.with_suffix(".json").read_bytes())
        problems += [f"{path}: {problem}" for problem in _check(path, key, labels)]
    return dict(labels), problems


def _check(path: Path, key: dict[str, Any], labels: Labels) -> Iterator[str]:
    given: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (words := line.lower().lstrip(" \t#`").split(maxsplit=1)):
            continue
        if words[0] not in key:
            yield f"line {number}: the sheet has no section {words[0]!r}."
        for use, answer in _ANSWER.findall("".join(words[1:])):
            given[words[0]][int(use)].add(answer)
    for heading, section in key.items():
        answers = given[heading]
        for number, (text, start, end, allowed) in enumerate(section["uses"], 1):
            try:
                labels[text][start, end] = _read(answers.pop(number, set()), section, allowed)
            except ValueError as error:
                yield f"{heading} {number}: {error}."
        yield from (f"{heading} {number}: the section has no such use." for number in answers)


def _read(answers: set[str], section: dict[str, Any], allowed: list[int]) -> tuple[str, ...]:
    if len(answers) != 1:
        raise ValueError("it has different answers" if answers else "it has no answer")
    [answer] = answers
    if answer in NO_SENSE_ANSWERS:
        return (NO_SENSE_ANSWERS[answer],)
    if not re.fullmatch(r"s?\d+(/s?\d+)?", answer):
        raise ValueError(f"{answer!r} is not a sense's number, two with a slash, or n, f, m or u")
    numbers = list(dict.fromkeys(map(int, re.findall(r"\d+", answer))))
    if wrong := [number for number in numbers if number not in allowed]:
        raise ValueError(f"S{wrong[0]} is not a reading of this use")
    return tuple(section["senses"][number - 1] for number in numbers)
