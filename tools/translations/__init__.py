"""Keeps the translations in step with the messages in the source."""
