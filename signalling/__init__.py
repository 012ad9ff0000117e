"""Finding a table, knocking, and passing offers and answers. Knows nothing of the game."""
