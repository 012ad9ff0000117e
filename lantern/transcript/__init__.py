"""Reads, verifies, compares and reports on transcripts."""
