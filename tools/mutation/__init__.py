"""Mutation testing of the code that decides dice, points and blame, with mutmut."""
