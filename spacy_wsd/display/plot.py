"""The benchmark's picture."""

from pathlib import Path

from ..errors import WSDError

_MODELS = {"wsd_knn": "default", "fast": "fast", "large": "large"}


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
            colour, weight = ("#1c4fd8", "bold") if name in _MODELS else ("#6b7688", "normal")
            axes.scatter(*point, color=colour)
            # The default and the fast model lie side by side, so their labels point apart.
            side = -1 if name == "wsd_knn" else 1
            axes.annotate(
                _MODELS.get(name, Path(name).stem),
                point,
                xytext=(5 * side, 4),
                textcoords="offset points",
                horizontalalignment="left" if side > 0 else "right",
                color=colour,
                weight=weight,
            )
    if tagger := results.get("en_core_web_sm"):
        axes.axvline(
            tagger["pipe"], color="#aab3c2", linestyle="--", label="en_core_web_sm's speed"
        )
        axes.legend(frameon=False)
    axes.set(xscale="log", xlabel="tokens a second, one core", ylabel="F1, targets given")
    axes.margins(0.2, 0.1)
    axes.spines[["top", "right"]].set_visible(False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
