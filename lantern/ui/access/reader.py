"""The player's screen reader, if there is one."""


class Reader:
    attached = False

    def announce(self, text: str) -> None:
        """Have this said, once the next frame is on screen."""
