"""Fine-tuning a model on a user's labels. Its own earlier answers teach it to keep what it knew."""

import random
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch.nn import functional

from ..errors import WSDError
from ..inventory import Sense, WordNet, load_wordnet
from ..inventory.forms import form_of
from ..inventory.glossary import Glossary, GlossarySense, english
from ..labelling.excerpts import Excerpt
from ..labelling.store import FUNCTION, NAME
from ..model.artifact import Model, definition_text, load_model
from ..pipeline.examples import LabelledText
from ..pipeline.pipe import WSD
from ..ragged import ranges
from ..spans import NO_SENSE
from ..storage import Files
from ..targets import Finder
from ..targets.words import CLOSED_CLASS
from .batches import Collator, InOrder
from .dataset import Builder
from .device import load
from .export import export
from .loop import train
from .recipe import Recipe
from .scores import Network
from .start import start
from .synsets import Synsets
from .teacher import teach
from .texts import PARTS, Text
from .windows import Windows

LABELS, REFUSED, REPLAY = "labels", "refused", "replay"

TOKENS = 250_000
"""How much labelled text a run reads in all, unless one pass is more. It sets the time."""
MOST_PASSES = 6
REPLAYED = 0.25
"""Words of the inventory's examples for each labelled token that is read."""
FEWEST_REPLAYED = 1500
FEWEST_LABELS = 8
"""Of a glossary's term. With fewer, its definitions and examples serve better than training."""
DISPUTED = 0.25
"""If the labels contradict this share of a word's old answers, its other uses are not held."""
IMPRINT = 0.7
TEACHER_PIECES = 2048


def adapt(pipe: WSD, name: str | None, excerpts: Sequence[Excerpt], passes: float | None) -> Files:
    """`pipe` has the user's inventory and the model `name`."""
    wordnet, nlp = load_wordnet(modern=True), english()
    examples = map(LabelledText.of_line, pipe.lexicon.example_lines)
    own = [Excerpt(e.text, {k: tuple(v) for k, v in e.labels.items()}, "") for e in examples]
    terms = _trained_senses(pipe, load_model(name), excerpts, own)
    finder = Finder(Glossary(terms, wordnet)) if terms else Finder.of(wordnet)
    only_terms = isinstance(pipe.inventory, Glossary) and pipe.inventory.base is None
    texts = [_labelled(excerpt, finder, only_terms) for excerpt in (*excerpts, *own)]
    if not (texts := [text for text in texts if text.answers]):
        raise WSDError(
            f"No label can be trained on. A glossary's term needs {FEWEST_LABELS}, with its "
            "examples. The command `teach` learns from fewer."
        )
    tokens = sum(len(text.words) for text in texts)
    passes = passes or min(MOST_PASSES, max(1.0, TOKENS / tokens))
    replayed = _examples(wordnet, texts, max(FEWEST_REPLAYED, REPLAYED * passes * tokens))
    synsets = Synsets(wordnet, terms)
    refused = [text for text in _refused(pipe, terms, finder) if text.answers]
    refused_share = min(1.0, REPLAYED * tokens / max(1, sum(len(t.words) for t in refused)))
    builder = Builder(synsets).add(LABELS, texts).add(REFUSED, refused)
    builder.add(REPLAY, (Text(nlp.make_doc(text), Finder.of(wordnet)) for text in replayed))

    batch = int(np.clip(passes * tokens / 100, 128, 1024))
    recipe = Recipe(
        start=name,
        # The upper layers and the table learn as much as the whole, in two thirds of the time.
        frozen_share=0.5,
        passes={LABELS: passes, REFUSED: refused_share * passes, REPLAY: 1},
        batch_pieces=batch,
        encoder_rate=7e-5,
        head_rate=0.02,
        row_epsilon=0.03 / batch,
        dropout=0.0,
        masked_words=0.0,
    )
    begun = start(recipe, synsets)
    network, windows = begun.network, Windows(builder.build(), begun.splitter, begun.window)
    # The heads stay, so that glossaries and their calibration still fit them.
    network.encoder.heads.requires_grad_(False)
    network.encoder.definition.requires_grad_(False)
    _imprint(network, windows, [synsets.row(s) for s in terms if begun.model.row(s) is None])
    logits = teach(network, windows, TEACHER_PIECES)
    _reconcile(
        logits, windows, range(wordnet.n_synsets, wordnet.n_synsets + len(terms)), only_terms
    )
    train(network, windows, recipe, logits)
    return export(begun, windows, recipe)


def _trained_senses(
    pipe: WSD, model: Model, excerpts: Iterable[Excerpt], examples: Iterable[Excerpt]
) -> list[GlossarySense]:
    """The glossary's senses that get a row: the labelled ones of the terms with enough labels."""
    senses = pipe.inventory.own if isinstance(pipe.inventory, Glossary) else {}
    given, listed = (
        Counter(senses[names[0]] for e in own for names in e.answers.values() if names[0] in senses)
        for own in (excerpts, examples)
    )
    by_term = Counter(form_of(sense.lemma) for sense in (given + listed).elements())
    trained = [
        sense
        for sense in senses.values()
        if model.row(sense) is not None
        or (given[sense] + listed[sense] and by_term[form_of(sense.lemma)] >= FEWEST_LABELS)
    ]
    if trained and (few := [sense for sense in given if sense not in trained]):
        warnings.warn(
            f"Terms with fewer than {FEWEST_LABELS} labels are not trained, such as "
            f"{few[0].lemma!r}. The command `teach` learns from fewer.",
            stacklevel=2,
        )
    return trained


def _labelled(excerpt: Excerpt, finder: Finder, only_terms: bool) -> Text:
    text = Text(english().make_doc(excerpt.text), finder)
    answers = {}
    for extent, names in excerpt.answers.items():
        if senses := tuple(name for name in names if name != NO_SENSE):
            answers[extent] = senses
        elif span := text.doc.char_span(*extent, alignment_mode="expand"):
            if len(span) == 1:
                answers[extent] = (FUNCTION if text.words[span.start] in CLOSED_CLASS else NAME,)
            for place, (tokens, _, _) in enumerate(text.targets):
                if len(tokens) > 1 and (tokens[0], tokens[-1] + 1) == (span.start, span.end):
                    text.label(place, PARTS)
    text.with_answers(answers)
    if only_terms:
        # "None" then says that a use is not the glossary's, and nothing of WordNet's senses.
        text.answers = {
            p: own for p, own in text.answers.items() if text.targets[p].candidates.custom
        }
    return text


def _examples(wordnet: WordNet, texts: Iterable[Text], words: float) -> Iterator[str]:
    """Of the senses that compete with the labels, which are the first to be forgotten; and any."""
    rng = random.Random(0)
    targets = (text.targets[place] for text in texts for place in text.answers)
    rivals = sorted({s.row for target in targets for s in target.candidates if not s.in_glossary})
    read = 0
    for rows, share in ((rivals, 0.6), (range(wordnet.n_synsets), 1.0)):
        for row in rng.sample(rows, len(rows)):
            if read >= share * words:
                break
            if examples := [example for example in wordnet.gloss(row)[1:] if example]:
                yield (example := rng.choice(examples))
                read += len(example.split())


def _refused(pipe: WSD, terms: Sequence[Sense], finder: Finder) -> Iterator[Text]:
    """WordNet's glosses of the terms' other meanings, or a term would always get its senses."""
    wordnet = load_wordnet(modern=True)
    for sense in dict.fromkeys(s for term in terms for s in wordnet.inflected(term.lemma)):
        for doc in pipe.nlp.pipe([*sense.examples, definition_text(sense.lemma, sense.definition)]):
            if not any(token._.sense in terms for token in doc):
                yield Text(doc, finder).with_synsets([({sense.concept}, 1.0)])


@torch.no_grad()
def _imprint(network: Network, windows: Windows, rows: list[int]) -> None:
    """Turn each of these new rows from its definition towards the queries of its labelled uses."""
    if not rows:
        return
    base = network.eval().table.base
    totals = torch.zeros_like(base)
    for batch in load(InOrder(Collator(windows, None, labelled=True), windows.of(LABELS), 2048)):
        totals.index_add_(0, batch.rows[batch.places[batch.likeliest]], network(batch).queries)
    lengths = base[rows].norm(dim=1, keepdim=True)
    # Only part of the way: the queries' mean would be nearer to any use than a trained row is.
    turned = base[rows] / lengths + IMPRINT * functional.normalize(totals[rows])
    base[rows] = functional.normalize(turned) * lengths


def _reconcile(logits: np.ndarray, windows: Windows, terms: range, only_terms: bool) -> None:
    """Take the teacher's logits away wherever they would speak against the labels."""
    data, bounds = windows.data, windows.option_bounds
    sizes, answers = np.diff(bounds), data.answers[:, 0]
    rows = data.options[ranges(windows.set_bounds[data.target_sets + 1], sizes), 0]
    is_term = (rows >= terms.start) & (rows < terms.stop)
    labelled, has_term = answers >= 0, np.logical_or.reduceat(is_term, bounds[:-1])
    for i in np.flatnonzero(labelled & has_term & only_terms):
        own = slice(bounds[i], bounds[i + 1])
        if rows[own][answers[i]] >= terms.stop:
            # A use in no listed sense may well be in one of WordNet's.
            answers[i] = np.where(is_term[own], -np.inf, logits[own]).argmax()
    wrong = labelled & (logits[bounds[:-1] + answers.clip(min=0)] < 0)
    errors, counts = (np.bincount(data.target_sets, own) for own in (wrong, labelled))
    disputed = (errors > DISPUTED * counts)[data.target_sets]
    # The user's texts come first in the dataset.
    disputed &= windows.target_starts < windows.of(LABELS)[:, 1].max()
    logits[(labelled | has_term | disputed).repeat(sizes)] = np.nan
