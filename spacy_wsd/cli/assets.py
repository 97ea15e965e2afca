"""Unpacking and verifying the assets that `project.yml` lists.

`spacy project assets` exits 0 after a failed download, so every workflow starts here.
"""

import hashlib
import zipfile
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import srsly
from typer import Argument

from ..errors import MissingAssetError, WSDError
from ..storage import write_file


def digest(folder: Path, patterns: list[str]) -> str | None:
    """The SHA-256 of the matching files, joined in order; `None` if a pattern matches nothing."""
    found = [sorted(folder.glob(pattern)) for pattern in patterns]
    if not all(found):
        return None
    return hashlib.sha256(b"".join(path.read_bytes() for own in found for path in own)).hexdigest()


def unpack(download: Path, folder: Path, patterns: list[str], within: str) -> None:
    """Copy the files that the patterns name, from wherever the archive keeps them."""
    with zipfile.ZipFile(download) as archive:
        # Where an archive has a file twice, the copy nearest its top is written last.
        for name in sorted(archive.namelist(), key=lambda name: -name.count("/")):
            member = PurePosixPath(name)
            if within not in name or ".." in member.parts:
                continue
            for pattern in filter(member.match, patterns):
                parts = member.parts[-len(PurePosixPath(pattern).parts) :]
                write_file(folder.joinpath(*parts), archive.read(name))


def _verify(name: str, asset: dict[str, Any]) -> None:
    folder, download = Path("assets", name), Path(asset["dest"])
    found = digest(folder, asset["files"])
    if found != asset["sha256"] and download.suffix == ".zip" and download.exists():
        try:
            unpack(download, folder, asset["files"], asset.get("within", ""))
        except zipfile.BadZipFile:
            found = "unreadable"
        else:
            found = digest(folder, asset["files"])
    if found != asset["sha256"]:
        raise MissingAssetError(
            f"The asset {name} in {folder} is {'corrupt' if found else 'missing'}. It comes from "
            f"{asset['url']}. Run `spacy project assets{' --extra' * asset.get('extra', False)}`."
        )


def assets(names: Annotated[list[str], Argument(help="Folders below assets/.")]) -> None:
    """Unpack downloaded assets, and verify their files."""
    listed = srsly.read_yaml("project.yml")["assets"]
    for name in names:
        if not (own := [asset for asset in listed if Path(asset["folder"]).is_relative_to(name)]):
            raise WSDError(f"project.yml lists no asset {name!r}.")
        for asset in own:
            _verify(asset["folder"], asset)
