"""The parts of the table, which a game in play and the replay viewer both draw."""
