"""Builds the bundle, a folder that runs with no Python installed, and its Windows installer."""
