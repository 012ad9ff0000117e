"""The real window: events, display modes and what each platform needs."""
