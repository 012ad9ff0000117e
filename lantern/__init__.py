"""Triad Lantern: Sic Bo for free fictional points."""
