"""Tools for developing Triad Lantern. None is installed with the game."""
