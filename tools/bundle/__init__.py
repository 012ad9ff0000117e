"""What goes into the folder that runs with no Python installed."""
