"""Every screen in every state, staged for screenshots and layout tests."""
