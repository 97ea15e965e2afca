"""UBC-ALM's table: each space alone and the combinations, each beside what it should improve on."""

from dataclasses import replace
from typing import NamedTuple

from ..features.spaces import CONTEXT
from ..rankers.knn import KNN
from ..rankers.neighbours import Plan


class Variant(NamedTuple):
    plan: Plan
    against: str | None


def variants(ranker: KNN) -> dict[str, Variant]:
    """With `context` among the spaces, the others are not tried alone."""
    assert ranker.neighbours
    tuned, spaces = ranker.neighbours.plan, ranker.neighbours.spaces

    def only(combination: list[str], against: str | None = None) -> Variant:
        return Variant(replace(tuned, combination=combination, by_word={}), against)

    if ranker.context:
        found = {CONTEXT: only([CONTEXT])}
    else:
        plain = {(s.groups, s.without): name for name, s in spaces.items() if not s.svd}
        found = {
            name: only([name], plain.get((space.groups, space.without)) if space.svd else None)
            for name, space in spaces.items()
        }
        if sparse := [name for name, space in spaces.items() if not space.svd]:
            found["without SVD"] = only(sparse, sparse[0])
    found["all spaces"] = only(ranker.spaces, list(found)[-1])
    found["best combination"] = only(tuned.combination, "all spaces")
    if tuned.by_word:
        found["word by word"] = Variant(tuned, "best combination")
    return found
