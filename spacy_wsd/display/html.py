"""Senses over their text, in HTML with no script and no outside file."""

from collections.abc import Iterable
from html import escape

from spacy.tokens import Doc, Token

from ..pipeline import attributes

RUNNERS_UP = 3

STYLE = """<style>
.wsd{font:17px/2.9 system-ui,sans-serif;color:#1c2330;white-space:pre-wrap;margin:0 0 1em}
.wsd mark{position:relative;padding:.2em .3em;border-radius:.35em;color:#1c2330;cursor:help;
background:#e3e6ec;white-space:nowrap}
.wsd .n{background:#d5e8ff}.wsd .v{background:#d6f3dc}.wsd .a{background:#ffe8c2}
.wsd .r{background:#f0dcff}
.wsd mark:focus{outline:2px solid #1c4fd8}
.wsd small{font-size:.62em;font-weight:600;margin-left:.45em;color:#414b5c}
.wsd .card{display:none;position:absolute;z-index:9;left:0;top:110%;width:min(23em,80vw);
padding:.6em .8em;border:1px solid #aab3c2;border-radius:.5em;background:#fff;font-size:14px;
line-height:1.4;white-space:normal;box-shadow:0 4px 14px #0003;
position-area:bottom span-right;position-try-fallbacks:flip-inline}
.wsd mark:hover .card,.wsd mark:focus .card{display:block}
.wsd .card span{display:block}.wsd .card span+span{margin-top:.45em;color:#566073}
@supports (anchor-scope:all){.wsd mark{position:static;anchor-name:--word;anchor-scope:all}
.wsd .card{position:fixed;position-anchor:--word;inset:auto;margin-top:.3em;
position-try-fallbacks:flip-inline,flip-block,flip-inline flip-block}}
</style>"""

PAGE_START = (
    '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width"><title>Word senses</title>'
    f'{STYLE}<body style="max-width:60em;margin:2em auto;padding:0 1em">\n'
)


class Html(str):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc], *, page: bool = False) -> Html:
    """A fragment for a notebook or, with `page`, a whole file."""
    body = "".join(map(paragraph, [docs] if isinstance(docs, Doc) else docs))
    return Html((PAGE_START if page else STYLE) + body)


def paragraph(doc: Doc) -> str:
    parts: list[str] = []
    i = 0
    while i < len(doc):
        first, own = doc[i], {token.i for token in attributes.sense_tokens(doc[i])}
        i += 1
        while i in own:
            i += 1
        text = escape(doc[first.i : i].text)
        parts += (_mark(first, text), doc[i - 1].whitespace_)
    return f'<p class="wsd">{"".join(parts)}</p>\n'


def _mark(token: Token, text: str) -> str:
    if (best := attributes.sense(token)) is None:
        return text
    card = "".join(
        f"<span><b>{escape(sense.synset)}</b> {score:.0%} {escape(sense.definition or '')}</span>"
        for sense, score in attributes.senses(token)[: 1 + RUNNERS_UP]
    )
    return (
        f'<mark class="{escape(best.pos or "")}" tabindex="0">{text}'
        f"<small>{escape(best.synset)}</small>"
        f'<span class="card" role="tooltip">{card}</span></mark>'
    )
