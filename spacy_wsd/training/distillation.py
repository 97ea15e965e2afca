"""A teacher's answers for every possible target, kept in shards for a student to learn from."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from spacy.language import Language

from ..errors import MissingAssetError, WSDError
from ..storage import unpack_arrays, unpack_lines
from .labels import Choice, Labeller, Text

SHARD_WORDS = 50_000
TEMPERATURE = 2.0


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
            # A temperature shrinks the gradient by as much, which the weight makes up for.
            choice = Choice(target.tokens, rows, classes, answer, rows >= 0)
            text.choices.append(choice._replace(weight=TEMPERATURE, temperature=TEMPERATURE))
            at += len(rows)
    return [text for text, _, _ in started], gold


def sample(paragraphs: Iterable[str], words: int, seed: int) -> Iterator[str]:
    """A fixed random sample of about `words` words. A larger sample starts with a smaller one."""
    pool = [" ".join(paragraph.split()) for paragraph in paragraphs]
    random.Random(seed).shuffle(pool)
    for paragraph in pool:
        if words <= 0:
            return
        words -= paragraph.count(" ") + 1
        yield paragraph


def shards(paragraphs: Iterable[str]) -> list[list[str]]:
    found: list[list[str]] = []
    total = 0
    for paragraph in paragraphs:
        if total >= len(found) * SHARD_WORDS:
            found.append([])
        found[-1].append(paragraph)
        total += paragraph.count(" ") + 1
    return found


def distilled(nlp: Language, labeller: Labeller, folder: Path) -> Iterator[Text]:
    if not (paths := sorted(folder.glob("*.npz"))):
        raise MissingAssetError(f"{folder} holds no labelled text. Run `spacy project run label`.")
    for path in paths:
        arrays = unpack_arrays(path.read_bytes())
        texts, gold = unlabelled(nlp, labeller, unpack_lines(arrays["paragraphs"]))
        if len(gold) != len(arrays.get("answers", ())):
            raise WSDError(f"{path} was labelled by another release. Delete it and label again.")
        gold[:] = arrays["answers"]
        for text in texts:
            text.choices = list(map(_with_lemma, text.choices))
            yield text


def _with_lemma(choice: Choice) -> Choice:
    """The teacher's likeliest part of speech stands in for the lemma that a corpus would give."""
    same = (choice.classes == choice.classes[choice.gold.argmax()]) & choice.same_lemma
    return choice._replace(same_lemma=same)


def complete(texts: Iterable[Text], answered: Iterable[Text]) -> list[Text]:
    """Give texts the teacher's answers where they have no label. Returns its other texts."""
    rest = {text.string: text for text in answered}
    for text in texts:
        if text.string in rest:
            known = {token for choice in text.choices for token in choice.tokens}
            text.choices += [c for c in rest.pop(text.string).choices if known.isdisjoint(c.tokens)]
    return list(rest.values())
