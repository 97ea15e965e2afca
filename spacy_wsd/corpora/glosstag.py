"""Princeton's sense-tagged WordNet glosses."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from ..errors import WSDError
from ..inventory import WordNet


def read_glosstag(wordnet: WordNet, folder: Path) -> dict[int, set[int]]:
    """For each synset in the `.xml` and `.xml.gz` files, the synsets that its gloss uses."""
    used: dict[int, set[int]] = {}
    for path in sorted([*folder.glob("*.xml"), *folder.glob("*.xml.gz")]):
        for element in _synsets(path):
            synset = wordnet.get(f"{element.get('ofs')}-{element.get('pos')}")
            senses = (wordnet.get(tag.get("sk", "")) for tag in element.iter("id"))
            if synset is not None:
                used[synset.row] = {sense.row for sense in senses if sense is not None}
            element.clear()
    return used


def _synsets(path: Path) -> Iterator[Element]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            yield from (element for _, element in iterparse(file) if element.tag == "synset")
    except (ParseError, EOFError) as error:
        raise WSDError(f"{path} is cut short or not well-formed XML: {error}.") from None
