"""Fitting the numbers of `model.json`, by running the terms that rank. It needs no torch."""

from .workflow import calibrate, calibrate_folder

__all__ = ["calibrate", "calibrate_folder"]
