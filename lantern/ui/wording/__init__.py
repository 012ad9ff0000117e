"""The sentences that people read. Lower layers give reasons, and these find the words."""
