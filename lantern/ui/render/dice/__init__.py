"""The lantern, and the dice that tumble in it."""
