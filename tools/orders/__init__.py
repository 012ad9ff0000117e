"""A search of every order in which a small table's messages can arrive."""
