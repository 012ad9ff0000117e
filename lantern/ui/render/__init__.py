"""Turns a display list into pixels, repainting only what has changed."""
