"""Imports run one way."""

import ast
from importlib.util import resolve_name

BASICS = {
    "errors",
    "lazy",
    "ragged",
    "registry",
    "spans",
    "storage",
    "tables",
    "textfiles",
    "wrapping",
}
MAY_IMPORT = {
    "inventory": set(),
    "targets": {"inventory"},
    "resources": {"inventory"},
    "features": {"inventory", "targets", "resources"},
    "model": {"inventory", "targets"},
    "rankers": {"inventory", "targets", "model", "resources", "features"},
    "pipeline": {"inventory", "targets", "model", "resources", "features", "rankers"},
    "corpora": {"inventory"},
    "labelling": {"inventory", "targets", "pipeline", "corpora"},
    "experiments": {"inventory", "targets", "model", "resources", "features"}
    | {"rankers", "pipeline", "corpora"},
    "display": {"inventory", "pipeline"},
    "training": {
        "labelling",
        "inventory",
        "targets",
        "model",
        "features",
        "rankers",
        "pipeline",
        "corpora",
    },
}


def imports(path, package):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_layers(root):
    paths = list((root / "spacy_wsd").glob("*/**/*.py"))
    assert {path.relative_to(root).parts[1] for path in paths} == {*MAY_IMPORT, "cli"}
    for path in paths:
        package = path.parent.relative_to(root).parts
        layer = package[1]
        for top, *rest in (name.split(".") for name in imports(path, ".".join(package))):
            if top == "spacy_wsd" and layer != "cli":
                assert rest[0] in {layer, *BASICS, *MAY_IMPORT[layer]}, path
            assert layer == "training" or top not in ("torch", "transformers"), path
