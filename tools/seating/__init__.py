"""The scripted seat behind tools/seat.py."""
