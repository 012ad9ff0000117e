"""The lobby, as a machine for the host and one for a guest. Neither has any I/O or clock."""
