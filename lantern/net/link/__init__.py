"""The direct links between seats: one aiortc data channel for each pair."""
