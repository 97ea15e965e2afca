"""Label files, which point into texts without quoting them.

A line holds a text's id, the characters of one word, and the answer, with tabs between. The answer
is one or two sense ids, or one of `NO_SENSE_ANSWERS`.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ..errors import MissingAssetError, WSDError
from ..storage import write_file
from ..textfiles import read_lines

NAME, FUNCTION, MISSING, UNCLEAR = "name", "function", "missing", "unclear"
NO_SENSE_ANSWERS = {"n": NAME, "f": FUNCTION, "m": MISSING, "u": UNCLEAR}

Answers = dict[tuple[int, int], tuple[str, ...]]
"""A text's answers, by the start and end of their words."""

Labels = dict[str, Answers]
"""By `text_id`."""


def read_labels(paths: Iterable[Path]) -> Labels:
    """From files, or folders of `.tsv` files in the order of their names. The last label wins."""
    labels: Labels = defaultdict(dict)
    for path in paths:
        if not (files := sorted(path.rglob("*.tsv")) if path.is_dir() else [path]):
            raise MissingAssetError(f"{path} holds no .tsv file of labels.")
        for file in files:
            for number, line in enumerate(read_lines(file), 1):
                match [cell.strip() for cell in line.strip().split("\t")]:
                    case [text, start, end, *answer] if answer and (start + end).isdecimal():
                        labels[text][int(start), int(end)] = tuple(answer)
                    case [""]:
                        pass
                    case _:
                        raise WSDError(
                            f"{file}, line {number}: a label is a text's id, a start, an end and "
                            "an answer, with tabs between."
                        )
    return dict(labels)


def write_labels(path: Path, labels: Labels) -> None:
    lines = (
        "\t".join([text, str(start), str(end), *answer]) + "\n"
        for text, answers in sorted(labels.items())
        for (start, end), answer in sorted(answers.items())
    )
    write_file(path, "".join(lines).encode())
