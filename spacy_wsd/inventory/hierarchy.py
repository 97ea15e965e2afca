"""Distances in a hierarchy of synsets, where `parents` gives those directly above one."""

from collections.abc import Callable, Iterable

Parents = Callable[[int], Iterable[int]]

_ROOT = -1


def ancestors(row: int, parents: Parents) -> dict[int, int]:
    """A synset and all above it, nearest first, each with its distance."""
    found, queue = {row: 0}, [row]
    for child in queue:
        for parent in parents(child):
            if parent not in found:
                found[parent] = found[child] + 1
                queue.append(parent)
    return found


def wu_palmer(
    first: int, second: int, parents: Parents, name: Callable[[int], str], *, add_root: bool
) -> float:
    """Twice the depth of the lowest common ancestor, over the sum of the two synsets' depths.

    Depths and ties are settled as in NLTK. Only nouns share a root, so others need `add_root`.
    """

    def depth(row: int, choose: Callable[..., int]) -> int:
        above = () if row == _ROOT else parents(row)
        return 1 + choose((depth(parent, choose) for parent in above), default=0)

    def distances(row: int) -> dict[int, int]:
        if row == _ROOT:
            return {_ROOT: 0}
        found = ancestors(row, parents)
        return found | {_ROOT: max(found.values()) + 1} if add_root else found

    left, right = distances(first), distances(second)
    lowest = min(
        left.keys() & right.keys(),
        key=lambda row: (-depth(row, min), row != first, "" if row == _ROOT else name(row)),
    )
    above = distances(lowest)
    steps = sum(min(side[row] + above[row] for row in above) for side in (left, right))
    common = 2 * depth(lowest, max)
    return common / (common + steps)
