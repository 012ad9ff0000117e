"""Whole sessions from a seed: real `Session`s on a made-up clock and network, with faults."""
