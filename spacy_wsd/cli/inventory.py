"""The command that compiles the bundled inventory."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import WSDError
from ..inventory.bundle import compile_bundle
from ..storage import DATA, read_stored, write_folder


def inventory(
    corpus: Annotated[Path, Option(help="Holds senses/ and meanings/.")] = Path("corpus"),
    wordnet: Annotated[Path | None, Option(help="Compile WordNet 3.0 anew too.")] = None,
    oewn: Annotated[Path | None, Option(help="Compile Open English WordNet anew too.")] = None,
    output: Annotated[Path, Option("--output", "-o")] = DATA / "wordnet",
    skip_bad: Annotated[bool, Option("--skip-bad", help="Go on without the bad rows.")] = False,
) -> None:
    """Compile the project's senses and meanings into the bundled inventory."""
    problems: list[str] = []
    files = compile_bundle(read_stored(DATA / "wordnet"), corpus, problems.append, wordnet, oewn)
    sys.stderr.writelines(f"{problem}\n" for problem in problems)
    if problems and not skip_bad:
        raise WSDError(f"Nothing was written. Mend the {len(problems)} rows above.")
    write_folder(output, files)
