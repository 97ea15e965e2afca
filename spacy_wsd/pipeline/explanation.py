"""What `pipe.explain` returns."""

from dataclasses import dataclass, field
from math import exp

from ..inventory import Sense
from ..rankers.base import Terms

SHOWN = 5


@dataclass(frozen=True)
class Explanation:
    text: str
    component: str
    sense: Sense | None
    senses: list[tuple[Sense, float]]
    evidence: list[str]
    terms: Terms = field(default_factory=dict)
    """For the answer and its runner-up: what adds up to the logarithm of the score."""

    def __str__(self) -> str:
        lines = [f"{self.text}: {self.sense.id if self.sense else 'no sense'} ({self.component})"]
        lines += [
            f"  {score:.2f}  {sense.id}  {sense.definition or ''}".rstrip()
            for sense, score in self.senses[:SHOWN]
        ]
        return "\n".join([*lines, *(f"  {line}" for line in self.evidence)])


def deciding(terms: Terms, answer: Sense | None) -> Terms:
    """Those of the answer, or else of the best option, and of the next best."""
    first = answer.id if answer else None
    order = sorted(terms, key=lambda name: (name != first, -sum(terms[name].values())))
    return {name: terms[name] for name in order[:2]}


def term_lines(terms: Terms) -> list[str]:
    return [
        f"{option}: {exp(sum(own.values())):.2f} = exp("
        + ", ".join(f"{name} {value:+.2f}" for name, value in own.items())
        + ")"
        for option, own in terms.items()
    ]
