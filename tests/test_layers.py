"""Imports run one way."""

import ast
from importlib.util import resolve_name

BASICS = {"errors", "lazy", "registry", "spans", "storage", "textfiles"}
MAY_IMPORT = {
    "inventory": set(),
    "targets": {"inventory"},
    "features": {"inventory", "targets"},
    "rankers": {"inventory", "targets", "features"},
    "pipeline": {"inventory", "targets", "features", "rankers"},
    "corpora": {"inventory"},
    "display": {"pipeline"},
    "training": {"inventory", "targets", "features", "rankers", "pipeline", "corpora"},
}


def imports(path, package):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_layers(root):
    paths = list((root / "spacy_wsd").glob("*/*.py"))
    assert {path.parent.name for path in paths} == {*MAY_IMPORT, "cli"}
    for path in paths:
        layer = path.parent.name
        for top, *rest in (name.split(".") for name in imports(path, f"spacy_wsd.{layer}")):
            if top == "spacy_wsd" and layer != "cli":
                assert rest[0] in {layer, *BASICS, *MAY_IMPORT[layer]}, path
            assert layer == "training" or top not in ("torch", "transformers", "onnx"), path
