"""The benchmark's picture."""

from pathlib import Path

from ..errors import WSDError


def accuracy_against_speed(results: dict[str, dict[str, float]], path: Path) -> None:
    """A point for each system that has an F1, and a line for the speed of `en_core_web_sm`."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise WSDError('The plot needs matplotlib: pip install ".[benchmark]"') from None
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, own in results.items():
        if "f1" in own:
            point = own["pipe"], 100 * own["f1"]
            axes.scatter(*point, color="#1c4fd8" if name == "wsd_knn" else "#6b7688")
            axes.annotate(Path(name).stem, point, xytext=(5, 4), textcoords="offset points")
    if tagger := results.get("en_core_web_sm"):
        axes.axvline(
            tagger["pipe"], color="#aab3c2", linestyle="--", label="en_core_web_sm's speed"
        )
        axes.legend(frameon=False)
    axes.set(xscale="log", xlabel="tokens a second, one core", ylabel="F1, targets given")
    axes.margins(0.2, 0.1)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
