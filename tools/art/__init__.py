"""Paints the game's pictures: `python -m tools.art`."""
