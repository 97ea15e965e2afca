"""A text to read, with a card for each word's meaning: HTML with no script and no outside file."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from pathlib import Path

from spacy.tokens import Doc, Token

from ..inventory import Sense
from ..pipeline import records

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
    text, done = doc.text, 0
    stretches = [
        (stretch[0].idx, stretch[-1].idx + len(stretch[-1]), decision)
        for tokens, decision in records.answers(doc)
        if ids or not _needs_no_card(tokens[0], decision.answer()[0])
        for stretch in _stretches(tokens)
    ]
    for start, end, decision in sorted(stretches, key=lambda stretch: stretch[0]):
        if start >= done:
            parts += escape(text[done:start]), _mark(escape(text[start:end]), decision, ids)
            done = end
    # The paragraph takes the focus from a word, so that a tap on it closes the card.
    return f'<p class="wsd" tabindex="-1">{"".join(parts)}{escape(text[done:])}</p>\n'


def _stretches(tokens: list[Token]) -> list[list[Token]]:
    """An entry's neighbouring tokens: "looked the word up" has two stretches."""
    found = [[tokens[0]]]
    for token in tokens[1:]:
        if token.i > found[-1][-1].i + 1:
            found.append([])
        found[-1].append(token)
    return found


def _needs_no_card(token: Token, sense: Sense) -> bool:
    if sense.source == "glossary" or " " in sense.lemma:
        return False
    is_helper = sense.pos == "v" and sense.lemma in ("be", "have", "do")
    return is_helper or (token.like_num and not token.is_alpha) or len(token) == 1


def _mark(text: str, decision: records.Decision, ids: bool) -> str:
    (best, _), score = decision.answer(), decision.meaning_score()
    confidence = next(words for least, words in _CONFIDENCE if score >= least)
    card = f'<span>{_heading(best)} <span class="aside">· {confidence}, {score:.0%}</span></span>'
    card += _description(best)
    if others := _other_meanings(decision, best):
        card += '<span class="aside others">It could also mean:</span>'
        for sense, share in others:
            word = f"{_heading(sense)}: " * ((sense.lemma, sense.pos) != (best.lemma, best.pos))
            card += f'<span class="aside">{word}{_definition(sense)} ({share:.0%})</span>'
    if ids:
        text += f"<small>{escape(best.synset)}</small>"
        card += f'<span class="aside">{escape(best.id)}</span>'
    doubt = ' class="doubt"' * (score < DOUBT)
    return f'<mark{doubt} tabindex="0">{text}<span class="card" role="tooltip">{card}</span></mark>'


def _other_meanings(decision: records.Decision, best: Sense) -> list[tuple[Sense, float]]:
    """Each by its best sense, with the sum of its senses' scores."""
    pairs = zip(decision.weights or (), decision.senses, strict=True)
    found: dict[str, tuple[Sense, float]] = {}
    for weight, record in sorted((p for p in pairs if p[0] >= LEAST_SHOWN), key=lambda p: -p[0]):
        if (sense := records.sense_of(record)) is not best and sense.meaning != best.meaning:
            first, total = found.get(sense.meaning, (sense, 0.0))
            found[sense.meaning] = first, total + weight
    return sorted(found.values(), key=lambda pair: -pair[1])[:OTHER_MEANINGS]


@lru_cache(maxsize=1 << 13)
def _definition(sense: Sense) -> str:
    return escape(sense.definition or sense.id)


@lru_cache(maxsize=1 << 13)
def _heading(sense: Sense) -> str:
    return f"<b>{escape(sense.lemma)}</b> {_POS_NAMES.get(sense.pos or '', '')}".strip()


@lru_cache(maxsize=1 << 13)
def _description(sense: Sense) -> str:
    """Its definition and an example, which is of this word if its synset has one."""
    stem = sense.lemma.lower()[: max(3, len(sense.lemma) - 1)]
    examples = sorted(sense.examples, key=lambda example: stem not in example.lower())
    shown = "".join(f'<span class="aside"><i>“{escape(e)}”</i></span>' for e in examples[:1])
    return f"<span>{_definition(sense)}</span>{shown}"
