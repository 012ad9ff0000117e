"""Runs the game's Windows code on Linux: Windows CPython and the Windows wheels, under Wine."""
