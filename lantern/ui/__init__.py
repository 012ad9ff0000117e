"""The window: screens, layout, focus, drawing and sound."""
