"""The measurements of `benchmark` and `peak-memory`, each of which has a process of its own."""

import json
import sys
import time
from pathlib import Path

import spacy
from spacy.language import Language

from ..corpora.raganato import read_raganato
from ..experiments.peers import PEERS, Peer
from ..experiments.speed import Reader, Texts, measure, peak_megabytes
from ..inventory import load_wordnet
from ..pipeline.scoring import summarise
from .evaluate import predict
from .pipelines import DEFAULT, PipelineSpec

PLAIN_PIPELINES = {"blank": "blank:en", "en_core_web_sm": "en_core_web_sm"}
MODELS = ("fast", "large")


def spec_of(system: str) -> PipelineSpec:
    return PipelineSpec(DEFAULT, model=system) if system in MODELS else PipelineSpec(system)


def _load(system: str) -> tuple[Language, Reader]:
    if system in PLAIN_PIPELINES:
        return spacy.load(PLAIN_PIPELINES[system]), lambda doc: [token.tag_ for token in doc]
    return spec_of(system).load(), lambda doc: [token._.sense for token in doc]


def time_system(
    system: str, texts: list[list[str]], started: float, gold: str | None, quick: bool
) -> dict[str, float]:
    peer = Peer(system) if system in PEERS else None
    nlp, read = (peer.nlp, peer.read) if peer else _load(system)
    read(nlp("She sat on the river bank."))
    found = {"start": time.time() - started} | measure(nlp, read, Texts(*texts), quick=quick)
    if gold and system not in PLAIN_PIPELINES:
        docs = list(read_raganato(nlp, Path(gold)))
        found["f1"] = peer.f1(docs, load_wordnet()) if peer else summarise(predict(nlp, docs))["f"]
    return found


def run_command(arguments: list[str]) -> dict[str, float]:
    from .main import app

    app(arguments, standalone_mode=False)
    return {"memory": peak_megabytes()}


if __name__ == "__main__":
    _request = json.load(sys.stdin)
    print(
        json.dumps(run_command(**_request) if "arguments" in _request else time_system(**_request))
    )
