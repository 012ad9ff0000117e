"""A small windowless toolkit: geometry, text, a display list, controls and input."""
