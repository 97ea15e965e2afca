"""One system's speed, memory and accuracy, measured in a process of its own for `benchmark`."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.raganato import read_raganato
from ..inventory import load_wordnet
from ..pipeline.scoring import summarise
from ..pipeline.stored import Stored
from ..spans import GOLD, TARGETS
from ..targets.words import CLOSED_CLASS
from .evaluate import predict
from .pipelines import PipelineSpec, process

PLAIN_PIPELINES = {"blank": "blank:en", "en_core_web_sm": "en_core_web_sm"}


def _lesk(name: str) -> Callable[[list[str], str, str | None], Any]:
    if name == "lesk":
        from nltk.wsd import lesk

        return lesk
    from pywsd.lesk import simple_lesk

    return lambda words, word, pos: simple_lesk(" ".join(words), word, pos)


def _load(name: str) -> tuple[Language, Callable[[Doc], object]]:
    """A pipeline, and what a user would then do with each `Doc` to get its senses."""
    if name in PLAIN_PIPELINES:
        return spacy.load(PLAIN_PIPELINES[name]), lambda doc: [token.tag_ for token in doc]
    if name not in ("lesk", "pywsd"):
        return PipelineSpec(name).load(), lambda doc: [token._.sense for token in doc]
    lesk, nlp = _lesk(name), spacy.blank("en")
    nlp.add_pipe("sentencizer")

    def read(doc: Doc) -> object:
        sentences = ([token.lower_ for token in sentence] for sentence in doc.sents)
        return [
            lesk(s, w, None) for s in sentences for w in s if w.isalpha() and w not in CLOSED_CLASS
        ]

    return nlp, read


def _f1(name: str, nlp: Language, gold: Path) -> float:
    docs = list(read_raganato(nlp, gold))
    if name not in ("lesk", "pywsd"):
        return summarise(predict(nlp, docs))["f"]
    lesk, wordnet, right = _lesk(name), load_wordnet(), []
    for doc in docs:
        for span in doc.spans[TARGETS]:
            lemma, _, pos = span.label_.rpartition(".")
            synset = lesk([token.text for token in span.sent], lemma, pos)
            offsets = {wordnet[g.label_].offset for g in doc.spans[GOLD] if g.id_ == span.id_}
            right.append(bool(synset) and f"{synset.offset():08}-{pos}" in offsets)
    return statistics.fmean(right)


def measure(name: str, texts: dict[str, Any], started: float, gold: str) -> dict[str, float]:
    import resource

    if name == "pywsd":
        # It is so slow that a tenth of the text must do.
        texts = {kind: own[: len(own) // 10 + 1] for kind, own in texts.items()}
    nlp, read = _load(name)
    read(nlp("She sat on the river bank."))
    found = {"start": time.time() - started}

    def seconds(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    def query(text: str) -> float:
        return seconds(lambda: read(nlp(text)))

    tokenizer = spacy.blank("en").tokenizer
    found["query"] = statistics.median(map(query, texts["queries"]))
    size = sum(len(tokenizer(text)) for text in texts["paragraphs"])
    found["pipe"] = size / seconds(lambda: [bool(read(d)) for d in nlp.pipe(texts["paragraphs"])])
    found["memory"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    found["call"] = sum(len(tokenizer(t)) for t in texts["more"]) / sum(map(query, texts["more"]))
    found["book"] = len(tokenizer(texts["book"])) / query(texts["book"])
    own = [name for name, pipe in nlp.pipeline if isinstance(pipe, Stored)]
    if own:
        docs = list(nlp.pipe(texts["tagged"], disable=own))
        rest = process(nlp, docs, tagged=True)
        found["alone"] = sum(map(len, docs)) / seconds(lambda: list(map(read, rest)))
    if gold and name not in PLAIN_PIPELINES:
        found["f1"] = _f1(name, nlp, Path(gold))
    return found


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], json.load(sys.stdin), float(sys.argv[2]), sys.argv[3])))
