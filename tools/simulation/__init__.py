"""Whole evenings from a seed: the game's own code on a virtual clock, network and disk."""
