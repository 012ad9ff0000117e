"""Buttons, fields, lists and game pieces, and the rules of focus and of a press."""
