"""Messages, signatures, dice and the session. Pure: no I/O, clock or randomness of its own."""
