"""What a frame is made of: geometry, text, colours, marks and controls. It needs no window."""
