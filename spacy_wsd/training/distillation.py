"""A teacher's answers on plain text, kept in shards for a student to learn from."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from spacy.language import Language

from ..errors import MissingAssetError, WSDError
from ..storage import unpack_arrays, unpack_lines
from .labels import Choice, Labeller, Text

SHARD_WORDS = 50_000


def unlabelled(
    nlp: Language, labeller: Labeller, paragraphs: list[str]
) -> tuple[list[Text], np.ndarray]:
    """Texts with a choice for every possible target, and one array that holds all their `gold`."""
    started = [labeller.start(nlp.make_doc(paragraph)) for paragraph in paragraphs]
    listed = [[labeller.options(target) for target in targets] for _, _, targets in started]
    gold = np.zeros(sum(len(rows) for own in listed for rows, _ in own), np.float32)
    at = 0
    for (text, _, targets), own in zip(started, listed, strict=True):
        for target, (rows, classes) in zip(targets, own, strict=True):
            answer = gold[at : at + len(rows)]
            text.choices.append(Choice(target.tokens, rows, classes, answer, rows >= 0))
            at += len(rows)
    return [text for text, _, _ in started], gold


def shards(paragraphs: Iterator[str], words: int, seed: int) -> list[list[str]]:
    """A fixed random sample of about `words` words. A larger sample starts with a smaller one."""
    pool = [" ".join(paragraph.split()) for paragraph in paragraphs]
    random.Random(seed).shuffle(pool)
    found: list[list[str]] = []
    total = 0
    for paragraph in pool:
        if total >= words:
            break
        if total >= len(found) * SHARD_WORDS:
            found.append([])
        found[-1].append(paragraph)
        total += paragraph.count(" ") + 1
    return found


def distilled(nlp: Language, labeller: Labeller, folder: Path, weight: float) -> Iterator[Text]:
    if not (paths := sorted(folder.glob("*.npz"))):
        raise MissingAssetError(f"{folder} holds no labelled text. Run `spacy project run label`.")
    for path in paths:
        arrays = unpack_arrays(path.read_bytes())
        texts, gold = unlabelled(nlp, labeller, unpack_lines(arrays["paragraphs"]))
        if len(gold) != len(arrays["gold"]):
            raise WSDError(f"{path} was labelled by another release. Delete it and label again.")
        gold[:] = arrays["gold"]
        for text in texts:
            text.choices = [_weighed(choice, weight) for choice in text.choices]
            yield text


def _weighed(choice: Choice, weight: float) -> Choice:
    """The teacher's likeliest part of speech stands in for the lemma that a corpus would give."""
    best = choice.gold.argmax()
    same = (choice.classes == choice.classes[best]) & choice.same_lemma
    return choice._replace(same_lemma=same, weight=weight)
