"""What `pipe.explain` returns."""

from dataclasses import dataclass

from ..inventory import Sense

SHOWN = 5


@dataclass(frozen=True)
class Explanation:
    text: str
    component: str
    sense: Sense | None
    senses: list[tuple[Sense, float]]
    evidence: list[str]

    def __str__(self) -> str:
        lines = [f"{self.text}: {self.sense.id if self.sense else 'no sense'} ({self.component})"]
        lines += [
            f"  {score:.2f}  {sense.id}  {sense.definition or ''}".rstrip()
            for sense, score in self.senses[:SHOWN]
        ]
        return "\n".join([*lines, *(f"  {line}" for line in self.evidence)])
