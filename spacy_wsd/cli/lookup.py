"""The `senses` and `search` commands."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

from typer import Argument, Option

from ..errors import WSDError
from ..inventory import Inventory, Sense
from ..inventory.forms import form_of
from ..targets import words_of
from . import options, workers
from .annotate import Problems, progress
from .decisions import by_sentence, marks, tagged
from .formats import columns, json_line, printable
from .guard import protect_inputs
from .inputs import InputFormat, Reading, Record, list_files, read_records
from .pipelines import DEFAULT, PipelineSpec, last_wsd


def senses(
    word: Annotated[str, Argument(help="A word in any form, a sense id, a synset or an offset.")],
    pos: Annotated[str | None, Option(help="Only this part of speech: n, v, a or r.")] = None,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    modern: options.Modern = None,
) -> None:
    """List a word's senses."""
    known = last_wsd(PipelineSpec(pipeline, inventory, extend, modern=modern).load()).inventory
    found = known.inflected(word) or ([known[word]] if word in known else [])
    if not (found := [sense for sense in found if sense in known.senses(sense.lemma, pos)]):
        raise WSDError(f"The inventory has no sense of {word!r}.")
    print(columns([(s.id, s.synset, s.offset or "", s.definition or "") for s in found]), end="")


def search(
    sense: Annotated[str, Argument(help="A sense id, a synset such as bank.n.01, or an offset.")],
    inputs: options.Inputs = None,
    exact: Annotated[
        bool, Option("--exact", help="Only its synset, not the rest of its meaning.")
    ] = False,
    below: Annotated[bool, Option("--below", help="Also every kind and instance of it.")] = False,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    closed: options.Closed = False,
    modern: options.Modern = None,
    model: options.Model = None,
    threshold: options.Threshold = None,
    input_format: options.InputKind = None,
    jsonl: options.JsonInput = False,
    lines: options.Lines = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
    processes: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Print the sentences that use a meaning, in any of its words."""
    spec = PipelineSpec(pipeline, inventory, extend, threshold, closed, modern, model)
    reading = Reading(InputFormat.jsonl if jsonl else input_format, lines, column, encoding)
    files, problems = list_files(inputs or [], reading), Problems()
    protect_inputs([*files, *spec.sources()], [])
    with workers.pipeline(spec) as nlp:
        if sense not in last_wsd(nlp).inventory:
            raise WSDError(f"{sense!r} is not a sense. `spacy-wsd senses WORD` lists a word's.")
    batches = progress(read_records(files, problems, reading))
    for found in workers.run(partial(_job, spec, sense, exact, below), batches, processes, cluster):
        for match in found:
            if sys.stdout.isatty():
                print(printable(f"{match['source']}:{match['line']}: {match['text']}"))
            else:
                sys.stdout.buffer.write(json_line(match).encode())
    problems.finish()


@cache
def matcher(inventory: Inventory, name: str, exact: bool, below: bool) -> Callable[[Sense], bool]:
    """Whether a sense is one that a search for `name` finds.

    By meaning, those are the synsets of its word's meaning, and the meaning in each synonym.
    """
    wanted = inventory[name]
    group = [wanted] if exact else inventory.senses_of_meaning(wanted)
    concepts = {sense.concept for sense in group}
    synonyms = (sense for word in wanted.synonyms for sense in inventory.listed(form_of(word)))
    meanings = {
        sense.meaning for sense in synonyms if sense.concept == wanted.concept and not exact
    }

    @cache
    def matches(sense: Sense) -> bool:
        if sense.concept in concepts or sense.meaning in meanings:
            return True
        return below and any(map(sense.is_a, group))

    return matches


def _job(
    spec: PipelineSpec, name: str, exact: bool, below: bool, records: list[Record]
) -> list[dict[str, Any]]:
    found = []
    with workers.pipeline(spec) as nlp:
        finder = last_wsd(nlp).finder
        matches = matcher(finder.inventory, name, exact, below)

        def is_possible(record: Record) -> bool:
            doc = nlp.make_doc(record.text)
            return any(matches(s) for t in finder.propose(doc, words_of(doc)) for s in t.candidates)

        for doc, record in tagged(nlp, list(filter(is_possible, records))):
            hits = (mark for mark in marks(doc, record) if matches(finder.inventory[mark["id"]]))
            for sentence, own in by_sentence(doc, hits):
                start = sentence.start_char
                own = [m | {"start": m["start"] - start, "end": m["end"] - start} for m in own]
                fields = {"sentence_start": start, "text": sentence.text, "matches": own}
                found.append(record.head(fields) | fields)
    return found
