"""What a screen reader is given: the tree of a frame, and the adapters that carry it."""
