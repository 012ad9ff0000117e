"""What the game keeps in the user's folders: profile, settings, history and logs."""
