"""Where sentences end: at punctuation, blank lines, and line breaks that no margin made."""

from itertools import chain, pairwise

from spacy.tokens import Doc

from ..wrapping import passages
from .marks import PARAGRAPH, bare_texts

MAX_SENTENCE = 150
STOPS = frozenset({".", "!", "?", "...", "?!"})
CLOSERS = frozenset("\"')]")


def hard_breaks(doc: Doc) -> set[int]:
    """The tokens that part paragraphs, or the lines of a list, of queries or of subtitles."""
    breaks = {i for i, text in enumerate(bare_texts(doc)) if PARAGRAPH in text}
    lines = doc.text.split("\n")
    starts = {number for number, _ in passages(enumerate(line.rstrip() for line in lines))}
    line = 0
    for i in doc.to_array("IS_SPACE").nonzero()[0].tolist() if len(lines) > 1 else ():
        if count := doc[i].text.count("\n"):
            line += count
            if line in starts:
                breaks.add(i)
    return breaks


def sentence_ends(doc: Doc, words: list[str]) -> list[int]:
    """The tokens before which sentences end, by the text alone."""
    breaks = hard_breaks(doc) if "" in words else set()
    ends: list[int] = []
    for i in [i for i, word in enumerate(words) if word in STOPS or i in breaks]:
        if ends and i < ends[-1]:
            continue
        end = i + 1
        while end < len(words) and (not words[end] or _continues(doc, words, end)):
            end += 1
        if end < len(words) or words[i]:
            ends.append(end)
    return ends


def _continues(doc: Doc, words: list[str], i: int) -> bool:
    """Whether a token is one more stop, or a quotation mark or bracket that closes."""
    if words[i] not in CLOSERS:
        return words[i] in STOPS
    if doc[i - 1].is_space:
        return False
    return i + 1 == len(words) or bool(doc[i].whitespace_) or not words[i + 1].isalnum()


def sentence_bounds(doc: Doc, words: list[str]) -> list[int]:
    """Where sentences start, by the `Doc`'s own boundaries or `sentence_ends`; then its length."""
    if len(doc) > 1 and doc[1].is_sent_start is not None:
        starts = (doc.to_array("SENT_START") == 1).nonzero()[0].tolist()
    else:
        starts = sentence_ends(doc, words)
    bounds = sorted({0, *starts, len(doc)})
    # Text with no punctuation must not become one context, whose cost would be quadratic.
    steps = (range(start, end, MAX_SENTENCE) for start, end in pairwise(bounds))
    return [*chain.from_iterable(steps), len(doc)]
