"""The commands that `project.yml` runs to build data and models."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import spacy
from spacy.tokens import DocBin
from tqdm import tqdm
from typer import Argument, Option, Typer

from ..corpora.gold import read_gold
from ..corpora.semcor import read_semcor
from ..corpora.senseval import read_dictionary, read_instances
from ..corpora.text import read_paragraphs
from ..errors import WSDError
from ..experiments import gloss_relations
from ..features.svd import fit_sma
from ..inventory import load_wordnet
from ..resources.phrases import count_phrases
from ..storage import DATA, read_stored, write_file, write_folder
from . import options
from .formats import json_line
from .guard import protect_inputs
from .pipelines import DEFAULT, PipelineSpec, last_wsd

app = Typer(help="The steps of the workflows in project.yml.", no_args_is_help=True)

Texts = Annotated[Path, Argument(help="A folder of .txt files.")]
Otherwise = Annotated[Path | None, Option(help="SemCor, to use if the folder does not exist.")]
Output = Annotated[Path, Option("--output", "-o")]


def _paragraphs(folder: Path, otherwise: Path | None) -> Iterable[str]:
    if folder.exists() or not otherwise:
        return tqdm(read_paragraphs(folder), unit=" paragraphs")
    print(f"{folder} does not exist, so the text of {otherwise} stands in.", file=sys.stderr)
    return (s.text for doc in read_semcor(spacy.blank("en"), otherwise) for s in doc.sents)


@app.command()
def tag_glosses(
    output: Output, pipeline: options.Pipeline = DEFAULT, step: Annotated[int, Option(min=1)] = 1
) -> None:
    """Make gloss relations by tagging every gloss, or one in `step`."""
    protect_inputs([pipeline], [output])
    nlp = PipelineSpec(pipeline, modern=False if pipeline == DEFAULT else None).load()
    write_folder(output, gloss_relations.tag_glosses(nlp, load_wordnet(), step))


@app.command()
def merge_glosstag(glosstag: Path, output: Output, ours: Path = DATA / "gloss_relations") -> None:
    """Put Princeton's tags in the place of ours, and say how often they agree."""
    protect_inputs([glosstag, ours], [output])
    files, agreement = gloss_relations.prefer_princeton(load_wordnet(), read_stored(ours), glosstag)
    write_folder(output, files)
    print(f"{agreement:.1%} of Princeton's gloss relations were ours too.")


@app.command("fit-sma")
def sma(
    text: Texts, output: Output, otherwise: Otherwise = None, p: Annotated[int, Option(min=1)] = 300
) -> None:
    """Decompose plain text for the space `sma`."""
    protect_inputs([text, otherwise], [output])
    write_folder(output, fit_sma(load_wordnet(), _paragraphs(text, otherwise), p))


@app.command()
def index_phrases(text: Texts, output: Output, otherwise: Otherwise = None) -> None:
    """Count the phrases of plain text for `wsd_relatives`."""
    protect_inputs([text, otherwise], [output])
    write_folder(output, count_phrases(_paragraphs(text, otherwise)))


@app.command()
def glossary(
    dictionary: Path,
    output: Output,
    examples: Annotated[Path | None, Option(help="Instances to give as example sentences.")] = None,
    most: Annotated[int | None, Option(help="The most examples for a sense.")] = None,
) -> None:
    """Convert a Senseval dictionary to a glossary."""
    protect_inputs([dictionary, examples], [output])
    texts = defaultdict(list)
    for instance in read_instances(examples) if examples else ():
        for key in instance.keys:
            texts[key].append(instance.passage)
    rows = ({**row, "examples": texts[row["id"]][:most]} for row in read_dictionary(dictionary))
    write_file(output, (json_line(row).encode() for row in rows))


@app.command()
def tag(
    corpus: Path,
    output: Output,
    tagger: str = "en_core_web_sm",
    inventory: options.Inventory = None,
    key: options.Key = None,
    part: str = "all",
) -> None:
    """Tag and parse an annotated corpus once, into a DocBin."""
    protect_inputs([corpus, tagger, inventory, key], [output])
    known = last_wsd(PipelineSpec("wsd_first_sense", inventory, modern=False).load()).inventory
    try:
        nlp = spacy.load(tagger, exclude=["ner"])
    except OSError:
        raise WSDError(f"The tagger is missing: python -m spacy download {tagger}") from None
    docs = nlp.pipe(read_gold(nlp, corpus, known, key=key, part=part), batch_size=8)
    write_file(output, DocBin(docs=tqdm(docs, "Tagging", unit=" texts")).to_bytes())
