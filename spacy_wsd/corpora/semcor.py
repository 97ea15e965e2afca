"""SemCor 3.0, in the XML that NLTK distributes."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import MissingAssetError, WSDError
from ..inventory import load_wordnet
from ..inventory.keys import KeyResolver
from ..inventory.wordnet import KEY_POS
from .documents import Word, build_doc, parse_xml

HELD_OUT = frozenset(
    "br-a12 br-a31 br-b20 br-c04 br-d03 br-e24 br-f10 br-f33 br-g15 br-h12 br-j05 br-j37 br-j58 "
    "br-k08 br-k22 br-l11 br-n12 br-p05".split()
)
"""No model trains on these documents. They are for choices and calibration."""

_TAG_CLASSES = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def read_semcor(nlp: Language, folder: Path, part: str = "train") -> Iterator[Doc]:
    """A `Doc` per file of the part `train`, `held_out` or `all`."""
    if part not in ("train", "held_out", "all"):
        raise WSDError(f"SemCor has the parts train, held_out and all, not {part!r}.")
    paths = sorted(folder.rglob("br-*.xml"), key=lambda path: path.name)
    paths = [p for p in paths if part == "all" or (p.stem in HELD_OUT) == (part == "held_out")]
    if not paths:
        raise MissingAssetError(
            f"{folder} holds no SemCor file of the part {part!r}. Run `spacy project assets`."
        )
    resolve = KeyResolver(load_wordnet(), folder)
    for path in paths:
        sentences = parse_xml(path).iter("s")
        yield build_doc(nlp, ([_word(element, resolve) for element in s] for s in sentences))
    resolve.report()


def _word(element: Element, resolve: KeyResolver) -> Word:
    text = (element.text or "").replace("_'", "'").replace("_,", ",").replace("_", " ")
    tag = element.get("pos", "")
    if element.tag == "punc":
        return Word(text)
    if element.get("cmd") == "ignore":
        return Word(text, word_class="function" if "dc" not in element.attrib else "")
    if "pn" in element.attrib:
        return Word(text, word_class="name")
    if lexsn := element.get("lexsn"):
        senses = resolve(f"{element.get('lemma')}%{tail}" for tail in lexsn.split(";"))
        return Word(text, senses, senses[0].word if senses else "", KEY_POS.get(lexsn[0], ""))
    if element.get("ot") in ("notag", "complexprep"):
        return Word(text, word_class="other")
    # Unlabelled: whether a proper noun is an entity that WordNet has is not known.
    known = element.get("cmd") == "tag" and not tag.startswith("NNP")
    return Word(text, word_class=_TAG_CLASSES.get(tag[:2], "") if known else "")
