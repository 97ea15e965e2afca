"""The marks of Markdown and HTML in a plain string, which are read as if they were not there.

A parser would not do: spaCy has already cut the string, and every character must keep its place.
"""

import re
from typing import Any

from spacy.tokens import Doc

PARAGRAPH = "\n\n"

_BLOCKS = "blockquote|br|dd|div|dl|dt|h[1-6]|hr|li|ol|p|pre|section|table|td|th|title|tr|ul"
_INLINE = "a|abbr|b|cite|code|del|em|font|i|img|ins|kbd|mark|q|s|small|span|strong|sub|sup|tt|u"
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]{0,2000})?\s*/?"
_ADDRESS = r"\((?:[^()\s]|\([^()\s]*\))*+(?:\s+\"[^\"\n]*\")?\)"
# Each group is a mark.
_MARKS = re.compile(
    rf"""(?P<block></?(?:{_BLOCKS}){_ATTRIBUTES}>)
      | (</?(?:{_INLINE}){_ATTRIBUTES}> | &nbsp;)
      | (!?\[) [^\[\]]{{0,500}} (\](?:{_ADDRESS}|\[[\w -]*\]))
      | (\[\^\w+\] | \[\d{{1,3}}(?:[,–-]\ ?\d{{1,3}})*\])
      | (?<![\w`])(`) [^`\n]{{1,500}} (?<![\s'])(`)(?!`)
      | (?<![^\W_])(?<![*_~]) ([*_]++|~~++)(?=\S) | (?<=[^\s*_~]) ([*_]++|~~++)(?![^\W_])
      | ^(\#{{1,6}}|>)(?=\ )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SIGNS = re.compile(r"[<\[*_~`#>&]")
_EDGES = re.compile(r"(\W*)(.*?\w)(['’]s|[.!?,;:)\"”]*)", re.DOTALL)
_GONE, _BREAK = "\ue000", "\ue001"
_MASKED = re.compile(f"[{_GONE}{_BREAK}]+")
_BETWEEN_WORDS = re.compile(rf"(?<=\w){_MASKED.pattern}(?=\w)")


def bare_texts(doc: Doc) -> list[str]:
    """Each token's text without marks. A tag that ends a block becomes `PARAGRAPH`."""
    strings: Any = doc.vocab.strings
    texts: list[str] = [strings[orth] for orth in doc.to_array("ORTH").tolist()]
    if not _SIGNS.search("".join(texts)):
        return texts
    spaces = doc.to_array("SPACY").tolist()
    text = "".join([t + " " if space else t for t, space in zip(texts, spaces, strict=True)])
    # The second pass finds the marks inside a link's text.
    masked = _MARKS.sub(_mask, text)
    if masked == text:
        return texts
    masked = _MARKS.sub(_mask, masked)
    changed = []
    for i, start in enumerate(doc.to_array("IDX").tolist()):
        if (part := masked[start : start + len(texts[i])]) != texts[i]:
            rest = _MASKED.sub("", _BETWEEN_WORDS.sub(" ", part))
            texts[i] = rest or (PARAGRAPH if _BREAK in part else "")
            changed.append(i)
    for i in changed:
        _free_word(texts, i)
    return texts


def _mask(match: re.Match[str]) -> str:
    """The match, as long as it was, with a placeholder for each character of its marks."""
    text, offset = match[0], match.start()
    for start, end in map(match.span, range(1, _MARKS.groups + 1)):
        if start >= 0:
            filler = (_BREAK if match["block"] else _GONE) * (end - start)
            text = text[: start - offset] + filler + text[end - offset :]
    return text


def _free_word(texts: list[str], i: int) -> None:
    """A mark kept spaCy from splitting punctuation off, so that moves to the mark's own token."""
    if not (match := _EDGES.fullmatch(texts[i])):
        return
    before, texts[i], after = match.groups()
    for other, punctuation in ((i - 1, before), (i + 1, after)):
        if punctuation and 0 <= other < len(texts) and not texts[other].strip():
            texts[other] = (punctuation if "s" in punctuation else punctuation[0]) + texts[other]
