"""The spaces that the kNN can search, by name."""

from dataclasses import dataclass
from typing import Literal

from ..registry import wsd_spaces


@dataclass(frozen=True)
class Space:
    groups: tuple[str, ...] | None = None
    """Its feature groups. `None` is all of the component's `features`."""
    without: tuple[str, ...] = ()
    svd: Literal["omt", "sma"] | None = None
    p: int = 200
    """The dimensions that an SVD keeps."""

    def groups_among(self, features: list[str]) -> list[str]:
        chosen = features if self.groups is None else self.groups
        return [name for name in chosen if name not in self.without]


CONTEXT = "context"
"""The learned space. It holds sense vectors rather than examples, so it is not a `Space`."""

TEN_SPACES = {
    "all_feats": Space(),
    "all_notdom": Space(without=("domain",)),
    "local": Space(("local", "syntax")),
    "topic": Space(("bag", "domain")),
    "bow": Space(("bag",)),
    "dom": Space(("domain",)),
    "omt_all_feats": Space(svd="omt"),
    "omt_local": Space(("local", "syntax"), svd="omt"),
    "omt_topic": Space(("bag", "domain"), svd="omt", p=50),
    "sma": Space((), svd="sma"),
}

for _name, _space in TEN_SPACES.items():
    wsd_spaces.register(_name, func=_space)
