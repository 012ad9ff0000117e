"""Triad Lantern: Sic Bo for free fictional points."""

__version__ = "1.0.0"
