"""One Arcade view for each screen. None imports another: the navigator joins them."""
