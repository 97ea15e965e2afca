"""The `senses` and `search` commands."""

import sys
from functools import cache, partial
from itertools import pairwise
from typing import Annotated

from typer import Argument, Option

from ..errors import WSDError
from ..inventory import Inventory, Sense
from ..pipeline.attributes import entries
from ..targets import words_of
from ..targets.sentences import sentence_bounds
from . import options, workers
from .annotate import Problems, progress
from .formats import columns, json_line, printable
from .inputs import Record, list_files, read_records
from .pipelines import DEFAULT, PipelineSpec, last_wsd


def senses(
    word: Annotated[str, Argument(help="A word in any form, a sense id, a synset or an offset.")],
    pos: Annotated[str | None, Option(help="Only this part of speech: n, v, a or r.")] = None,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
) -> None:
    """List a word's senses."""
    known = last_wsd(PipelineSpec(pipeline, inventory, extend).load()).inventory
    found = known.inflected(word) or ([known[word]] if word in known else [])
    if not (found := [sense for sense in found if sense in known.senses(sense.lemma, pos)]):
        raise WSDError(f"The inventory has no sense of {word!r}.")
    print(columns([(s.id, s.synset, s.offset or "", s.definition or "") for s in found]), end="")


def search(
    sense: Annotated[str, Argument(help="A sense id, a synset such as bank.n.01, or an offset.")],
    inputs: options.Inputs = None,
    below: Annotated[bool, Option("--below", help="Also every kind and instance of it.")] = False,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    threshold: options.Threshold = None,
    lines: options.Lines = False,
    jsonl: options.JsonInput = False,
    processes: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Print the sentences that use a meaning, in any of its words."""
    spec, problems = PipelineSpec(pipeline, inventory, extend, threshold), Problems()
    with workers.pipeline(spec) as nlp:
        wanted = _synset(last_wsd(nlp).inventory, sense)
    records = read_records(list_files(inputs or []), problems, lines=lines, json_lines=jsonl)
    for found in workers.run(
        partial(_job, spec, wanted, below), progress(records), processes, cluster
    ):
        for match in found:
            if sys.stdout.isatty():
                print(printable(f"{match['source']}:{match['line']}: {match['text']}"))
            else:
                sys.stdout.buffer.write(json_line(match).encode())
    problems.finish()


def _synset(inventory: Inventory, name: str) -> str:
    if name not in inventory:
        raise WSDError(f"{name!r} is not a sense. `spacy-wsd senses WORD` lists a word's senses.")
    return inventory[name].synset


@cache
def _matches(sense: Sense, synset: str, below: bool) -> bool:
    # WordNet's verbs have a cycle of hypernyms, so the walk up must remember where it was.
    seen, frontier = set(), {sense}
    while frontier:
        seen |= frontier
        frontier = {parent for own in frontier for parent in own.hypernyms if below} - seen
    return any(own.synset == synset for own in seen)


def _job(spec: PipelineSpec, synset: str, below: bool, records: list[Record]) -> list[Record]:
    found = []
    with workers.pipeline(spec) as nlp:
        finder = last_wsd(nlp).finder
        for record in records:
            doc = nlp.make_doc(record["text"])
            words = words_of(doc)
            possible = (
                sense for target in finder.propose(doc, words) for sense in target.candidates
            )
            if not any(_matches(sense, synset, below) for sense in possible):
                continue
            hits = [entry for entry in entries(nlp(doc)) if _matches(entry.sense, synset, below)]
            for start, end in pairwise(sentence_bounds(doc, words)):
                matches = [
                    {"text": doc[tokens[0].i : tokens[-1].i + 1].text, "id": sense.id}
                    for tokens, sense, _ in hits
                    if start <= tokens[0].i < end
                ]
                if matches:
                    found.append(
                        {**record, "text": doc[start:end].text.strip(), "matches": matches}
                    )
    return found
