"""Labels against a corpus's own: which to ask about again, and how often the two agree."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..corpora.sources import text_id
from ..errors import WSDError
from ..inventory import Inventory
from ..pipeline.pipe import WSD
from ..spans import GOLD
from .store import Answers, Labels
from .uses import SISTER_DOUBT, Use, uses_of


def gold_answers(doc: Doc) -> Answers:
    """A corpus's gold spans as answers about their first words."""
    answers: Answers = {}
    for span in doc.spans[GOLD]:
        place = span.start_char, span.start_char + len(span[0])
        answers[place] = (*answers.get(place, ()), span.label_)
    return answers


def gold_uses(pipe: WSD, doc: Doc) -> Iterator[Use]:
    gold = gold_answers(doc)
    return (u._replace(content=True) for u in uses_of(pipe, doc) if (u.start, u.end) in gold)


def disputed(pipe: WSD, doc: Doc) -> Iterator[Use]:
    """The gold targets to which the model gives another sense, above all of another meaning."""
    gold = gold_answers(doc)
    for use in gold_uses(pipe, doc):
        senses = [pipe.inventory[name] for name in gold[use.start, use.end]]
        if use.guess not in senses:
            sister = use.guess.meaning in {sense.meaning for sense in senses}
            yield use._replace(doubt=SISTER_DOUBT if sister else 1.0)


def agreement(
    labels: Labels, other: Labels | Iterable[Doc], inventory: Inventory
) -> tuple[int, float, float]:
    """The uses that both label, and how often our first answer agrees, by sense and meaning."""
    if not isinstance(other, dict):
        other = {text_id(doc.text): gold_answers(doc) for doc in other}
    pairs = [
        (answer[0], other[text][place])
        for text, answers in labels.items()
        for place, answer in answers.items()
        if place in other.get(text, ())
    ]
    if not pairs:
        raise WSDError("The two sets of labels have no use in common.")

    def meaning(name: str) -> str:
        return sense.meaning if (sense := inventory.get(name)) else name

    senses = sum(ours in theirs for ours, theirs in pairs)
    meanings = sum(meaning(ours) in map(meaning, theirs) for ours, theirs in pairs)
    return len(pairs), senses / len(pairs), meanings / len(pairs)
