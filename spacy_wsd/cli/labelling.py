"""`sheets` and `labels`: from a pile of text to checked labels."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from spacy.tokens import Doc, DocBin
from tqdm import tqdm
from typer import Argument, Exit, Option

from ..corpora.gold import read_gold
from ..corpora.sources import Passage, read_sources, text_id
from ..errors import WSDError
from ..labelling.answers import check_answers, sheets_in
from ..labelling.development import gold_docs
from ..labelling.review import agreement, disputed, gold_uses
from ..labelling.sheets import write_sheets
from ..labelling.store import Labels, read_labels, write_labels
from ..labelling.uses import Use, choose, uses_of
from ..pipeline.pipe import WSD
from ..storage import write_file
from . import options
from .guard import protect_inputs
from .inputs import list_files, read_records
from .pipelines import DEFAULT, PipelineSpec, last_wsd

CHARACTERS = 90_000

Folder = Annotated[Path, Option("--output", "-o", help="A new folder for the sheets.")]
Size = Annotated[int | None, Option("--uses", min=1, help="How many uses to choose.")]
Every = Annotated[bool, Option("--all", help="Ask about every content word.")]
Known = Annotated[
    list[Path] | None, Option("--labels", help="Labels so far, whose uses are not asked again.")
]
Characters = Annotated[int, Option(min=5000, help="The size of a sheet.")]


def sheets(
    output: Folder,
    inputs: options.Inputs = None,
    size: Size = 1000,
    every: Every = False,
    known: Known = None,
    characters: Characters = CHARACTERS,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
) -> None:
    """Write sheets of the uses most worth labelling, for a person or a language model."""
    pipe = last_wsd(PipelineSpec(pipeline, inventory, extend).load())
    records = read_records(list_files(inputs or []), _warn)
    texts = {text_id(record.text): record.text for record in records}
    uses = _uses(pipe, texts.values())
    _write(output, uses, texts, None if every else size, read_labels(known or []), characters)


def labels(
    answered: Annotated[list[Path], Argument(help="Sheets, or folders of them.")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .tsv file to add the good answers to.")
    ] = None,
) -> None:
    """Check the answers to sheets, name each bad or missing one, and store the good ones."""
    protect_inputs(sheets_in(answered), [output])
    found, problems = check_answers(sheets_in(answered))
    for problem in problems:
        print(problem, file=sys.stderr)
    if output and found:
        stored = read_labels([output]) if output.exists() else {}
        write_labels(output, stored | {t: stored.get(t, {}) | own for t, own in found.items()})
    print(f"{sum(map(len, found.values())):,} good answers, {len(problems):,} problems.")
    raise Exit(bool(problems))


def source_sheets(
    config: Path,
    output: Folder,
    size: Size = None,
    words: Annotated[int | None, Option(help="The most words to read of each source.")] = None,
    source: Annotated[list[str] | None, Option(help="Only these sources.")] = None,
    held_out: Annotated[bool, Option("--held-out", help="The held-out documents.")] = False,
    known: Known = None,
    seed: int = 0,
    pipeline: options.Pipeline = DEFAULT,
) -> None:
    """Write sheets for the project's sources. With no --uses, on every content word."""
    pipe = last_wsd(PipelineSpec(pipeline).load())
    passages = [
        passage
        for passage in read_sources(config)
        if passage.held_out == held_out and passage.source in (source or [passage.source])
    ]
    random.Random(seed).shuffle(passages)
    texts = {text_id(text): text for text in _within(passages, words)}
    _write(output, _uses(pipe, texts.values()), texts, size, read_labels(known or []), CHARACTERS)


def gold_sheets(
    corpus: Path,
    output: Folder,
    size: Size = None,
    part: str = "train",
    known: Known = None,
    pipeline: options.Pipeline = DEFAULT,
) -> None:
    """Write blind sheets for a corpus's targets. With --uses, for those that the model disputes."""
    pipe = last_wsd(PipelineSpec(pipeline).load())
    docs: list[Doc] = list(read_gold(pipe.nlp, corpus, pipe.inventory, part=part))
    find = disputed if size else gold_uses
    uses = (use for doc in tqdm(docs, unit=" texts") for use in find(pipe, doc))
    texts = {text_id(doc.text): doc.text for doc in docs}
    _write(output, uses, texts, size, read_labels(known or []), CHARACTERS)


def compare_labels(ours: Path, other: Path, part: str = "all") -> None:
    """Say how often labels agree with another .tsv file of labels, or with a corpus's gold."""
    pipe = last_wsd(PipelineSpec("wsd_first_sense").load())
    gold = (
        read_labels([other])
        if other.suffix == ".tsv"
        else read_gold(pipe.nlp, other, pipe.inventory, part=part)
    )
    uses, senses, meanings = agreement(read_labels([ours]), gold, pipe.inventory)
    print(f"{uses:,} uses: {senses:.1%} agree by sense, and {meanings:.1%} by meaning.")


def development(
    config: Path, known: Path, output: Annotated[Path, Option("--output", "-o")]
) -> None:
    """Write the labelled, held-out passages of the project's sources as a DocBin of gold."""
    protect_inputs([config, known], [output])
    pipe = last_wsd(PipelineSpec(DEFAULT).load())
    held_out = (passage for passage in read_sources(config) if passage.held_out)
    docs = gold_docs(pipe.nlp, held_out, read_labels([known]), pipe.inventory)
    write_file(output, DocBin(docs=docs).to_bytes())


def _warn(message: str) -> None:
    print(message, file=sys.stderr)


def _within(passages: Iterable[Passage], words: int | None) -> Iterator[str]:
    read: dict[str, int] = defaultdict(int)
    for passage in passages:
        if words is None or read[passage.source] < words:
            read[passage.source] += len(passage.text.split())
            yield passage.text


def _uses(pipe: WSD, texts: Iterable[str]) -> Iterator[Use]:
    for text in tqdm(texts, unit=" texts", disable=None):
        yield from uses_of(pipe, pipe.nlp.make_doc(text))


def _write(
    folder: Path,
    uses: Iterable[Use],
    texts: dict[str, str],
    size: int | None,
    known: Labels,
    characters: int,
) -> None:
    fresh, labelled = [], Counter[str]()
    for use in uses:
        if (use.start, use.end) in known.get(use.text, ()):
            labelled[use.word] += 1
        else:
            fresh.append(use)
    chosen = choose(fresh, size, labelled) if size else [use for use in fresh if use.content]
    if not chosen:
        raise WSDError("The text has no use of a listed word that lacks a label.")
    paths = write_sheets(folder, chosen, texts, characters)
    words = len({use.word for use in chosen})
    print(f"{len(chosen):,} uses of {words:,} words are on {len(paths)} sheets in {folder}.")
