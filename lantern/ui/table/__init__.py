"""The table, as a game in play and the replay viewer both show it."""
