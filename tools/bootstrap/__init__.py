"""From a bare checkout to a running game or test suite, on the standard library alone."""
