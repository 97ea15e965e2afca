"""The default model: its stored artifact, its encoder and the terms of its score."""
