"""The prose of Markdown, HTML and subtitles, with each character's place in its file."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..errors import WSDError

_HIDDEN = frozenset("math pre rp rt script style svg template textarea".split())
_CODE = frozenset("code kbd samp tt var".split())
_BLOCKS = _HIDDEN - {"math", "rp", "rt", "svg"} | frozenset(
    "address article aside blockquote body br button caption dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr label legend li main nav ol "
    "option p section summary table td th title tr ul".split()
)
_INLINE_MARKDOWN = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_HIDDEN_MARKDOWN = {"CodeBlock", "MetadataBlock", "Image"}

_ENTITY = re.compile(r"&#?\w+;?")
_SPACES = str.maketrans("\r\n\t\f", "    ")
_NOISE = re.compile(
    r"\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|\^\w+)\]"  # a citation or a footnote
    r"|\{\\[^{}]*\}|<[\d:]+\.\d{3}>"  # a subtitle's position, or the time of one of its words
    r"|(?<=\s)\s+|^\s+|\s+$"
)
_TIMING = r"[ \t]*([\d:]+[.,:]\d+)[ \t]*-->"
_CUE = re.compile(rf"^{_TIMING}.*((?:\n(?!(?:[ \t]*\d+\s*\n)?{_TIMING})[ \t]*\S.*)*)", re.M)
_SPEAKER = re.compile(r"\n(?=(?:<[^<>]*>)*\s*[-–]|<v[ .])")


class Origin(NamedTuple):
    """For each character of a passage, the characters of the file that it came from."""

    starts: list[int]
    ends: list[int]
    code: list[tuple[int, int]]
    """The stretches of the passage that are code: context for their sentence, but not words."""


class Passage(NamedTuple):
    line: int
    text: str
    origin: Origin
    fields: dict[str, str]


class _Prose:
    """Gathers text from stretches of a file, and cuts it into passages."""

    def __init__(self, source: str) -> None:
        self.source = re.sub(r"\r(?!\n)", "\n", source)
        self.passages: list[Passage] = []
        self.hidden = self.in_code = 0
        self._lines = _line_starts(self.source)
        self._parts: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._code: list[tuple[int, int]] = []

    def add(self, text: str, start: int, end: int, *, code: bool = False) -> None:
        if self.hidden:
            return
        if code or self.in_code:
            self._code.append((start, end))
        self._parts.append(text)
        verbatim = len(text) == end - start
        self._starts += range(start, end) if verbatim else [start] * len(text)
        self._ends += range(start + 1, end + 1) if verbatim else [end] * len(text)

    def cut(self, **fields: str) -> None:
        raw = "".join(self._parts)
        bounds = [0, *(at for noise in _NOISE.finditer(raw) for at in noise.span()), len(raw)]
        kept = [slice(*pair) for pair in zip(bounds[::2], bounds[1::2], strict=True)]
        if (text := "".join(raw[part] for part in kept)).strip():
            starts = [at for part in kept for at in self._starts[part]]
            ends = [at for part in kept for at in self._ends[part]]
            code = [(bisect_right(ends, a), bisect_right(ends, b)) for a, b in self._code]
            line = bisect_right(self._lines, starts[0])
            self.passages.append(Passage(line, text, Origin(starts, ends, code), fields))
        self._parts, self._starts, self._ends, self._code = [], [], [], []

    def add_html(self, start: int, end: int, **fields: str) -> None:
        events = [*_HtmlEvents(self.source[start:end]).events, (end - start, "", 0)]
        for (at, tag, step), (following, _, _) in pairwise(events):
            if tag == "#text":
                self._add_escaped(start + at, start + following)
            elif tag in _BLOCKS:
                self.cut(**fields)
            self.hidden = max(0, self.hidden + step * (tag in _HIDDEN))
            self.in_code = max(0, self.in_code + step * (tag in _CODE))

    def _add_escaped(self, start: int, end: int) -> None:
        for entity in _ENTITY.finditer(self.source, start, end):
            self.add(self.source[start : entity.start()].translate(_SPACES), start, entity.start())
            self.add(html.unescape(entity[0]), *entity.span())
            start = entity.end()
        self.add(self.source[start:end].translate(_SPACES), start, end)


def _line_starts(text: str) -> list[int]:
    return [0, *(newline.end() for newline in re.finditer("\n", text))]


class _HtmlEvents(HTMLParser):
    """Where each tag and text starts, with 1 if it opens an element and -1 if it closes one."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.events: list[tuple[int, str, int]] = []
        self._lines = _line_starts(source)
        try:
            self.feed(source)
            self.close()
        except AssertionError as error:
            raise WSDError(f"not readable as HTML ({error})") from None

    def _note(self, name: str, step: int = 0) -> None:
        line, column = self.getpos()
        self.events.append((self._lines[line - 1] + column, name, step))

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self._note(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._note(tag, -1)

    def handle_data(self, data: str) -> None:
        self._note("#text")

    def handle_comment(self, data: str, /) -> None:
        self._note("#comment")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def read_html(source: str) -> list[Passage]:
    prose = _Prose(source)
    prose.add_html(0, len(source))
    prose.cut()
    return prose.passages


def read_subtitles(source: str) -> list[Passage]:
    """A passage for each cue of SRT or WebVTT, or for each speaker in it."""
    prose = _Prose(source)
    cues = list(_CUE.finditer(prose.source))
    if not cues and source.strip():
        raise WSDError("not SRT or WebVTT: no line gives a cue's times, with `-->`")
    for cue in cues:
        start, end = cue.span(2)
        turns = (turn.start() for turn in _SPEAKER.finditer(prose.source, start, end))
        for bounds in pairwise([start, *turns, end]):
            prose.add_html(*bounds, time=cue[1])
            prose.cut(time=cue[1])
        prose.hidden = prose.in_code = 0
    return prose.passages


def read_markdown(source: str) -> list[Passage]:
    prose = _Prose(source)
    hidden = 0
    for kind, value, start, end in _markdown_events(prose.source):
        if kind in ("Start", "End") and value in _HIDDEN_MARKDOWN:
            hidden += 1 if kind == "Start" else -1
        elif hidden:
            continue
        elif kind in ("Text", "Code"):
            prose.add(value, start, end, code=kind == "Code")
        elif kind == "SoftBreak":
            prose.add("\n", start, end)
        elif kind == "InlineHtml" or (kind, value) == ("End", "HtmlBlock"):
            prose.add_html(start, end)
        if kind == "HardBreak" or (kind in ("Start", "End") and value not in _INLINE_MARKDOWN):
            prose.cut()
            prose.hidden = prose.in_code = 0
    return prose.passages


def _markdown_events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    """Each event's kind, its text or the name of its element, and its extent in characters."""
    from pyromark import Options, events_with_range

    options = Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS
    options |= Options.ENABLE_FOOTNOTES | Options.ENABLE_GFM | Options.ENABLE_HEADING_ATTRIBUTES
    options |= Options.ENABLE_YAML_STYLE_METADATA_BLOCKS * source.startswith("---")
    options |= Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    # The parser counts bytes.
    byte_ends = range(1, len(source) + 1)
    ends = byte_ends if source.isascii() else list(accumulate(len(c.encode()) for c in source))
    for event, extent in events_with_range(source, options=Options(options)):
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        name = next(iter(value)) if isinstance(value, dict) else value
        yield kind, name, bisect_right(ends, extent["start"]), bisect_right(ends, extent["end"])
