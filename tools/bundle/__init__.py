"""Builds the bundle, a folder that runs with no Python installed, and the packages that hold it."""
