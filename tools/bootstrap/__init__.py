"""What tools/dev.py runs. It uses the standard library alone, as nothing is installed yet."""
