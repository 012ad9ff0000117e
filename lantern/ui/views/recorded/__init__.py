"""History, a recorded game's page, the file picker and the ruling on copies."""
