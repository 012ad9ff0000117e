"""Drives a session, solo or over the mesh: clock, thread, recording and snapshots."""
