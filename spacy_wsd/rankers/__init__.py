"""Weights for a target's candidates."""
