"""A text to read, with a card for each word's meaning: HTML with no script and no outside file."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from pathlib import Path

from spacy.tokens import Doc, Token

from ..inventory import Sense
from ..pipeline import attributes
from ..pipeline.meanings import meanings

OTHER_MEANINGS = 3
LEAST_SHOWN = 0.01
DOUBT = 0.6
"""A meaning that scores less is underlined."""

_CONFIDENCE = ((0.9, "very likely"), (DOUBT, "likely"), (0.0, "a guess"))
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class Html(str):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def render(docs: Doc | Iterable[Doc], *, page: bool = False, ids: bool = False) -> Html:
    """A fragment for a notebook or, with `page`, a whole file. `ids` labels every sense."""
    body = "".join(paragraph(doc, ids=ids) for doc in ([docs] if isinstance(docs, Doc) else docs))
    return Html((page_start() if page else _style()) + body)


@cache
def _style() -> str:
    return f"<style>\n{Path(__file__).with_name('page.css').read_text('utf-8')}</style>"


def page_start() -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>Word senses</title>{_style()}'
        '<body style="max-width:44em;margin:2em auto 50vh;padding:0 1em">\n'
        '<p class="wsd" style="font-size:14px;opacity:.75">Point at a word, tap it or tab to it '
        'for its meaning. A <span class="doubt">wavy line</span> marks a guess.</p>\n'
    )


def paragraph(doc: Doc, *, ids: bool = False) -> str:
    parts: list[str] = []
    i = 0
    while i < len(doc):
        first, own = doc[i], {token.i for token in attributes.sense_tokens(doc[i])}
        i += 1
        while i in own:
            i += 1
        text = escape(doc[first.i : i].text if own else first.text)
        parts += (_mark(first, text, ids) if own else text, doc[i - 1].whitespace_)
    # The paragraph takes the focus from a word, so that a tap on it closes the card.
    return f'<p class="wsd" tabindex="-1">{"".join(parts)}</p>\n'


def _needs_no_card(token: Token, sense: Sense) -> bool:
    if sense.source == "glossary" or " " in sense.lemma:
        return False
    is_helper = sense.pos == "v" and sense.lemma in ("be", "have", "do")
    return is_helper or (token.like_num and not token.is_alpha) or len(token) == 1


def _mark(token: Token, text: str, ids: bool) -> str:
    best = attributes.sense(token)
    if best is None or (not ids and _needs_no_card(token, best)):
        return text
    rivals = meanings(token)
    _, score = rivals.pop(best.meaning)
    confidence = next(words for least, words in _CONFIDENCE if score >= least)
    card = f'<span>{_heading(best)} <span class="aside">· {confidence}, {score:.0%}</span></span>'
    card += _description(best)
    ranked = sorted(rivals.values(), key=lambda pair: -pair[1])
    if others := [pair for pair in ranked[:OTHER_MEANINGS] if pair[1] >= LEAST_SHOWN]:
        card += '<span class="aside others">It could also mean:</span>'
        card += "".join(
            f'<span class="aside">{_heading(sense) + ": " if sense.word != best.word else ""}'
            f"{escape(sense.definition or sense.id)} ({share:.0%})</span>"
            for sense, share in others
        )
    if ids:
        text += f"<small>{escape(best.synset)}</small>"
        card += f'<span class="aside">{escape(best.id)}</span>'
    doubt = ' class="doubt"' * (score < DOUBT)
    return f'<mark{doubt} tabindex="0">{text}<span class="card" role="tooltip">{card}</span></mark>'


def _heading(sense: Sense) -> str:
    return f"<b>{escape(sense.lemma)}</b> {_POS_NAMES.get(sense.pos or '', '')}".strip()


@lru_cache(maxsize=1 << 13)
def _description(sense: Sense) -> str:
    """Its definition and an example, which is of this word if its synset has one."""
    stem = sense.lemma.lower()[: max(3, len(sense.lemma) - 1)]
    examples = sorted(sense.examples, key=lambda example: stem not in example.lower())
    shown = "".join(f'<span class="aside"><i>“{escape(e)}”</i></span>' for e in examples[:1])
    return f"<span>{escape(sense.definition or sense.id)}</span>{shown}"
