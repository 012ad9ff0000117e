"""Buttons, fields, lists and game pieces, each drawn into a frame."""
