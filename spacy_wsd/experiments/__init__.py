"""The papers' tuning and comparisons, and the benchmark."""
