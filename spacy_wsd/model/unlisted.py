"""The senses that compete for a use although the user's inventory does not list them.

Their probability is held back. So a use in a newer sense gets none under `modern=false`, and
what WordNet knows of a glossary's term helps to tell that a use is none of the glossary's.
"""

from functools import lru_cache

from ..inventory import Inventory, Sense
from ..inventory.glossary import GlossarySense
from ..targets import Candidates, Target, Task
from .examples import no_sense_label


def widen(task: Task, target: Target) -> Target:
    """The target with the unlisted senses after its own candidates."""
    tokens, candidates, fixed = target
    if not candidates.custom and (fixed or task.reference is None):
        return target
    form = None if fixed else " ".join([task.words[i] for i in tokens if task.words[i] != "-"])
    return Target(tokens, _widened(candidates, form, task.inventory, task.reference), fixed)


@lru_cache(maxsize=1 << 14)
def _widened(
    candidates: Candidates, form: str | None, inventory: Inventory, reference: Inventory | None
) -> Candidates:
    first = candidates.senses[0]
    added: list[Sense] = []
    if reference is not None:
        found = reference.inflected(form) if form else reference.senses(first.lemma, first.pos)
        added = [sense for sense in found if sense.id not in inventory]
    if candidates.custom:
        # The term's counter-examples compete as one more sense.
        added.append(GlossarySense(no_sense_label(first), first.lemma))
    return Candidates([*candidates, *added]) if added else candidates
