"""Benchmarks. Each area module has `rows()`, which measures the game beside a baseline."""
