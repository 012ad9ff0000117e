"""The mesh of direct links between seats, and the lobby in which it forms."""
