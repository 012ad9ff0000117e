"""Triad Lantern: Sic Bo for free fictional points."""

__version__ = "2.0.0"
