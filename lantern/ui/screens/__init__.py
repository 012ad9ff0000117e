"""Every screen and dialog."""
