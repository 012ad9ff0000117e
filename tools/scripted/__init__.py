"""Seats that code plays, for tools/seat.py, the lab, the benchmark and the tests."""
